// Halving in real and emulated lanes, and the span form of halve.
#define HALFSCALAR_ADD_EMULATED_PASSES

#include <gtest/gtest.h>

#include <algorithm>
#include <cfenv>

#include <halfscalar/api/halve_many.hpp>

#include "contract.hpp"
#include "support/targets.hpp"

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

/// The lanes of one back end, which needs that target of the CPU.
#define HALFSCALAR_TEST_LANES(Name, back_end, target)                     \
  struct Name {                                                           \
    static constexpr std::size_t lanes = detail::back_end::vector_lanes;  \
    template <auto M, bool OddTau, std::size_t L = M.limbs.size()>        \
    static void kernel(const FixedInt<L>* v, Fraction<L>* out) noexcept { \
      [[maybe_unused]] const detail::back_end::Scope scope;               \
      detail::back_end::halve_lanes<M, OddTau>(v, out);                   \
    }                                                                     \
    static bool available() { return is_supported(target); }              \
  }

HALFSCALAR_TEST_LANES(Emulated4, emulated4, Target::portable);
HALFSCALAR_TEST_LANES(Emulated8, emulated8, Target::portable);
#if HALFSCALAR_HAS_NEON
HALFSCALAR_TEST_LANES(Neon, neon, Target::neon);
#else
HALFSCALAR_TEST_LANES(Neon, portable, Target::neon);
#endif
#if HALFSCALAR_HAS_AVX2
HALFSCALAR_TEST_LANES(Avx2, avx2, Target::avx2);
#else
HALFSCALAR_TEST_LANES(Avx2, portable, Target::avx2);
#endif
#if HALFSCALAR_HAS_AVX512_FMA
HALFSCALAR_TEST_LANES(Fma512, avx512_fma, Target::avx512_fma);
#else
HALFSCALAR_TEST_LANES(Fma512, portable, Target::avx512_fma);
#endif
#if HALFSCALAR_HAS_AVX512_IFMA
HALFSCALAR_TEST_LANES(Avx512, avx512_ifma, Target::avx512_ifma);
#else
HALFSCALAR_TEST_LANES(Avx512, portable, Target::avx512_ifma);
#endif

template <class Lanes>
struct LaneHalving : testing::Test {
  void SetUp() override {
    if (!Lanes::available()) GTEST_SKIP() << "This CPU or build lacks the target.";
  }

  void TearDown() override { std::fesetround(FE_TONEAREST); }

  template <bool OddTau, auto... Moduli>
  static void expect_moduli() {
    (expect_kernel(&Lanes::template kernel<Moduli, OddTau>, Lanes::lanes, to_big(Moduli), OddTau), ...);
  }
};

using LaneTypes = testing::Types<Emulated4, Emulated8, Avx2, Fma512, Avx512, Neon>;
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
    detail::emulated8::LaneHalving<order25519, detail::emulated8::Vector> groups[1];
    groups[0].load(v);
    groups[0].run(groups);
    detail::LaneRows<order25519, 8> shorter, longer;
    groups[0].store(shorter, longer);
    for (std::size_t j = 0; j < 8; ++j) {
      expect_fraction(to_big(shorter.get(j)), to_big(v[j]), to_big(order25519), 127, 127);
    }
  }
}

TEST(HalveSpan, EverySizeOnEveryTarget) {
  Random random(6);
  for (const Target target : all_targets()) {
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
