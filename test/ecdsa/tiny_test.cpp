// ECDSA on curves so small that every key meets every pair of scalars. An attacker chooses all three, and so
// can steer any partial sum to a doubling or to the neutral point.
#include <cstdlib>
#include <vector>

#include <gtest/gtest.h>

#include <ecdsa/ecdsa.hpp>

#include "support/curves.hpp"
#include "support/targets.hpp"

namespace halfscalar::test {
namespace {

using std::size_t;
using Digest = std::array<std::uint8_t, 20>;

/// The equation of secp256k1. p exceeds the order, so that x(R) may too.
struct TinyKoblitz {
  using Model = ShortWeierstrass;
  static constexpr int p = 43, order = 31, a = 0, b = 7, base_x = 2, base_y = 12;
  struct Endomorphism {
    static constexpr int beta = 6, lambda = 5;
  };
};

int divided(int x, int y, int modulus) {
  int quotient = 0;
  while ((quotient * y - x) % modulus != 0) ++quotient;
  return quotient;
}

/// A signature and what the textbook says of it.
struct Case {
  Digest digest;
  std::array<std::uint8_t, 3> signature;
  /// Whether x(R) is r modulo the order, and whether v also names R.
  bool valid, named;
};

/// Every multiple of the base point, by chords and tangents.
struct TinyModel {
  int p, order, order_bits;
  std::vector<std::array<std::uint8_t, 3>> keys = {{}};

  template <class Curve>
  static TinyModel of() {
    constexpr int p = Curve::p, x0 = Curve::base_x, y0 = Curve::base_y;
    TinyModel model{p, Curve::order, detail::CurveTraits<Curve>::order_bits};
    for (int k = 1, x = x0, y = y0; k < Curve::order; ++k) {
      model.keys.push_back({4, static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y)});
      if (k + 1 == Curve::order) break;
      const int slope = k == 1 ? divided(3 * x * x + Curve::a, 2 * y, p) : divided(y - y0, x - x0, p);
      x = (slope * slope + 2 * p - x - x0) % p;
      y = (slope * (x0 + p - x) + p - y0) % p;
    }
    return model;
  }

  /// The signature with this r and v for which a verifier computes u1 B + u2 A, where A = secret * B.
  Case steered(int secret, int u1, int u2, int r, int v) const {
    const int s = divided(r, u2, order);
    const auto& sum = keys[static_cast<size_t>((u1 + u2 * secret) % order)];
    const bool valid = sum[0] == 4 && sum[1] % order == r;
    return {{static_cast<std::uint8_t>(u1 * s % order << (8 - order_bits))},
            {static_cast<std::uint8_t>(r), static_cast<std::uint8_t>(s), static_cast<std::uint8_t>(v)},
            valid,
            valid && v == sum[1] / order * 2 + sum[2] % 2};
  }

  /// Each pair of scalars with the r and v of its sum, or others if that has none; and each sum with every r
  /// and some v.
  std::vector<Case> cases(int secret) const {
    std::vector<Case> all;
    for (int u1 = 0; u1 < order; ++u1) {
      for (int u2 = 1; u2 < order; ++u2) {
        const auto& sum = keys[static_cast<size_t>((u1 + u2 * secret) % order)];
        const int r = sum[1] % order != 0 ? sum[1] % order : u2;
        all.push_back(steered(secret, u1, u2, r, sum[1] / order * 2 + sum[2] % 2));
        if (u2 % 4 == secret % 4) all.push_back(steered(secret, u1, secret, u2, (u1 + secret / 4) % 4));
      }
    }
    return all;
  }
};

/// Without HALFSCALAR_FULL_SWEEPS the targets take turns, a key each.
template <class Check>
void for_each_key(const TinyModel& model, const Check& check) {
  const std::vector<Target> targets = supported_targets();
  const bool full = std::getenv("HALFSCALAR_FULL_SWEEPS") != nullptr;
  for (size_t secret = 1; secret < model.keys.size() && !testing::Test::HasFailure(); ++secret) {
    const std::vector<Case> cases = model.cases(static_cast<int>(secret));
    for (size_t turn = 0; turn < (full ? targets.size() : 1); ++turn) {
      const Target target = targets[(secret + turn) % targets.size()];
      SCOPED_TRACE(testing::Message() << "key " << secret << " on " << target_name(target));
      check(model.keys[secret], cases, Options{.target = target});
    }
  }
}

template <class Curve, EcdsaForm Form>
void expect_every_verdict() {
  using V = Verifier<Ecdsa<Curve, Prehashed, Form>>;
  for_each_key(
      TinyModel::of<Curve>(), [](const auto& key, const std::vector<Case>& cases, const Options& options) {
        const std::uint8_t compressed[2] = {static_cast<std::uint8_t>(2 + key[2] % 2), key[1]};
        const typename V::PreparedKey prepared = V::prepare(key, KeySize::compact);
        std::vector<typename V::Item> items;
        for (const Case& one : cases) {
          const Bytes signature{one.signature.data(), V::signature_size};
          items.push_back({items.size() % 3 == 0 ? Bytes{compressed} : Bytes{key}, one.digest, signature});
          items.push_back({prepared, one.digest, signature});
        }
        std::vector<Verdict> out(items.size());
        EXPECT_FALSE(V::verify_each(items, out, options));
        for (size_t i = 0; i < items.size(); ++i) {
          const bool valid = Form == EcdsaForm::fixed ? cases[i / 2].valid : cases[i / 2].named;
          const Verdict alone = V::verify(items[i].key, items[i].message, items[i].signature, options);
          ASSERT_TRUE(static_cast<bool>(alone) == valid && out[i] == alone)
              << "item " << i << ": " << alone.message();
        }
      });
}

TEST(TinyEcdsa, WithAZero) { expect_every_verdict<TinyKoblitz, EcdsaForm::fixed>(); }
TEST(TinyEcdsa, WithAMinusThree) { expect_every_verdict<TinyNist, EcdsaForm::fixed>(); }
TEST(TinyEcdsa, WithAnOrderAboveP) { expect_every_verdict<TinyWeierstrass, EcdsaForm::fixed>(); }
TEST(TinyEcdsa, WithV) { expect_every_verdict<TinyKoblitz, EcdsaForm::recoverable>(); }

TEST(TinyEcdsa, RecoveryGivesTheKeyJustWhenVNamesR) {
  using R = Recovery<TinyKoblitz>;
  for_each_key(TinyModel::of<TinyKoblitz>(), [](const R::Key& key, const std::vector<Case>& cases,
                                                const Options& options) {
    std::vector<R::Item> items(cases.size());
    for (size_t i = 0; i < cases.size(); ++i) items[i] = {cases[i].digest, cases[i].signature};
    std::vector<R::Key> keys(items.size());
    std::vector<Verdict> out(items.size());
    EXPECT_FALSE(R::recover_each(items, keys, out, options));
    for (size_t i = 0; i < items.size(); ++i) {
      R::Key alone{};
      const Verdict verdict = R::recover(items[i].digest, items[i].signature, alone, options);
      ASSERT_TRUE((alone == key) == cases[i].named && alone == keys[i] && verdict == out[i]) << "item " << i;
    }
  });
}

}  // namespace
}  // namespace halfscalar::test
