// Halving in real and emulated lanes, and the span form of halve.
#include <gtest/gtest.h>

#include <algorithm>
#include <cfenv>

#include <halfscalar/api/halve_many.hpp>
#include <halfscalar/target/emulated_pass.hpp>

#include "contract.hpp"

namespace halfscalar::test {
namespace {

template <std::size_t L>
using Kernel = void (*)(const FixedInt<L>*, Fraction<L>*) noexcept;

/// Shuffles, so that hard values share a vector with easy ones.
template <std::size_t L>
void expect_kernel(Kernel<L> kernel, std::size_t lanes, const BigInt& m, bool odd_tau) {
  std::vector<BigInt> values = euclid_inputs(m, L, 100);
  while (values.size() % lanes != 0) values.emplace_back(1);
  std::shuffle(values.begin(), values.end(), Random(4));
  const int limit = odd_tau ? big_length(m) : (big_length(m) + 1) / 2 + 1;
  for (std::size_t first = 0; first < values.size() && !testing::Test::HasFailure(); first += lanes) {
    FixedInt<L> v[8];
    Fraction<L> out[8];
    for (std::size_t j = 0; j < lanes; ++j) v[j] = to_fixed<L>(values[first + j]);
    kernel(v, out);
    for (std::size_t j = 0; j < lanes; ++j) {
      expect_fraction(to_big(out[j]), values[first + j], m, limit, limit);
      EXPECT_TRUE(!odd_tau || big_inverse(to_big(out[j].tau), m) != 0) << values[first + j];
    }
  }
}

struct EmulatedLanes {
  static constexpr std::size_t lanes = 8;
  template <auto M, bool OddTau>
  static constexpr auto kernel = &detail::emulated::halve_lanes<M, OddTau>;

  static bool available() { return true; }
};

struct RealLanes {
  static constexpr std::size_t lanes = detail::lanes_of<detail::vector_target::Vector>;
  template <auto M, bool OddTau>
  static constexpr auto kernel = &detail::vector_target::halve_lanes<M, OddTau>;

  static bool available() { return is_supported(Target::avx512_ifma); }
};

template <class Lanes>
struct LaneHalving : testing::Test {
  void SetUp() override {
    if (!Lanes::available()) GTEST_SKIP() << "This CPU lacks AVX-512 IFMA.";
  }

  void TearDown() override { std::fesetround(FE_TONEAREST); }

  template <bool OddTau, auto... Moduli>
  static void expect_moduli() {
    (expect_kernel(Lanes::template kernel<Moduli, OddTau>, Lanes::lanes, to_big(Moduli), OddTau), ...);
  }
};

using LaneTypes = testing::Types<EmulatedLanes, RealLanes>;
TYPED_TEST_SUITE(LaneHalving, LaneTypes, );

TYPED_TEST(LaneHalving, AnyModulus) {
  TestFixture::template expect_moduli<false, word_modulus<2>, word_modulus<4095>, just_below<59, 55>,
                                      just_below<60, 93>, order25519, order256k1, order448,
                                      just_below<1024, 105>>();
}

TYPED_TEST(LaneHalving, OddTau) {
  TestFixture::template expect_moduli<true, word_modulus<8 * 7>, points25519>();
}

TYPED_TEST(LaneHalving, AnyRoundingMode) {
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    ASSERT_EQ(std::fesetround(mode), 0);
    TestFixture::template expect_moduli<false, order25519>();
  }
}

// The scalar code behind the lanes would hide a kernel that never finished a lane.
TEST(EmulatedLaneHalving, FinishesRandomValuesItself) {
  Random random(5);
  for (int trial = 0; trial < 200; ++trial) {
    FixedInt<4> v[8];
    for (FixedInt<4>& value : v) value = to_fixed<4>(uniform_below(random, to_big(order25519)));
    detail::emulated::LaneHalving<order25519, detail::emulated::Vector> groups[1];
    groups[0].load(v);
    groups[0].run(groups);
    detail::LaneRows<order25519> shorter, longer;
    groups[0].store(shorter, longer);
    for (std::size_t j = 0; j < 8; ++j) {
      expect_fraction(to_big(shorter.get(j)), to_big(v[j]), to_big(order25519), 127, 127);
    }
  }
}

TEST(HalveSpan, EverySizeOnEveryTarget) {
  Random random(6);
  for (const Target target : {Target::automatic, Target::portable, Target::mulx, Target::avx512_ifma}) {
    for (std::size_t size = 0; size <= 25; ++size) {
      std::vector<FixedInt<4>> values(size);
      for (FixedInt<4>& v : values) v = biased_int<4>(random);
      std::vector<Fraction<4>> out(size);
      ASSERT_EQ(halve<order25519>(values, out, target), is_supported(target));
      for (std::size_t i = 0; i < size && is_supported(target); ++i) {
        expect_fraction(to_big(out[i]), to_big(values[i]), to_big(order25519), 128, 128);
      }
    }
  }
}

TEST(HalveSpan, RefusesUnequalSizes) {
  const std::vector<FixedInt<4>> values(9);
  std::vector<Fraction<4>> out(8);
  EXPECT_FALSE(halve<order25519>(values, out));
  EXPECT_EQ(bit_length(out[0].tau.magnitude), 0);
}

}  // namespace
}  // namespace halfscalar::test
