// Signers for the schemes that no library of the tests has. Their keys are no secret.
#pragma once

#include <cstddef>
#include <string_view>

#include "support/vectors.hpp"

namespace halfscalar::bench {

/// The context of every Curve9767 signature here: SHA3-256's OID.
inline constexpr std::string_view curve9767_context = "2.16.840.1.101.3.4.2.8";

/// With the empty context. The group is libsodium's and the transcript ours, which the race checks.
test::SignedMessage sign_sr25519(std::size_t signer, const test::Buffer& message);

/// With our own arithmetic, and a new key each time.
test::SignedMessage sign_curve9767(const test::Buffer& message);

}  // namespace halfscalar::bench
