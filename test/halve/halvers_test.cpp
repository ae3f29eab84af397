// Every halver on moduli of many lengths, prime or not.
#include <gtest/gtest.h>

#include <halfscalar/halve/functions.hpp>

#include "contract.hpp"

namespace halfscalar::test {
namespace {

template <auto... Moduli>
void expect_halvers() {
  (expect_all_halve(to_big(Moduli), Moduli.limbs.size(),
                    {erased(LehmerHalver::halve<Moduli>), erased(HeeaHalver::halve<Moduli>),
                     erased(ReduceBasisHalver::halve<Moduli>), erased(LagrangeHalver::halve<Moduli>),
                     erased(EuclidHalver::halve<Moduli>), erased(HgcdHalver::halve<Moduli>)}),
   ...);
}

template <auto... Moduli>
void expect_odd_halvers() {
  (expect_all_halve_odd(
       to_big(Moduli), Moduli.limbs.size(),
       {erased(LehmerHalver::halve_odd<Moduli>), erased(HeeaHalver::halve_odd<Moduli>),
        erased(ReduceBasisHalver::halve_odd<Moduli>), erased(LagrangeHalver::halve_odd<Moduli>),
        erased(EuclidHalver::halve_odd<Moduli>), erased(HgcdHalver::halve_odd<Moduli>)}),
   ...);
}

template <std::uint64_t... Values>
void expect_word_halvers() {
  expect_halvers<word_modulus<Values>...>();
}

TEST(Halvers, EveryValueOfSmallModuli) {
  expect_word_halvers<2, 3, 4, 5, 7, 8, 15, 16, 17, 63, 210, 255, 256, 257, 1021, 2310, 4095>();
}

TEST(Halvers, OneLimb) { expect_halvers<just_below<35, 31>, just_below<63, 25>, just_below<64, 1>>(); }

TEST(Halvers, TwoLimbs) { expect_halvers<just_reaching<65, 0>, just_below<127, 1>, just_below<128, 159>>(); }

TEST(Halvers, ThreeLimbs) {
  expect_halvers<just_reaching<129, 51>, just_below<191, 2>, just_below<192, 237>>();
}

TEST(Halvers, FourLimbs) {
  expect_halvers<just_reaching<193, 1>, order25519, just_below<254, 1>, prime25519, order256k1>();
}

TEST(Halvers, FiveAndSixLimbs) {
  expect_halvers<just_reaching<257, 297>, just_below<320, 197>, just_below<383, 31>>();
}

TEST(Halvers, SevenToNineLimbs) { expect_halvers<order448, just_below<512, 569>, just_reaching<513, 0>>(); }

TEST(Halvers, SixteenLimbs) { expect_halvers<just_below<1024, 105>>(); }

TEST(Halvers, ModulusWithSpareLimbs) { expect_halvers<FixedInt<3>{{1000003}}>(); }

TEST(Halvers, OddTau) {
  expect_odd_halvers<word_modulus<4 * 3>, word_modulus<8 * 7>, word_modulus<8 * 199>, points25519>();
}

/// The verifier's main loop is as long as the longer of the two.
int count_longer_than(int bits, const BigHalver& halver, const BigInt& m) {
  Random random(1);
  int count = 0;
  for (int i = 0; i < 4000; ++i) {
    const BigFraction f = halver(uniform_below(random, m));
    count += big_length(f.rho) > bits || big_length(f.tau) > bits ? 1 : 0;
  }
  return count;
}

TEST(Halvers, TypicalResultsHaveHalfTheLength) {
  EXPECT_EQ(count_longer_than(127, erased(LehmerHalver::halve<order25519>), to_big(order25519)), 0);
  EXPECT_EQ(count_longer_than(128, erased(LehmerHalver::halve<order256k1>), to_big(order256k1)), 0);
  EXPECT_EQ(count_longer_than(223, erased(LehmerHalver::halve<order448>), to_big(order448)), 0);
  // For a tenth of all values, no fraction with an odd tau has 128 bits.
  EXPECT_LT(count_longer_than(128, erased(LehmerHalver::halve_odd<points25519>), to_big(points25519)), 480);
  EXPECT_LT(count_longer_than(131, erased(LehmerHalver::halve_odd<points25519>), to_big(points25519)), 20);
}

}  // namespace
}  // namespace halfscalar::test
