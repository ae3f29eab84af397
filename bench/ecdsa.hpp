// ECDSA's signers and C peers, and our recovery as a runner.
//
// The schemes are p256, p384 and p521, each with its usual hash; and secp256k1, secp256k1-compressed,
// secp256k1-recoverable and secp256k1-recovery, whose message is a digest of 32 bytes. Keys are uncompressed,
// but for secp256k1-compressed, which has the keys of Bitcoin and of Zilliqa.
#pragma once

#include <halfscalar/core/options.hpp>

#include "corpus.hpp"

namespace halfscalar::bench {

bool is_ecdsa(std::string_view scheme);

/// OpenSSL's nonces differ from run to run.
test::SignedMessage sign_ecdsa(std::string_view scheme, std::size_t signer, test::Buffer message);

/// By the EC_KEY calls, which are its fastest way from raw bytes.
Runner openssl_ecdsa(std::string_view scheme);

/// Ignores any v.
Runner libsecp256k1_ecdsa();

// These count an entry as valid if its own key is recovered.
Runner libsecp256k1_recovery();
Runner our_recovery(const Options& options, bool in_bulk);

}  // namespace halfscalar::bench
