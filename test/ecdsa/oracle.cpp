// The functions of oracle.hpp.
#include "ecdsa/oracle.hpp"

#define OPENSSL_SUPPRESS_DEPRECATED  // Only the EC_KEY calls take raw points and digests of any size.
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/objects.h>

#include <algorithm>
#include <stdexcept>

namespace halfscalar::trust {
namespace {

using Key = std::unique_ptr<EC_KEY, decltype(&EC_KEY_free)>;
using Signature = std::unique_ptr<ECDSA_SIG, decltype(&ECDSA_SIG_free)>;

void require(bool succeeded) {
  if (!succeeded) throw std::runtime_error("OpenSSL failed");
}

int size_of(const Buffer& bytes) { return static_cast<int>(bytes.size()); }

Key new_key(int nid) { return {EC_KEY_new_by_curve_name(nid), EC_KEY_free}; }

Signature parse(const Buffer& der) {
  const std::uint8_t* next = der.data();
  return {d2i_ECDSA_SIG(nullptr, &next, size_of(der)), ECDSA_SIG_free};
}

Buffer digits_of(const BIGNUM* number) {
  Buffer digits(static_cast<std::size_t>(BN_num_bytes(number)));
  BN_bn2bin(number, digits.data());
  return digits;
}

}  // namespace

OpenSslCurve::OpenSslCurve(const char* name) : nid_(OBJ_sn2nid(name)) { require(nid_ != NID_undef); }

Sample OpenSslCurve::sign(unsigned signer, const Buffer& digest) const {
  const Key key = new_key(nid_);
  const EC_GROUP* const group = EC_KEY_get0_group(key.get());
  Buffer secret = digest_of("SHA224", Buffer(signer + 1));
  secret.resize(std::min(secret.size(), static_cast<std::size_t>(EC_GROUP_order_bits(group) - 1) / 8));
  const std::unique_ptr<EC_POINT, decltype(&EC_POINT_free)> point(EC_POINT_new(group), EC_POINT_free);
  require(EC_KEY_oct2priv(key.get(), secret.data(), secret.size()) == 1 &&
          EC_POINT_mul(group, point.get(), EC_KEY_get0_private_key(key.get()), nullptr, nullptr, nullptr) ==
              1);

  Sample sample{Buffer(256), digest, Buffer(256)};
  const auto form = signer % 2 == 1 ? POINT_CONVERSION_COMPRESSED : POINT_CONVERSION_UNCOMPRESSED;
  sample.key.resize(
      EC_POINT_point2oct(group, point.get(), form, sample.key.data(), sample.key.size(), nullptr));
  unsigned size = 0;
  require(ECDSA_sign(0, digest.data(), size_of(digest), sample.signature.data(), &size, key.get()) == 1);
  sample.signature.resize(size);
  return sample;
}

bool OpenSslCurve::accepts(const Sample& in_der) const {
  const Key key = new_key(nid_);
  const bool accepted = EC_KEY_oct2key(key.get(), in_der.key.data(), in_der.key.size(), nullptr) == 1 &&
                        EC_KEY_check_key(key.get()) == 1 &&
                        ECDSA_verify(0, in_der.message.data(), size_of(in_der.message),
                                     in_der.signature.data(), size_of(in_der.signature), key.get()) == 1;
  ERR_clear_error();
  return accepted;
}

Buffer OpenSslCurve::fixed_form(const Buffer& der) const {
  const int size = (EC_GROUP_order_bits(EC_KEY_get0_group(new_key(nid_).get())) + 7) / 8;
  const Signature signature = parse(der);
  Buffer fixed(2 * static_cast<std::size_t>(size));
  require(signature != nullptr &&
          BN_bn2binpad(ECDSA_SIG_get0_r(signature.get()), fixed.data(), size) == size &&
          BN_bn2binpad(ECDSA_SIG_get0_s(signature.get()), fixed.data() + size, size) == size);
  return fixed;
}

Buffer digest_of(const char* hash, const Buffer& message) {
  Buffer digest(EVP_MAX_MD_SIZE);
  std::size_t size = 0;
  require(EVP_Q_digest(nullptr, hash, nullptr, message.data(), message.size(), digest.data(), &size) == 1);
  digest.resize(size);
  return digest;
}

std::optional<std::pair<Buffer, Buffer>> openssl_der_integers(const Buffer& der) {
  const Signature signature = der.empty() ? Signature(nullptr, ECDSA_SIG_free) : parse(der);
  ERR_clear_error();
  if (signature == nullptr || i2d_ECDSA_SIG(signature.get(), nullptr) != size_of(der)) return std::nullopt;
  Buffer again(der.size());
  std::uint8_t* next = again.data();
  i2d_ECDSA_SIG(signature.get(), &next);
  if (again != der) return std::nullopt;
  return std::pair{digits_of(ECDSA_SIG_get0_r(signature.get())),
                   digits_of(ECDSA_SIG_get0_s(signature.get()))};
}

}  // namespace halfscalar::trust
