// Streams more than 4 GiB through each hash. With A = R = B the signature is s = 1 + h, so making it takes
// one pass of OpenSSL's hash.
#include <algorithm>
#include <cstdio>

#include <openssl/evp.h>

#include <bip340/bip340.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>

#include "support/model_curve.hpp"
#include "support/signers.hpp"
#include "trust/subject.hpp"

namespace halfscalar::trust {
namespace {

constexpr std::size_t piece_size = (1 << 20) + 1, pieces = 4097;

bool check(const Subject& subject, const test::ModelCurve& curve, const EVP_MD* hash, const Buffer& prefix) {
  const auto encode = [&](const test::BigInt& x) {
    Buffer bytes;
    export_bits(x, std::back_inserter(bytes), 8, false);
    bytes.resize(subject.key_size);
    if (!curve.edwards) std::ranges::reverse(bytes);
    return bytes;
  };
  const Buffer base = encode(curve.kept(curve.base));  // The other coordinate is even on all three curves.
  Sample sample{base, test::random_bytes(1, piece_size), base};

  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit(context.get(), hash);
  for (const Buffer* part : {&prefix, &base, &base})
    EVP_DigestUpdate(context.get(), part->data(), part->size());
  for (std::size_t i = 0; i < pieces; ++i) EVP_DigestUpdate(context.get(), sample.message.data(), piece_size);
  Buffer digest(curve.edwards ? subject.signature_size : subject.key_size);
  if (&subject == &ed448) {
    EVP_DigestFinalXOF(context.get(), digest.data(), digest.size());
  } else {
    EVP_DigestFinal(context.get(), digest.data(), nullptr);
  }
  test::BigInt h;
  import_bits(h, digest.begin(), digest.end(), 8, !curve.edwards);
  std::ranges::copy(encode((h + 1) % curve.order), std::back_inserter(sample.signature));

  const std::unique_ptr<Entries> entries = subject.entries();
  entries->add(sample);
  const Verdict verdict = entries->stream(0, {}, pieces);
  std::printf("%s, %zu bytes: %s\n", subject.name, piece_size * pieces, verdict.message());
  return verdict && !entries->stream(0, {}, 1);
}

bool check_all() {
  using test::ModelCurve;
  const std::string tag = "BIP0340/challenge", domain("SigEd448\0\0", 10);
  Buffer tags(64);
  for (const int offset : {0, 32})
    EVP_Digest(tag.data(), tag.size(), tags.data() + offset, nullptr, EVP_sha256(), nullptr);
  return check(ed25519, ModelCurve::of<Edwards25519>(), EVP_sha512(), {}) &&
         check(ed448, ModelCurve::of<Edwards448>(), EVP_shake256(), {domain.begin(), domain.end()}) &&
         check(bip340, ModelCurve::of<Secp256k1>(), EVP_sha256(), tags);
}

}  // namespace
}  // namespace halfscalar::trust

int main() { return halfscalar::trust::check_all() ? 0 : 1; }
