// A gateway that checks JSON Web Tokens (RFC 7515 and 7519) against a key set, with EdDSA and ES256.
//
// A token chooses its key, by kid, but never its algorithm: that comes with the key. OpenSSL plays the
// issuer, and libsodium does the base64.
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

#include <openssl/ec.h>
#include <openssl/evp.h>
#include <sodium.h>
#include <nlohmann/json.hpp>

#include <ecdsa/p256.hpp>
#include <ed25519/ed25519.hpp>
#include <halfscalar/api/key_cache.hpp>
#include <halfscalar/api/key_file.hpp>

namespace {

using halfscalar::EcdsaP256;
using halfscalar::Ed25519;
using halfscalar::KeyKind;
using nlohmann::json;

constexpr int base64url = sodium_base64_VARIANT_URLSAFE_NO_PADDING;

struct Refused : std::runtime_error {
  using std::runtime_error::runtime_error;
};

std::string decode(std::string_view text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), nullptr, &size, nullptr, base64url) != 0)
    throw Refused("The token is not base64url.");
  return bytes.substr(0, size);
}

json decode_object(std::string_view text) {
  json object = json::parse(decode(text), nullptr, false);
  if (!object.is_object()) throw Refused("A part of the token is no JSON object.");
  return object;
}

/// Any number of threads may call `admit` at once. When the key set changes, make a new one.
class Gateway {
 public:
  /// Leaves out the keys of other algorithms, those for encryption, and those without an id.
  explicit Gateway(const std::string& key_set) {
    const auto keep = [&](const halfscalar::ListedKey& key) {
      if (key.id().empty() || (key.kind() != KeyKind::ed25519 && key.kind() != KeyKind::p256)) return;
      if (!keys_.emplace(key.id(), key).second) throw Refused("Two keys have one kid.");
    };
    const auto listing = halfscalar::list_keys(key_set, keep, {.form = halfscalar::KeyForm::jwk});
    if (!listing) throw Refused(listing.message());
  }

  /// The claims of a valid token that has not expired. Its issuer and audience are the caller's to check.
  json admit(std::string_view token, long long now) {
    const std::size_t first = token.find('.'), last = token.rfind('.');
    if (token.size() > 8192 || first == last) throw Refused("The token is too long, or lacks a part.");
    json header = decode_object(token.substr(0, first));
    if (header.contains("crit")) throw Refused("The token needs an extension.");
    const auto found = header["kid"].is_string() ? keys_.find(header["kid"].get<std::string>()) : keys_.end();
    if (found == keys_.end()) throw Refused("No key has the token's kid.");

    const halfscalar::ListedKey& key = found->second;
    const bool edwards = key.kind() == KeyKind::ed25519;
    if (header["alg"] != (edwards ? "EdDSA" : "ES256")) throw Refused("The token's alg is not its key's.");
    const std::string_view message = token.substr(0, last);
    const std::string signature = decode(token.substr(last + 1));
    const halfscalar::Verdict verdict =
        edwards ? ed25519_.verify(key, message, signature) : p256_.verify(key, message, signature);
    if (!verdict) throw Refused(verdict.message());

    json claims = decode_object(message.substr(first + 1));
    if (!claims["exp"].is_number() || claims["exp"] <= now)
      throw Refused("The token has expired, or never does.");
    if (claims.contains("nbf") && !(claims["nbf"].is_number() && claims["nbf"] <= now))
      throw Refused("The token is not valid yet.");
    return claims;
  }

 private:
  static constexpr std::size_t cache_bytes = 8 << 20;

  std::map<std::string, halfscalar::ListedKey> keys_;
  /// However large the set, only the keys in use get tables.
  halfscalar::KeyCache<Ed25519> ed25519_{cache_bytes};
  halfscalar::KeyCache<EcdsaP256> p256_{cache_bytes};
};

std::string encode(halfscalar::Bytes bytes) {
  std::string text(sodium_base64_ENCODED_LEN(bytes.size(), base64url), '\0');
  return sodium_bin2base64(text.data(), text.size(), bytes.data(), bytes.size(), base64url);
}

class Issuer {
 public:
  explicit Issuer(bool edwards)
      : edwards_(edwards),
        key_(edwards ? EVP_PKEY_Q_keygen(nullptr, nullptr, "ED25519")
                     : EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"),
             EVP_PKEY_free) {}

  json jwk(const char* kid) const {
    unsigned char point[65];
    if (EVP_PKEY_get_octet_string_param(key_.get(), "pub", point, sizeof point, nullptr) != 1) std::abort();
    if (edwards_) return {{"kid", kid}, {"kty", "OKP"}, {"crv", "Ed25519"}, {"x", encode({point, 32})}};
    return {{"kid", kid},
            {"kty", "EC"},
            {"crv", "P-256"},
            {"x", encode({point + 1, 32})},
            {"y", encode({point + 33, 32})}};
  }

  std::string token(const char* kid, const char* alg, long long expiry) const {
    const std::string message = encode(json{{"kid", kid}, {"alg", alg}}.dump()) + "." +
                                encode(json{{"sub", "reader"}, {"exp", expiry}}.dump());
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
    unsigned char signature[72];
    std::size_t size = sizeof signature;
    if (EVP_DigestSignInit(context.get(), nullptr, edwards_ ? nullptr : EVP_sha256(), nullptr, key_.get()) !=
            1 ||
        EVP_DigestSign(context.get(), signature, &size, halfscalar::Bytes(message).data(), message.size()) !=
            1)
      std::abort();
    // OpenSSL writes ECDSA in DER, and a token has r || s.
    return message + "." +
           encode(halfscalar::read_signature({signature, size}, edwards_ ? KeyKind::ed25519 : KeyKind::p256,
                                             halfscalar::FileEncoding::raw));
  }

 private:
  bool edwards_;
  std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> key_;
};

}  // namespace

int main() {
  const Issuer a(true), b(false), stranger(true);
  const json rsa = {{"kid", "c"}, {"kty", "RSA"}, {"e", "AQAB"}};
  Gateway gateway(json{{"keys", json::array({a.jwk("a"), b.jwk("b"), rsa})}}.dump());

  constexpr long long now = 1000;
  const struct {
    std::string token;
    std::string_view expected;
  } trials[] = {{a.token("a", "EdDSA", now + 1), "Admitted"},
                {b.token("b", "ES256", now + 1), "Admitted"},
                {a.token("a", "EdDSA", now), "expired"},
                {a.token("a", "none", now + 1), "alg"},
                {a.token("b", "EdDSA", now + 1), "alg"},
                {a.token("c", "EdDSA", now + 1), "kid"},
                {stranger.token("a", "EdDSA", now + 1), "does not match"},
                {"e30.e30.", "kid"},
                {"junk", "lacks a part"}};
  bool all_as_expected = true;
  for (const auto& [token, expected] : trials) {
    std::string result;
    try {
      result = "Admitted: " + gateway.admit(token, now).dump();
    } catch (const Refused& refusal) {
      result = std::string("Refused: ") + refusal.what();
    }
    std::puts(result.c_str());
    all_as_expected = all_as_expected && result.find(expected) != std::string::npos;
  }
  return all_as_expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
