// See secp256k1_oracle.hpp.
#include "support/secp256k1_oracle.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <secp256k1_extrakeys.h>
#include <secp256k1_recovery.h>
#include <sodium.h>

#include "support/signers.hpp"

namespace halfscalar::test {
namespace {

using Scalar = std::array<std::uint8_t, 32>;
using Compressed = std::array<std::uint8_t, 33>;

const secp256k1_context* context() {
  static const secp256k1_context* const made = secp256k1_context_create(SECP256K1_CONTEXT_NONE);
  return made;
}

void require(int result) {
  if (result != 1) throw std::runtime_error("libsecp256k1 refused");
}

secp256k1_pubkey times_base(const std::uint8_t* scalar) {
  secp256k1_pubkey point;
  require(secp256k1_ec_pubkey_create(context(), &point, scalar));
  return point;
}

Compressed compressed(const secp256k1_pubkey& point) {
  Compressed bytes{};
  std::size_t size = bytes.size();
  secp256k1_ec_pubkey_serialize(context(), bytes.data(), &size, &point, SECP256K1_EC_COMPRESSED);
  return bytes;
}

/// It is not reduced: a digest is the order or more once in 2^128.
Scalar zilliqa_challenge(const secp256k1_pubkey& r, const SignedMessage& input) {
  crypto_hash_sha256_state state;
  crypto_hash_sha256_init(&state);
  const Compressed r_bytes = compressed(r);
  for (const Bytes part : {Bytes(r_bytes), Bytes(input.key), Bytes(input.message)})
    crypto_hash_sha256_update(&state, part.data(), part.size());
  Scalar digest{};
  crypto_hash_sha256_final(&state, digest.data());
  return digest;
}

}  // namespace

SignedMessage make_tweak(std::uint64_t signer, const Buffer& tweak) {
  const secp256k1_pubkey point = times_base(random_bytes(signer, 32).data());
  secp256k1_xonly_pubkey internal;
  secp256k1_pubkey output;
  require(secp256k1_xonly_pubkey_from_pubkey(context(), &internal, nullptr, &point));
  require(secp256k1_xonly_pubkey_tweak_add(context(), &output, &internal, tweak.data()));
  const Compressed p = compressed(point), q = compressed(output);
  SignedMessage made{{p.begin() + 1, p.end()}, tweak, {q.begin() + 1, q.end()}, {}};
  made.signature.push_back(q[0] & 1U);
  return made;
}

bool libsecp256k1_accepts_tweak(const SignedMessage& input) {
  secp256k1_xonly_pubkey internal;
  return secp256k1_xonly_pubkey_parse(context(), &internal, input.key.data()) == 1 &&
         secp256k1_xonly_pubkey_tweak_add_check(context(), input.signature.data(), input.signature[32],
                                                &internal, input.message.data()) == 1;
}

SignedMessage sign_zilliqa(std::uint64_t signer, const Buffer& message) {
  Buffer s = random_bytes(signer, 32);
  Scalar nonce{};
  crypto_generichash(nonce.data(), nonce.size(), message.data(), message.size(), s.data(), s.size());
  const Compressed key = compressed(times_base(s.data()));
  SignedMessage made{{key.begin(), key.end()}, message, {}, {}};
  const Scalar h = zilliqa_challenge(times_base(nonce.data()), made);
  // From the secret key a to s = nonce - h a.
  require(secp256k1_ec_seckey_tweak_mul(context(), s.data(), h.data()));
  require(secp256k1_ec_seckey_negate(context(), s.data()));
  require(secp256k1_ec_seckey_tweak_add(context(), s.data(), nonce.data()));
  made.signature.assign(h.begin(), h.end());
  for (const std::uint8_t byte : s) made.signature.push_back(byte);
  return made;
}

bool libsecp256k1_accepts_zilliqa(const SignedMessage& input) {
  // Recovery from (x, u) and the digest z gives (u A - z B) / x, for x = x(A). So u is h x, and z is -s x.
  const std::uint8_t *const x = &input.key[1], *const h = input.signature.data();
  std::uint8_t x_and_u[64], z[32];
  std::copy_n(x, 32, x_and_u), std::copy_n(h, 32, x_and_u + 32), std::copy_n(h + 32, 32, z);
  secp256k1_ecdsa_recoverable_signature pair;
  secp256k1_pubkey r;
  return (input.key[0] == 2 || input.key[0] == 3) &&
         secp256k1_ec_seckey_tweak_mul(context(), x_and_u + 32, x) == 1 &&
         secp256k1_ec_seckey_tweak_mul(context(), z, x) == 1 &&
         secp256k1_ec_seckey_negate(context(), z) == 1 &&
         secp256k1_ecdsa_recoverable_signature_parse_compact(context(), &pair, x_and_u, input.key[0] & 1) ==
             1 &&
         secp256k1_ecdsa_recover(context(), &r, &pair, z) == 1 &&
         std::equal(h, h + 32, zilliqa_challenge(r, input).begin());
}

}  // namespace halfscalar::test
