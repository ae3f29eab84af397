// ECDSA on a curve of your own: brainpoolP256r1 (RFC 5639). It checks signatures that OpenSSL makes.
#include <openssl/core_names.h>
#include <openssl/evp.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

#include <ecdsa/ecdsa.hpp>
#include <halfscalar/api/check_curve.hpp>

namespace {

using namespace halfscalar::literals;  // NOLINT(google-build-using-namespace)

struct BrainpoolP256r1 {
  using Model = halfscalar::ShortWeierstrass;
  static constexpr auto p = 0xa9fb57dba1eea9bc3e660a909d838d726e3bf623d52620282013481d1f6e5377_int;
  static constexpr auto order = 0xa9fb57dba1eea9bc3e660a909d838d718c397aa3b561a6f7901e0e82974856a7_int;
  static constexpr auto a = 0x7d5a0975fc2c3057eef67530417affe7fb8055c126dc5c6ce94a4b44f330b5d9_int;
  static constexpr auto b = 0x26dc5c6ce94a4b44f330b5d9bbd77cbf958416295cf7e1ce6bccdc18ff8c07b6_int;
  static constexpr auto base_x = 0x8bd2aeb9cb7e57cb2c4b482ffc81b7afb9de27e1e3bd23c23a4453bd9ace3262_int;
  static constexpr auto base_y = 0x547ef835c3dac4fd97f8461a14611dc9c27745132ded8e545c1d54c72f046997_int;
};

using Brainpool =
    halfscalar::Verifier<halfscalar::Ecdsa<BrainpoolP256r1, halfscalar::Sha256, halfscalar::EcdsaForm::der>>;

struct Document {
  std::string text;
  std::vector<unsigned char> key = std::vector<unsigned char>(Brainpool::key_size);
  std::vector<unsigned char> signature = std::vector<unsigned char>(Brainpool::signature_size);
};

/// With a new key.
bool sign(Document& document) {
  const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> key(
      EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "brainpoolP256r1"), EVP_PKEY_free);
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  const halfscalar::Bytes text = document.text;
  std::size_t size = document.signature.size();
  const bool done =
      EVP_PKEY_get_octet_string_param(key.get(), OSSL_PKEY_PARAM_PUB_KEY, document.key.data(),
                                      document.key.size(), nullptr) == 1 &&
      EVP_DigestSignInit(context.get(), nullptr, EVP_sha256(), nullptr, key.get()) == 1 &&
      EVP_DigestSign(context.get(), document.signature.data(), &size, text.data(), text.size()) == 1;
  document.signature.resize(size);
  return done;
}

}  // namespace

int main() {
  const halfscalar::CurveCheck check = halfscalar::check_curve<BrainpoolP256r1>();
  std::puts(check.message());
  bool as_expected = static_cast<bool>(check);

  constexpr std::size_t count = 17, altered = 5;
  std::vector<Document> documents(count);
  std::vector<Brainpool::Item> items;
  for (Document& document : documents) {
    document.text = "passport " + std::to_string(items.size());
    as_expected = sign(document) && as_expected;
    items.push_back({document.key, document.text, document.signature});
  }
  documents[altered].text[0] = 'P';

  std::vector<halfscalar::Verdict> verdicts(count);
  std::puts(Brainpool::verify_each(items, verdicts).message());
  for (std::size_t i = 0; i < count; ++i)
    as_expected = as_expected && static_cast<bool>(verdicts[i]) == (i != altered);
  return as_expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
