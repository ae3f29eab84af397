// The functions of ecdsa.hpp.
#define OPENSSL_SUPPRESS_DEPRECATED
#include "ecdsa.hpp"

#include <openssl/ec.h>
#include <openssl/evp.h>
#include <openssl/objects.h>
#include <secp256k1_recovery.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include <ecdsa/secp256k1.hpp>

#include "ecdsa/oracle.hpp"

namespace halfscalar::bench {
namespace {

using std::size_t;
using test::Buffer;
using test::SignedMessage;

struct NistCurve {
  std::string_view scheme;
  const char *name, *hash;
};

constexpr NistCurve nist_curves[] = {
    {"p256", "prime256v1", "SHA256"}, {"p384", "secp384r1", "SHA384"}, {"p521", "secp521r1", "SHA512"}};

const NistCurve* find_nist(std::string_view scheme) {
  const NistCurve* const found = std::ranges::find(nist_curves, scheme, &NistCurve::scheme);
  return found != std::end(nist_curves) ? found : nullptr;
}

const secp256k1_context* context() {
  static const secp256k1_context* const made = secp256k1_context_create(SECP256K1_CONTEXT_NONE);
  return made;
}

std::array<std::uint8_t, 65> uncompressed(const secp256k1_pubkey& key) {
  std::array<std::uint8_t, 65> bytes{};
  size_t size = bytes.size();
  secp256k1_ec_pubkey_serialize(context(), bytes.data(), &size, &key, SECP256K1_EC_UNCOMPRESSED);
  return bytes;
}

SignedMessage sign_secp256k1(size_t signer, const Buffer& digest, bool with_v) {
  const Buffer secret = test::random_bytes(signer, 32);
  secp256k1_pubkey key;
  secp256k1_ecdsa_recoverable_signature signature;
  if (secp256k1_ec_pubkey_create(context(), &key, secret.data()) != 1 ||
      secp256k1_ecdsa_sign_recoverable(context(), &signature, digest.data(), secret.data(), nullptr,
                                       nullptr) != 1) {
    throw std::runtime_error("libsecp256k1 did not sign");
  }
  const auto key_bytes = uncompressed(key);
  SignedMessage entry{{key_bytes.begin(), key_bytes.end()}, digest, Buffer(64), {}};
  int v = 0;
  secp256k1_ecdsa_recoverable_signature_serialize_compact(context(), entry.signature.data(), &v, &signature);
  if (with_v) entry.signature.push_back(static_cast<std::uint8_t>(v));
  return entry;
}

bool openssl_accepts(const EC_GROUP* group, const EVP_MD* hash, const SignedMessage& entry) {
  const std::unique_ptr<EC_KEY, decltype(&EC_KEY_free)> key(EC_KEY_new(), EC_KEY_free);
  const std::unique_ptr<ECDSA_SIG, decltype(&ECDSA_SIG_free)> signature(ECDSA_SIG_new(), ECDSA_SIG_free);
  const int half = static_cast<int>(entry.signature.size() / 2);
  std::uint8_t digest[EVP_MAX_MD_SIZE];
  unsigned size = 0;
  return ECDSA_SIG_set0(signature.get(), BN_bin2bn(entry.signature.data(), half, nullptr),
                        BN_bin2bn(entry.signature.data() + half, half, nullptr)) == 1 &&
         EC_KEY_set_group(key.get(), group) == 1 &&
         EC_KEY_oct2key(key.get(), entry.key.data(), entry.key.size(), nullptr) == 1 &&
         EVP_Digest(entry.message.data(), entry.message.size(), digest, &size, hash, nullptr) == 1 &&
         ECDSA_do_verify(digest, static_cast<int>(size), signature.get(), key.get()) == 1;
}

}  // namespace

bool is_ecdsa(std::string_view scheme) {
  return find_nist(scheme) != nullptr || scheme == "secp256k1" || scheme == "secp256k1-compressed" ||
         scheme.starts_with("secp256k1-recover");
}

SignedMessage sign_ecdsa(std::string_view scheme, size_t signer, Buffer message) {
  const NistCurve* const nist = find_nist(scheme);
  if (nist == nullptr) {
    message.resize(32);
    SignedMessage entry = sign_secp256k1(signer, message, scheme.starts_with("secp256k1-recover"));
    if (scheme == "secp256k1-compressed") {
      entry.key[0] = entry.key.back() % 2 == 0 ? 2 : 3;
      entry.key.resize(33);
    }
    return entry;
  }
  const trust::OpenSslCurve curve(nist->name);
  const trust::Sample sample =
      curve.sign(2 * static_cast<unsigned>(signer), trust::digest_of(nist->hash, message));
  return {sample.key, message, curve.fixed_form(sample.signature), {}};
}

Runner openssl_ecdsa(std::string_view scheme) {
  const NistCurve& curve = *find_nist(scheme);
  const std::shared_ptr<EC_GROUP> group(EC_GROUP_new_by_curve_name(OBJ_sn2nid(curve.name)), EC_GROUP_free);
  const std::shared_ptr<EVP_MD> hash(EVP_MD_fetch(nullptr, curve.hash, nullptr), EVP_MD_free);
  return [=](const Corpus& c) {
    return Work{c.entries.size(), [=, &c](size_t first, size_t count) {
                  for (size_t i = first; i < first + count; ++i) {
                    if (openssl_accepts(group.get(), hash.get(), c.entries[i]) != (c.valid[i] != 0))
                      return false;
                  }
                  return true;
                }};
  };
}

Runner libsecp256k1_ecdsa() {
  return one_by_one([](const SignedMessage& entry) {
    secp256k1_pubkey key;
    secp256k1_ecdsa_signature signature;
    return secp256k1_ec_pubkey_parse(context(), &key, entry.key.data(), entry.key.size()) == 1 &&
           secp256k1_ecdsa_signature_parse_compact(context(), &signature, entry.signature.data()) == 1 &&
           secp256k1_ecdsa_verify(context(), &signature, entry.message.data(), &key) == 1;
  });
}

Runner libsecp256k1_recovery() {
  return one_by_one([](const SignedMessage& entry) {
    secp256k1_pubkey key;
    secp256k1_ecdsa_recoverable_signature signature;
    return secp256k1_ecdsa_recoverable_signature_parse_compact(context(), &signature, entry.signature.data(),
                                                               entry.signature[64]) == 1 &&
           secp256k1_ecdsa_recover(context(), &key, &signature, entry.message.data()) == 1 &&
           std::ranges::equal(uncompressed(key), entry.key);
  });
}

Runner our_recovery(const Options& options, bool in_bulk) {
  using R = Recovery<Secp256k1>;
  return [=](const Corpus& c) {
    const size_t size = c.entries.size();
    std::vector<R::Item> items(size);
    for (size_t i = 0; i < size; ++i) items[i] = {c.entries[i].message, c.entries[i].signature};
    return Work{size, [=, &c, keys = std::vector<R::Key>(size), out = std::vector<Verdict>(size)](
                          size_t first, size_t count) mutable {
                  if (in_bulk && !R::recover_each({&items[first], count}, {&keys[first], count},
                                                  {&out[first], count}, options))
                    return false;
                  for (size_t i = first; i < first + count; ++i) {
                    if (!in_bulk && !R::recover(items[i].digest, items[i].signature, keys[i], options))
                      return false;
                    if (std::ranges::equal(keys[i], c.entries[i].key) != (c.valid[i] != 0)) return false;
                  }
                  return true;
                }};
  };
}

}  // namespace halfscalar::bench
