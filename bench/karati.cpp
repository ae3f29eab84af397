// Karati's methods, per signature: karati-CURVE/SIGNERS/FORM/METHOD/SIZE.
//
// "one at a time" is in the methods' own arithmetic, as in the thesis. "verify_each" is the library's.
#include <array>

#include <ecdsa/p256.hpp>
#include <ed25519/ed25519.hpp>
#include <halfscalar/karati.hpp>
#include <koblitz/koblitz.hpp>

#include "ecdsa/oracle.hpp"
#include "harness.hpp"
#include "support/signers.hpp"

namespace halfscalar::bench {
namespace {

using std::size_t;
using Items = std::span<const KaratiItem>;

constexpr size_t input_count = 120;  // The arithmetic has few branches to learn, and is slow.
constexpr const char* method_names[] = {"N", "N'", "S1", "S1'", "S2", "S2'", "S3", "S3gcd", "SP", "SPgcd"};
constexpr const char* randomiser_names[] = {"ladder", "numeric", "seminumeric"};

struct Signed {
  std::vector<test::SignedMessage> entries;
  std::vector<KaratiItem> items;
};

/// With hints, as the thesis assumes on the Koblitz curves. `curve` is OpenSSL's name, or null for Ed25519.
template <class V>
const Signed& signed_by(const char* curve, bool one_signer) {
  static std::array<Signed, 2> made;
  Signed& corpus = made[one_signer ? 1 : 0];
  if (!corpus.items.empty()) return corpus;
  if (curve == nullptr)
    corpus.entries = test::sign_many("ed25519", input_count, one_signer ? 1 : input_count);
  for (unsigned i = 0; curve != nullptr && i < input_count; ++i) {
    const trust::OpenSslCurve oracle(curve);
    const test::Buffer message = test::random_bytes(i, 64);
    const trust::Sample sample = oracle.sign(one_signer ? 0 : 2 * i, trust::digest_of("SHA256", message));
    corpus.entries.push_back({sample.key, message, oracle.fixed_form(sample.signature), {}});
  }
  for (const test::SignedMessage& entry : corpus.entries) {
    corpus.items.push_back({entry.key, entry.message, entry.signature});
    corpus.items.back().hint = KaratiBatch<V>::hint_for(corpus.items.back());
  }
  return corpus;
}

template <class V>
bool verify_each(Items batch) {
  std::vector<typename V::Item> items;
  for (const KaratiItem& item : batch) items.push_back({item.key, item.message, item.signature});
  std::vector<Verdict> out(items.size());
  return static_cast<bool>(V::verify_each(items, out));
}

template <class V>
void add_signers(const std::string& table, const char* curve, bool one_signer) {
  using Batch = KaratiBatch<V>;
  const auto add = [&](const std::string& row, size_t size, const std::function<bool(Items)>& run) {
    const std::string name =
        table + (one_signer ? "/one signer/" : "/many signers/") + row + "/" + std::to_string(size);
    add_timing(name, size, [=] {
      const Items items = signed_by<V>(curve, one_signer).items;
      return Work{input_count, [=](size_t first, size_t count) { return run(items.subspan(first, count)); }};
    });
  };

  add("single/one at a time", 1, [](Items one) { return Batch::hint_for(one[0]).has_value(); });
  for (const size_t size : {2U, 4U, 6U, 8U, 10U}) {
    if constexpr (requires { typename V::Item; }) add("single/verify_each", size, verify_each<V>);
    for (size_t m = 0; m < std::size(method_names); ++m) {
      const auto method = static_cast<KaratiMethod>(m);
      if (size > Batch::most_items(method)) continue;
      add(std::string("forgeable/") + method_names[m], size,
          [=](Items batch) { return Batch::forgeable_test(batch, method) == KaratiOutcome::balanced; });
      // Each method with the randomiser that suits it, and the fastest with all three.
      for (size_t r = 0; r < std::size(randomiser_names); ++r) {
        const auto how = static_cast<Randomiser>(r);
        const Randomiser suited =
            method <= KaratiMethod::n_prime ? Randomiser::numeric : Randomiser::seminumeric;
        if (how != suited && method != KaratiMethod::sp_gcd) continue;
        add(std::string(randomiser_names[r]) + "/" + method_names[m], size, [=](Items batch) {
          return detail::karati::proved_items<V>(batch, method, how) == (1U << batch.size()) - 1;
        });
      }
    }
  }
}

template <class V>
void add_curve(const std::string& name, const char* curve) {
  for (const bool one_signer : {true, false}) add_signers<V>("karati-" + name, curve, one_signer);
}

}  // namespace

void add_karati() {
  add_curve<EcdsaP256>("p256", "prime256v1");
  add_curve<KoblitzEcdsa<NistK283, Sha256>>("k283", "sect283k1");
  add_curve<Ed25519>("ed25519", nullptr);
}

}  // namespace halfscalar::bench
