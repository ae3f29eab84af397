// Options, observers and both rows, and the statistics of the paper's Table 3.
#include <gtest/gtest.h>

#include <halfscalar/halve/functions.hpp>
#include <halfscalar/invert/eea.hpp>

#include "contract.hpp"

namespace halfscalar::test {
namespace {

constexpr auto l = order25519;

/// A BigHalver from a function template of FixedInt<4>.
#define HALVER(...) [](const BigInt& value) { return to_big(__VA_ARGS__(to_fixed<4>(value))); }

const std::vector<BigInt>& inputs() {
  static const std::vector<BigInt> values = euclid_inputs(to_big(l), 4, 40);
  return values;
}

void expect_same(const BigHalver& a, const BigHalver& b) {
  for (const BigInt& v : inputs()) ASSERT_TRUE(a(v) == b(v)) << v;
}

TEST(HalvingOptions, AStopLengthTradesRhoForTau) {
  static constexpr HalvingOptions early{.stop_bits = 192}, late{.stop_bits = 64}, none{.stop_bits = 300};
  expect_halves("early", HALVER(heea_approx_q<l, early>), inputs(), to_big(l), 192, 61);
  expect_halves("late", HALVER(heea_approx_q<l, late>), inputs(), to_big(l), 64, 189);
  expect_halves("none", HALVER(heea_approx_q<l, none>), inputs(), to_big(l), 253, 1);
  expect_halves("Lehmer", HALVER(halve<l, late>), inputs(), to_big(l), 65, 190);
  expect_same(HALVER(heea_division<l, late>), HALVER(hsize_hgcd<l, HgcdVariant::difference, late>));
}

TEST(HalvingOptions, AMultiplierChangesTheModulus) {
  expect_same(HALVER(heea_approx_q<l, HalvingOptions{.multiplier = 8}>), HALVER(heea_approx_q<points25519>));
  static constexpr HalvingOptions wide{.multiplier = 1000};
  static_assert(std::is_same_v<decltype(heea_approx_q<l, wide>({})), Fraction<5>>);
  expect_halves("hEEA", HALVER(heea_approx_q<l, wide>), inputs(), 1000 * to_big(l), 131, 131);
  expect_halves("Lehmer", HALVER(halve<l, wide>), inputs(), 1000 * to_big(l), 132, 132);
}

TEST(HalvingOptions, ShrinkingChangesNoResult) {
  static constexpr HalvingOptions fixed{.shrink_limbs = false};
  expect_same(HALVER(heea_approx_q<l, fixed>), HALVER(heea_approx_q<l>));
  expect_same(HALVER(halve<l, fixed>), HALVER(halve<l>));
  expect_same(HALVER(reduce_basis<l, fixed>), HALVER(reduce_basis<l>));
  expect_same(HALVER(shortest_fraction<l, fixed>), HALVER(shortest_fraction<l>));
  expect_same(HALVER(heea_division<l, fixed>), HALVER(heea_division<l>));
}

TEST(HalvingOptions, AScheduleChangesNoResult) {
  static constexpr HalvingOptions once{.shrink_to = {3}}, skipping{.shrink_to = {9, 6, 2}};
  expect_same(HALVER(heea_approx_q<l, once>), HALVER(heea_approx_q<l>));
  expect_same(HALVER(reduce_basis<l, skipping>), HALVER(reduce_basis<l>));
  for (const BigInt& v : inputs()) {
    const Bezout<4> scheduled = eea_approx_q<l, skipping>(to_fixed<4>(v)),
                    usual = eea_approx_q<l>(to_fixed<4>(v));
    ASSERT_TRUE(to_big(scheduled.s) == to_big(usual.s) && to_big(scheduled.t) == to_big(usual.t)) << v;
  }
}

/// Loses a limb at each step, and notes the width that it was given.
struct WidthSpy {
  std::size_t limbs;
  std::string widths;

  [[nodiscard]] bool needs_limb(std::size_t i) const { return i + 1 == limbs; }
  template <std::size_t W>
  [[nodiscard]] bool done() const {
    return limbs == 0;
  }
  template <std::size_t W>
  void step() {
    widths += static_cast<char>('0' + W), --limbs;
  }
};

template <HalvingOptions Options>
std::string widths_under() {
  WidthSpy spy{7, {}};
  detail::run_shrinking<7, detail::HalvingProblem<order448, Options>::schedule(224)>(spy,
                                                                                     detail::NoObserver{});
  return spy.widths;
}

TEST(HalvingOptions, AScheduleSetsTheWidths) {
  EXPECT_EQ(widths_under<HalvingOptions{}>(), "7654444");
  EXPECT_EQ(widths_under<HalvingOptions{.shrink_limbs = false}>(), "7777777");
  static constexpr HalvingOptions listed{.shrink_to = {2, 64, 5}};
  EXPECT_EQ(widths_under<listed>(), "7755522");
}

TEST(Hgcd, EveryVariantEndsOnEuclidsRow) {
  expect_same(HALVER(hsize_hgcd<l, HgcdVariant::original>), HALVER(heea_division<l>));
  expect_same(HALVER(hsize_hgcd<l, HgcdVariant::lower_floor>), HALVER(heea_division<l>));
  expect_same(HALVER(hsize_hgcd<l>), HALVER(heea_division<l>));
}

TEST(Basis, BothRowsSpanTheLattice) {
  for (const BigInt& v : inputs()) {
    for (const Basis<4>& basis :
         {heea_approx_q_basis<points25519>(to_fixed<4>(v)), halve_basis<points25519>(to_fixed<4>(v))}) {
      expect_basis(to_big(basis.longer), to_big(basis.shorter), v, to_big(points25519));
    }
  }
}

struct Recorder {
  std::vector<Basis<4>> steps;

  void operator()(const Basis<4>& basis) { steps.push_back(basis); }
};

TEST(Observer, SeesABasisAfterEveryStepAndTheResultLast) {
  Random random(2);
  const auto v = to_fixed<4>(uniform_below(random, to_big(l)));
  Recorder recorders[6];
  const Fraction<4> results[] = {heea_approx_q<l>(v, recorders[0]),     halve<l>(v, recorders[1]),
                                 reduce_basis<l>(v, recorders[2]),      heea_division<l>(v, recorders[3]),
                                 shortest_fraction<l>(v, recorders[4]), hsize_hgcd<l>(v, recorders[5])};
  for (std::size_t i = 0; i < 6; ++i) {
    ASSERT_GE(recorders[i].steps.size(), 3U);
    for (const Basis<4>& basis : recorders[i].steps) {
      expect_basis(to_big(basis.longer), to_big(basis.shorter), to_big(v), to_big(l));
    }
    EXPECT_TRUE(to_big(recorders[i].steps.back().shorter) == to_big(results[i]));
  }
}

TEST(Observer, CountsStepsWithinTheirBounds) {
  Recorder slowest;
  (void)heea_approx_q<l>(0x0c9c0f84ca8fac8d9c11967a62de19d9cea477020401f7782925da3ea77b867a_int, slowest);
  EXPECT_EQ(slowest.steps.size(), 196U);
  for (const BigInt& v : inputs()) {
    Recorder heea, lehmer;
    (void)heea_approx_q<l>(to_fixed<4>(v), heea);
    (void)halve<l>(to_fixed<4>(v), lehmer);
    ASSERT_LE(heea.steps.size(), 2U * (253 - 127) - 1) << v;
    ASSERT_LE(lehmer.steps.size(), 12U) << v;
  }
}

TEST(Halving, WorksAtCompileTime) {
  constexpr auto v = 0x0b9e65c8be1152d51f94e2292baee17c6ac0392de85c726d07c598814b66e1aa_int;
  constexpr Fraction<4> heea = heea_approx_q<l>(v), lehmer = halve<l>(v), lattice = reduce_basis<l>(v),
                        hgcd = hsize_hgcd<l>(v);
  for (const Fraction<4>& f : {heea, lehmer, lattice, hgcd})
    expect_fraction(to_big(f), to_big(v), to_big(l), 127, 127);
}

struct StepCounter {
  int steps = 0;

  template <std::size_t L>
  void operator()(const Basis<L>&) {
    ++steps;
  }
};

/// The tolerances are about four standard errors of these means, plus the paper's own rounding.
template <auto M, class Halver>
void expect_means(Halver halver, double steps, double rho_bits, double tau_bits) {
  constexpr int count = 20000;
  Random random(3);
  const BigInt m = to_big(M);
  StepCounter counter;
  double rho_sum = 0, tau_sum = 0;
  for (int i = 0; i < count; ++i) {
    const auto f = halver(to_fixed<M.limbs.size()>(uniform_below(random, m)), counter);
    rho_sum += bit_length(f.rho.magnitude);
    tau_sum += bit_length(f.tau.magnitude);
  }
  EXPECT_NEAR(static_cast<double>(counter.steps) / count, steps, 0.35);
  EXPECT_NEAR(rho_sum / count, rho_bits, 0.06);
  EXPECT_NEAR(tau_sum / count, tau_bits, 0.06);
}

TEST(PaperTable3, HeeaApproxQ) {
  expect_means<l>([](auto v, auto& c) { return heea_approx_q<l>(v, c); }, 95.16, 125.85, 123.80);
  expect_means<order448>([](auto v, auto& c) { return heea_approx_q<order448>(v, c); }, 169.71, 221.85,
                         221.80);
}

TEST(PaperTable3, ReduceBasis) {
  // The paper's figures for Ed25519 come from a stop of 253 bits, not the 254 that it prints.
  expect_means<l>([](auto v, auto& c) { return reduce_basis<l, HalvingOptions{.stop_bits = 253}>(v, c); },
                  94.95, 125.37, 124.36);
  expect_means<l>([](auto v, auto& c) { return reduce_basis<l>(v, c); }, 94.56, 125.84, 123.83);
  expect_means<order448>([](auto v, auto& c) { return reduce_basis<order448>(v, c); }, 168.91, 222.37,
                         221.36);
}

}  // namespace
}  // namespace halfscalar::test
