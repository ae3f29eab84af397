// Fresh signatures, and the verdicts of libsodium, OpenSSL and libsecp256k1. None of it uses the library.
// A signer is a number, from which its secret key is derived, so every run sees the same signatures.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "support/vectors.hpp"

namespace halfscalar::test {

/// The same bytes for the same seed.
Buffer random_bytes(std::uint64_t seed, std::size_t size);

/// Signs with libsodium (ed25519, ed25519ph), OpenSSL (ed448) or libsecp256k1 (bip340). What these lack
/// follows RFC 8032 on OpenSSL's points: contexts, ed448ph, and ed25519blake2b, whose hash is BLAKE2b-512.
SignedMessage sign(std::string_view scheme, std::uint64_t signer, Bytes message, Bytes context = {});

/// `count` signatures by the signers below `signers` in turn, on distinct messages of 8 to 71 bytes.
std::vector<SignedMessage> sign_many(std::string_view scheme, std::size_t count, std::size_t signers,
                                     Bytes context = {});

/// An EdDSA signature whose R has the point of order 2 added: only a cofactored equation accepts it.
SignedMessage sign_with_torsion(std::string_view scheme, std::uint64_t signer, Bytes message,
                                Bytes context = {});

/// Adds delta to s, modulo the group order.
SignedMessage with_s_shifted(std::string_view scheme, SignedMessage honest, int delta);

/// The digest that ed25519ph or ed448ph signs in place of the message.
Buffer prehash(std::string_view scheme, Bytes message);

/// These take no context. libsodium has ed25519 and ed25519ph, and OpenSSL ed25519 and ed448.
bool libsodium_accepts(std::string_view scheme, const SignedMessage& input);
bool openssl_accepts(std::string_view scheme, const SignedMessage& input);
bool libsecp256k1_accepts(const SignedMessage& input);

}  // namespace halfscalar::test
