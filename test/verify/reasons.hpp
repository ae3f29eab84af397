// A plain model, on OpenSSL's integers, of every refusal that comes before the equation.
#pragma once

#include <string_view>

#include <halfscalar/core/options.hpp>
#include <halfscalar/core/verdict.hpp>

namespace halfscalar::test {

/// Valid, or what is wrong with the key.
Reason model_key_reason(std::string_view scheme, Bytes key, Rules rules);

/// The first fault of the key or the signature, or valid if only the equation is left to decide.
Reason model_reason(std::string_view scheme, Bytes key, Bytes signature, Rules rules);

}  // namespace halfscalar::test
