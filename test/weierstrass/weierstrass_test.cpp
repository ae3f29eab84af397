// The fast Weierstrass formulas against the affine model, above all where the chord rule fails.
#include <cstdlib>
#include <map>
#include <vector>

#include <bip340/bip340.hpp>
#include <halfscalar/api/check_curve.hpp>

#include "support/curves.hpp"
#include "support/model_curve.hpp"
#include "support/pass_test.hpp"
#include "weierstrass/probe.hpp"

namespace halfscalar::test {
namespace {

using detail::has_lane, std::size_t;

/// A curve's points by their logarithms. The model computes each once, for all passes.
class Logarithms {
 public:
  explicit Logarithms(const TestedCurve& tested) : curve(tested.model()) {}

  static Logarithms& of(const TestedCurve& tested) {
    static std::map<const TestedCurve*, Logarithms> all;
    return all.try_emplace(&tested, tested).first->second;
  }

  const ModelPoint& at(const BigInt& logarithm) {
    const BigInt k = big_mod(logarithm, curve.order);
    const auto [place, is_new] = points_.try_emplace(k);
    if (is_new) {
      const BigInt opposite = curve.order - k;
      place->second = opposite < k ? curve.negate(at(opposite)) : curve.multiply(k, curve.base);
    }
    return place->second;
  }

  AnyPoint any(const BigInt& logarithm) {
    const ModelPoint& u = at(logarithm);
    return {to_fixed<7>(u.x), to_fixed<7>(u.y), u.neutral};
  }

  bool is_tiny() const { return curve.order < 256; }

  ModelCurve curve;

 private:
  std::map<BigInt, ModelPoint> points_;
};

ModelPoint to_model(const AnyPoint& u) {
  return u.neutral ? ModelPoint{} : ModelPoint{to_big(u.x), to_big(u.y), false};
}

class Weierstrass : public PassTest {
 protected:
  static bool is_slow() { return sanitized || is_emulated(GetParam()); }
};

/// Among the small logarithms, 2p and q are equal, opposite or neutral in every way, in both additions. The
/// cases move on one lane at a time, so each is in every lane.
TEST_P(Weierstrass, AddsEveryKindOfPairInEveryLane) {
  for (const TestedCurve& tested : tested_curves()) {
    Logarithms& points = Logarithms::of(tested);
    const int reach = points.is_tiny() && !is_slow() ? static_cast<int>(points.curve.order / 2) : 4;
    const int span = 2 * reach + 1;
    const auto p_of = [&](int i) { return i % span - reach; };
    const auto q_of = [&](int i) { return i / span % span - reach; };
    for (int first = 0; first < 2 * span * span && !HasFailure(); ++first) {
      ChordIo io{};
      for (int j = 0; j < 8; ++j) {
        const int i = first + j;
        const bool negative = (i + i / (span * span)) % 2 != 0 && (first % 3 != 0 || j % 2 == 0);
        io.p[j] = points.any(p_of(i)), io.q[j] = points.any(negative ? -q_of(i) : q_of(i));
        io.negative |= (negative ? 1U : 0U) << j;
      }
      of_this_pass(tested.add)(io);
      for (const ChordIo::Sums& sums : {io.wide, io.serial}) {
        for (size_t j = 0; j < sums.lanes; ++j) {
          const int p = p_of(first + static_cast<int>(j)), q = q_of(first + static_cast<int>(j));
          EXPECT_TRUE(to_model(sums.first[j]) == points.at(2 * p + q) &&
                      to_model(sums.second[j]) == points.at(4 * p + 3 * q) &&
                      has_lane(sums.neutral_firsts, j) == points.at(2 * p + q).neutral)
              << tested.name << ", p = " << p << " B, q = " << q << " B, lane " << j << " of " << sums.lanes;
        }
      }
    }
  }
}

struct ProductCase {
  BigInt s, h, key;
};

/// Every s and h under every key, or with a stride a sample of them.
std::vector<ProductCase> all_products(int order, int stride) {
  std::vector<ProductCase> cases;
  for (int i = 0; i < order * order * order; i += stride)
    cases.push_back({i / order / order, i / order % order, i % order});
  return cases;
}

/// With a key that is a small multiple of B, digits of s that match those of h steer the sum so far onto the
/// next addend or its opposite: at the end of the chain, at its start, or at every window on the way.
std::vector<ProductCase> steered_products(const BigInt& order) {
  const BigInt high = big_power_of_two(100), every_window = (big_power_of_two(120) - 1) / 1023;
  std::vector<ProductCase> cases = {{0, 0, 1},
                                    {0, 5, 0},
                                    {7, 5, 0},
                                    {order - 1, order - 1, 3},
                                    {order / 2, order / 2 + 1, 1},
                                    {order / 3, order / 7, 11}};
  for (const BigInt& h : {BigInt{1}, BigInt{16}, BigInt{3 * high}, every_window, BigInt{order / 5}}) {
    for (const int key : {1, -1, 2}) {
      for (const int low : {0, 9}) {
        cases.push_back({big_mod(h * key + low, order), h, key});
        cases.push_back({big_mod(-h * key + low, order), h, key});
      }
    }
  }
  return cases;
}

TEST_P(Weierstrass, MultipliesExactlyWhereverTheSumIsSteered) {
  const bool full = std::getenv("HALFSCALAR_FULL_SWEEPS") != nullptr;
  const bool exhaustive = full || (!sanitized && GetParam() == Pass::portable);
  for (const TestedCurve& tested : tested_curves()) {
    Logarithms& points = Logarithms::of(tested);
    const BigInt& order = points.curve.order;
    const std::vector<ProductCase> cases = points.is_tiny()
                                               ? all_products(static_cast<int>(order), exhaustive  ? 1
                                                                                       : is_slow() ? 401
                                                                                                   : 53)
                                               : steered_products(order);
    const size_t step = is_slow() && !full && !points.is_tiny() ? 7 : 1;
    for (size_t first = 0; first < cases.size() && !HasFailure(); first += step) {
      ProductIo io{};
      const size_t used = GetParam() == Pass::portable ? 1 : 8;
      for (size_t j = 0; j < used; ++j) {
        const auto& [s, h, key] = cases[(first + j) % cases.size()];
        io.s[j] = to_fixed<7>(s), io.h[j] = to_fixed<7>(h), io.key[j] = points.any(key);
      }
      of_this_pass(tested.multiply)(io);
      for (size_t j = 0; j < io.lanes; ++j) {
        const auto& [s, h, key] = cases[(first + j) % cases.size()];
        const ModelPoint& expected = points.at(s - h * key);
        EXPECT_TRUE(to_model(io.products[j]) == expected &&
                    (j > 0 || key == 0 || to_model(io.single) == expected))
            << tested.name << ", s = " << s << ", h = " << h << ", A = " << key << " B, lane " << j;
      }
    }
  }
}

/// On a tiny curve every h meets every r and every sum s B - h A, and the keys take turns unless the sweep is
/// full. Half of the r are on the twist, whose order is 29 or 3 * 17, so that tau R is often neutral.
TEST_P(Weierstrass, HalfSizeScalarsFindTheXOfTheSumAndNoOther) {
  const bool full = std::getenv("HALFSCALAR_FULL_SWEEPS") != nullptr;
  size_t tried = 0;
  for (const TestedCurve& tested : tested_curves()) {
    Logarithms& points = Logarithms::of(tested);
    const BigInt &order = points.curve.order, &p = points.curve.p;
    std::vector<ProductCase> cases;
    if (!points.is_tiny()) cases = steered_products(order);
    for (int i = 0; points.is_tiny() && i < order * order * (full ? order : 1); ++i)
      cases.push_back({i % order, i / order % order, full ? BigInt{i / order / order} : 1 + i % (order - 1)});
    for (size_t i = 0; i < cases.size() && !HasFailure(); i += sanitized ? 17 : 1) {
      const auto& [s, h, key] = cases[i];
      if (key == 0) continue;
      const auto has_x = [&, &one = cases[i]](const BigInt& r) {
        return of_this_pass(tested.has_x)(to_fixed<7>(one.s), to_fixed<7>(one.h), points.any(one.key),
                                          to_fixed<7>(r));
      };
      if (!has_x(0).has_value()) break;
      const ModelPoint& sum = points.at(s - h * key);
      for (int offset = 0; offset < (points.is_tiny() ? p : 3); ++offset, ++tried) {
        ASSERT_EQ(has_x((sum.x + offset) % p), offset == 0 && !sum.neutral)
            << tested.name << ", s = " << s << ", h = " << h << ", A = " << key << " B, r = x + " << offset;
      }
    }
  }
  if (tried == 0) GTEST_SKIP() << "The method needs eight lanes.";
}

HALFSCALAR_TEST_EACH_PASS(Weierstrass);

template <class Curve>
void expect_short_halves(const BigInt& k) {
  using Map = detail::Endomorphism<Curve>;
  using C = detail::CurveTraits<Curve>;
  const BigInt order = to_big(C::order);
  const auto halves = Map::split(to_fixed<C::scalar_limbs>(big_mod(k, order)));
  BigInt sum = 0;
  for (const auto& half : {halves.mapped, halves.plain}) {
    const BigInt size = to_big(half.magnitude);
    EXPECT_LE(size * size, order + (order >> 29)) << k;
    sum = sum * to_big(Map::lambda) + (half.negative ? -size : size);
  }
  EXPECT_EQ(big_mod(sum - k, order), 0) << k;
}

TEST(Endomorphism, SplitsEveryScalarInShortHalves) {
  for (int k = 0; k < TinyEndomorphism::order; ++k) expect_short_halves<TinyEndomorphism>(k);
  const BigInt order = to_big(Secp256k1::order), lambda = to_big(Secp256k1::Endomorphism::lambda);
  Random random(3);
  for (int i = 0; i < 256; ++i) {
    for (const BigInt& k :
         {big_power_of_two(i), BigInt{order - i}, BigInt{order / 2 + i}, BigInt{lambda * i},
          BigInt{(lambda + 1) * (order / 2) + i}, biased_big(random, 256), uniform_below(random, order)})
      expect_short_halves<Secp256k1>(k);
  }
}

/// The other cube root of unity: the compiler cannot tell.
struct MismatchedRoots : TinyEndomorphism {
  struct Endomorphism {
    static constexpr int beta = 5, lambda = 36;
  };
};

TEST(Endomorphism, IsCheckedAgainstTheBasePoint) {
  EXPECT_TRUE(check_curve<TinyEndomorphism>());
  EXPECT_FALSE(check_curve<MismatchedRoots>());
  EXPECT_STREQ(check_curve<MismatchedRoots>().message(),
               "The Endomorphism's beta does not belong with its lambda: square one of them.");
}

}  // namespace
}  // namespace halfscalar::test
