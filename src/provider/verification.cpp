// The functions of verification.hpp.
#include "verification.hpp"

#include <algorithm>

#include "../drop_in/process.hpp"

const char* const halfscalar::drop_in::name = "halfscalar provider";

namespace halfscalar::provider {
namespace {

using compiled::Algorithm, compiled::AnyScheme;
namespace families = compiled::families;

/// P-521's, uncompressed.
constexpr std::size_t longest_key = 133;

bool read_key(const Instance& instance, Kind kind, void* key, OSSL_PARAM* params) noexcept {
  constexpr Slot<OSSL_FUNC_keymgmt_get_params_fn> get_key_params{OSSL_FUNC_KEYMGMT_GET_PARAMS};
  const Unreported unreported(instance);
  return instance.of(kind).keys[get_key_params](key, params) == 1;
}

/// By OpenSSL's name for the curve; or null.
const AnyScheme* ecdsa_on(std::string_view curve) noexcept {
  const auto of = [](families::Finder* family, Algorithm algorithm) {
    return family({algorithm, EcdsaForm::der, compiled::HashChoice::prehashed});
  };
  if (curve == "prime256v1") return of(families::p256, Algorithm::ecdsa_p256);
  if (curve == "secp384r1") return of(families::p384, Algorithm::ecdsa_p384);
  if (curve == "secp521r1") return of(families::p521, Algorithm::ecdsa_p521);
  if (curve == "secp256k1") return of(families::secp256k1, Algorithm::ecdsa_secp256k1);
  return nullptr;
}

}  // namespace

std::optional<bool> eddsa_verdict(const Instance& instance, Kind kind, void* key, Bytes message,
                                  Bytes signature) noexcept {
  char point[longest_key];
  OSSL_PARAM params[] = {OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_PUB_KEY, point, sizeof point),
                         OSSL_PARAM_END};
  if (!read_key(instance, kind, key, params) || written(params[0]).empty()) return {};
  const AnyScheme* const scheme =
      kind == Kind::ed25519 ? families::ed25519({Algorithm::ed25519}) : families::ed448({Algorithm::ed448});
  return static_cast<bool>(drop_in::verify(*scheme, Rules::openssl, written(params[0]), message, signature));
}

bool ecdsa_accepts(const Instance& instance, void* key, Bytes digest, Bytes signature) noexcept {
  char curve[16], point[longest_key];
  OSSL_PARAM params[] = {OSSL_PARAM_utf8_string(OSSL_PKEY_PARAM_GROUP_NAME, curve, sizeof curve),
                         OSSL_PARAM_octet_string(OSSL_PKEY_PARAM_ENCODED_PUBLIC_KEY, point, sizeof point),
                         OSSL_PARAM_END};
  const AnyScheme* const scheme =
      read_key(instance, Kind::ec, key, params) ? ecdsa_on(written(params[0])) : nullptr;
  if (scheme == nullptr) return false;

  // OpenSSL takes digests that are too short for us, such as MD5's. Zeros in front leave the number as it is.
  std::uint8_t padded[detail::shortest_digest] = {};
  if (digest.size() < sizeof padded) {
    std::copy_n(digest.data(), digest.size(), std::end(padded) - digest.size());
    digest = padded;
  }
  return static_cast<bool>(drop_in::verify(*scheme, Rules::openssl, written(params[1]), digest, signature));
}

}  // namespace halfscalar::provider
