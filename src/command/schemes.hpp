// Every verifier of the command, behind one call.
#pragma once

#include <string>

#include <halfscalar/core/verdict.hpp>

#include "arguments.hpp"
#include "digests.hpp"
#include "keys.hpp"

namespace command {

std::string name_of(halfscalar::KeyKind kind);

/// Whether the bytes are a point of this kind's curve.
bool is_ecdsa_key(halfscalar::KeyKind kind, halfscalar::Bytes key);

/// Throws Unusable if --rules, --context, --prehash or --hash does not suit the key.
halfscalar::Verdict verify(const Key& key, const Message& message, halfscalar::Bytes signature,
                           const Arguments& arguments);

}  // namespace command
