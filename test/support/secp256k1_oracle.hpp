// libsecp256k1 as the maker and judge of Taproot's tweaks and of Zilliqa's signatures.
#pragma once

#include "support/vectors.hpp"

namespace halfscalar::test {

/// A tweak check, laid out as a signed message: the internal key; the tweak as the message; and the output
/// key and a byte with its parity as the signature. The signer numbers the internal key.
SignedMessage make_tweak(std::uint64_t signer, const Buffer& tweak);

/// Parses the internal key, and calls secp256k1_xonly_pubkey_tweak_add_check. Requires: the sizes are right.
bool libsecp256k1_accepts_tweak(const SignedMessage& input);

SignedMessage sign_zilliqa(std::uint64_t signer, const Buffer& message);

/// libsecp256k1 has no such scheme, so this gets s B + h A from its key recovery: the one public function
/// that computes both products at once. Requires: the sizes are right, and x(A) is below the order.
bool libsecp256k1_accepts_zilliqa(const SignedMessage& input);

}  // namespace halfscalar::test
