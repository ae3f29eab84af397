// Signs and verifies through libsodium, OpenSSL and libsecp256k1.
#include "support/signers.hpp"

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string>

#include <openssl/bn.h>
#include <openssl/evp.h>
#include <secp256k1_schnorrsig.h>
#include <sodium.h>

namespace halfscalar::test {
namespace {

using Key = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using DigestContext = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;
using Number = std::unique_ptr<BIGNUM, decltype(&BN_free)>;

void require(bool success) {
  if (!success) throw std::runtime_error("a call to a signing library failed");
}

void start_libsodium() {
  static const bool started = sodium_init() >= 0;
  require(started);
}

const secp256k1_context* secp256k1() {
  static const secp256k1_context* const context = secp256k1_context_create(SECP256K1_CONTEXT_NONE);
  return context;
}

Buffer joined(std::initializer_list<Bytes> parts) {
  Buffer whole;
  for (const Bytes part : parts) {
    for (const std::uint8_t byte : part) whole.push_back(byte);
  }
  return whole;
}

/// The libraries want a pointer even to no bytes.
const std::uint8_t* pointer_to(Bytes bytes) {
  static constexpr std::uint8_t nothing = 0;
  return bytes.empty() ? &nothing : bytes.data();
}

bool is_448(std::string_view scheme) { return scheme.starts_with("ed448"); }
int key_type(std::string_view scheme) { return is_448(scheme) ? EVP_PKEY_ED448 : EVP_PKEY_ED25519; }
std::size_t key_size(std::string_view scheme) { return is_448(scheme) ? 57 : 32; }

Number from_little(Bytes bytes) {
  return {BN_lebin2bn(bytes.data(), static_cast<int>(bytes.size()), nullptr), BN_free};
}

Buffer to_little(const Number& x, std::size_t size) {
  Buffer bytes(size);
  require(BN_bn2lebinpad(x.get(), bytes.data(), static_cast<int>(size)) > 0);
  return bytes;
}

Number order_of(std::string_view scheme) {
  const char* hex = "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed";
  if (scheme == "bip340") hex = "fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141";
  if (is_448(scheme)) {
    hex =
        "3fffffffffffffffffffffffffffffffffffffffffffffffffffffff"
        "7cca23e9c44edb49aed63690216cc2728dc58f552378c292ab5844f3";
  }
  BIGNUM* order = nullptr;
  require(BN_hex2bn(&order, hex) > 0);
  return {order, BN_free};
}

/// (x y + z) mod the order, in key_size bytes, least first.
Buffer multiply_add(std::string_view scheme, const Number& x, const Number& y, const Number& z) {
  const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> scratch(BN_CTX_new(), BN_CTX_free);
  const Number result(BN_new(), BN_free);
  require(BN_mul(result.get(), x.get(), y.get(), scratch.get()) == 1 &&
          BN_mod_add(result.get(), result.get(), z.get(), order_of(scheme).get(), scratch.get()) == 1);
  return to_little(result, key_size(scheme));
}

/// SHAKE256 for the Ed448 schemes, or else SHA-512.
Buffer curve_hash(std::string_view scheme, Bytes input, std::size_t size) {
  const DigestContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  Buffer digest(size);
  require(EVP_DigestInit(context.get(), is_448(scheme) ? EVP_shake256() : EVP_sha512()) == 1 &&
          EVP_DigestUpdate(context.get(), input.data(), input.size()) == 1);
  require((is_448(scheme) ? EVP_DigestFinalXOF(context.get(), digest.data(), size)
                          : EVP_DigestFinal(context.get(), digest.data(), nullptr)) == 1);
  return digest;
}

struct EdDsaKey {
  Key key;
  Buffer point;
  /// The point's discrete logarithm.
  Number scalar;
};

EdDsaKey eddsa_key(std::string_view scheme, Bytes secret) {
  std::size_t size = key_size(scheme);
  Key key(EVP_PKEY_new_raw_private_key(key_type(scheme), nullptr, secret.data(), size), EVP_PKEY_free);
  Buffer point(size), scalar = curve_hash(scheme, {secret.data(), size}, 2 * size);
  require(key != nullptr && EVP_PKEY_get_raw_public_key(key.get(), point.data(), &size) == 1);
  scalar.resize(is_448(scheme) ? 56 : 32);
  scalar.front() &= is_448(scheme) ? std::uint8_t{0xfc} : std::uint8_t{0xf8};
  scalar.back() =
      static_cast<std::uint8_t>(is_448(scheme) ? scalar.back() | 0x80 : (scalar.back() & 0x3f) | 0x40);
  return {std::move(key), point, from_little(scalar)};
}

/// (x, y) + (0, -1) = (-x, -y).
Buffer plus_order_two(std::string_view scheme, Buffer point) {
  const bool odd = point.back() >= 0x80;
  point.back() &= 0x7f;
  const Number p = from_little(is_448(scheme) ? joined({Buffer(28, 0xff), Buffer{0xfe}, Buffer(27, 0xff)})
                                              : joined({Buffer{0xed}, Buffer(30, 0xff), Buffer{0x7f}}));
  require(BN_sub(p.get(), p.get(), from_little(point).get()) == 1);
  point = to_little(p, point.size());
  if (!odd) point.back() |= 0x80;
  return point;
}

/// RFC 8032, sections 5.1.6 and 5.2.6, but the nonce is a second key pair, so that OpenSSL multiplies.
SignedMessage sign_by_formula(std::string_view scheme, std::uint64_t signer, Bytes message, Bytes context,
                              bool torsion) {
  const std::size_t size = key_size(scheme);
  const bool prehashed = scheme.ends_with("ph");
  const Buffer secret = random_bytes(signer, size);
  const EdDsaKey a = eddsa_key(scheme, secret);
  const EdDsaKey r = eddsa_key(scheme, curve_hash(scheme, joined({secret, context, message}), 64));
  const Buffer r_point = torsion ? plus_order_two(scheme, r.point) : r.point;

  Buffer domain;
  if (is_448(scheme) || prehashed || scheme.ends_with("ctx")) {
    const std::string_view name = is_448(scheme) ? "SigEd448" : "SigEd25519 no Ed25519 collisions";
    domain =
        joined({name, Buffer{static_cast<std::uint8_t>(prehashed), static_cast<std::uint8_t>(context.size())},
                context});
  }
  const Buffer input =
      joined({domain, r_point, a.point, prehashed ? prehash(scheme, message) : joined({message})});
  Buffer h = curve_hash(scheme, input, 2 * size);
  if (scheme == "ed25519blake2b")
    require(crypto_generichash_blake2b(h.data(), h.size(), input.data(), input.size(), nullptr, 0) == 0);
  return {a.point, joined({message}),
          joined({r_point, multiply_add(scheme, from_little(h), a.scalar, r.scalar)}), joined({context})};
}

SignedMessage sign_with_libsodium(bool prehashed, std::uint64_t signer, Bytes message) {
  SignedMessage out{Buffer(32), joined({message}), Buffer(64), {}};
  std::uint8_t secret[crypto_sign_SECRETKEYBYTES];
  require(crypto_sign_seed_keypair(out.key.data(), secret, random_bytes(signer, 32).data()) == 0);
  if (prehashed) {
    crypto_sign_state state;
    require(crypto_sign_init(&state) == 0 &&
            crypto_sign_update(&state, pointer_to(message), message.size()) == 0 &&
            crypto_sign_final_create(&state, out.signature.data(), nullptr, secret) == 0);
  } else {
    require(crypto_sign_detached(out.signature.data(), nullptr, pointer_to(message), message.size(),
                                 secret) == 0);
  }
  return out;
}

SignedMessage sign_with_openssl(std::uint64_t signer, Bytes message) {
  const EdDsaKey a = eddsa_key("ed448", random_bytes(signer, 57));
  const DigestContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  SignedMessage out{a.point, joined({message}), Buffer(114), {}};
  std::size_t size = out.signature.size();
  require(EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, a.key.get()) == 1 &&
          EVP_DigestSign(context.get(), out.signature.data(), &size, pointer_to(message), message.size()) ==
              1);
  return out;
}

SignedMessage sign_with_libsecp256k1(std::uint64_t signer, Bytes message) {
  SignedMessage out{Buffer(32), joined({message}), Buffer(64), {}};
  secp256k1_keypair pair;
  secp256k1_xonly_pubkey key;
  require(secp256k1_keypair_create(secp256k1(), &pair, random_bytes(signer, 32).data()) == 1 &&
          secp256k1_keypair_xonly_pub(secp256k1(), &key, nullptr, &pair) == 1 &&
          secp256k1_xonly_pubkey_serialize(secp256k1(), out.key.data(), &key) == 1 &&
          secp256k1_schnorrsig_sign_custom(secp256k1(), out.signature.data(), pointer_to(message),
                                           message.size(), &pair, nullptr) == 1);
  return out;
}

bool has_sizes_of(std::string_view scheme, const SignedMessage& input) {
  return input.key.size() == key_size(scheme) && input.signature.size() == 2 * key_size(scheme);
}

}  // namespace

Buffer random_bytes(std::uint64_t seed, std::size_t size) {
  start_libsodium();
  std::uint8_t key[randombytes_SEEDBYTES] = {};
  for (std::size_t i = 0; i < 8; ++i) key[i] = static_cast<std::uint8_t>(seed >> (8 * i));
  Buffer bytes(size);
  if (size > 0) randombytes_buf_deterministic(bytes.data(), size, key);
  return bytes;
}

SignedMessage sign(std::string_view scheme, std::uint64_t signer, Bytes message, Bytes context) {
  if (context.empty()) {
    if (scheme == "ed25519" || scheme == "ed25519ph")
      return sign_with_libsodium(scheme == "ed25519ph", signer, message);
    if (scheme == "ed448") return sign_with_openssl(signer, message);
    if (scheme == "bip340") return sign_with_libsecp256k1(signer, message);
  }
  return sign_by_formula(scheme, signer, message, context, false);
}

std::vector<SignedMessage> sign_many(std::string_view scheme, std::size_t count, std::size_t signers,
                                     Bytes context) {
  std::vector<SignedMessage> all;
  all.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    all.push_back(sign(scheme, i % signers, random_bytes(~std::uint64_t{i}, 8 + i * 29 % 64), context));
  return all;
}

SignedMessage sign_with_torsion(std::string_view scheme, std::uint64_t signer, Bytes message, Bytes context) {
  return sign_by_formula(scheme, signer, message, context, true);
}

SignedMessage with_s_shifted(std::string_view scheme, SignedMessage honest, int delta) {
  const std::size_t size = key_size(scheme);
  const Bytes r{honest.signature.data(), size};
  Buffer s = joined({{r.end(), size}});
  const Number shift(BN_new(), BN_free);
  require(BN_set_word(shift.get(), static_cast<BN_ULONG>(delta < 0 ? -delta : delta)) == 1);
  BN_set_negative(shift.get(), delta < 0 ? 1 : 0);
  if (scheme == "bip340") std::ranges::reverse(s);
  s = multiply_add(scheme, from_little(s), from_little(Buffer{1}), shift);
  if (scheme == "bip340") std::ranges::reverse(s);
  honest.signature = joined({r, s});
  return honest;
}

Buffer prehash(std::string_view scheme, Bytes message) { return curve_hash(scheme, message, 64); }

bool libsodium_accepts(std::string_view scheme, const SignedMessage& input) {
  start_libsodium();
  if (!has_sizes_of(scheme, input)) return false;
  const std::uint8_t* const message = pointer_to(input.message);
  if (scheme == "ed25519")
    return crypto_sign_verify_detached(input.signature.data(), message, input.message.size(),
                                       input.key.data()) == 0;
  crypto_sign_state state;
  require(crypto_sign_init(&state) == 0 && crypto_sign_update(&state, message, input.message.size()) == 0);
  return crypto_sign_final_verify(&state, input.signature.data(), input.key.data()) == 0;
}

bool openssl_accepts(std::string_view scheme, const SignedMessage& input) {
  if (!has_sizes_of(scheme, input)) return false;
  const Key key(EVP_PKEY_new_raw_public_key(key_type(scheme), nullptr, input.key.data(), input.key.size()),
                EVP_PKEY_free);
  const DigestContext context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  return key != nullptr && EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1 &&
         EVP_DigestVerify(context.get(), input.signature.data(), input.signature.size(),
                          pointer_to(input.message), input.message.size()) == 1;
}

bool libsecp256k1_accepts(const SignedMessage& input) {
  secp256k1_xonly_pubkey key;
  return has_sizes_of("bip340", input) &&
         secp256k1_xonly_pubkey_parse(secp256k1(), &key, input.key.data()) == 1 &&
         secp256k1_schnorrsig_verify(secp256k1(), input.signature.data(), pointer_to(input.message),
                                     input.message.size(), &key) == 1;
}

}  // namespace halfscalar::test
