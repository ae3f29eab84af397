// Moduli that are known only at run time, of every length that their limbs hold.
#include <gtest/gtest.h>

#include <halfscalar/api/modulus.hpp>

#include "contract.hpp"

namespace halfscalar::test {
namespace {

constexpr std::size_t limbs = 3;
using Int = FixedInt<limbs>;

static_assert(!Modulus<2>::from(0_int) && !Modulus<2>::from(1_int) && Modulus<2>::from(2_int));
static_assert(inverse(*Modulus<2>::from(7_int), 3_int) == FixedInt<2>{{5}});

std::vector<BigInt> moduli() {
  std::vector<BigInt> all{2, 3, 4, 15, 210, 257};
  for (const int bits : {35, 64, 65, 128, 129, 191, 192}) {
    all.push_back(bits % 64 == 1 ? big_power_of_two(bits - 1) : big_power_of_two(bits) - 1);
  }
  return all;
}

#define HALVER(name) [&](const BigInt& v) { return to_big(name(m, to_fixed<limbs>(v))); }

TEST(Modulus, EveryHalverKeepsItsContract) {
  for (const BigInt& value : moduli()) {
    const auto m = Modulus<limbs>::from(to_fixed<limbs>(value)).value();
    expect_all_halve(value, limbs,
                     {HALVER(halve), HALVER(heea_approx_q), HALVER(reduce_basis), HALVER(shortest_fraction),
                      HALVER(heea_division), HALVER(hsize_hgcd)});
  }
}

TEST(Modulus, Inverts) {
  for (const BigInt& value : moduli()) {
    const auto m = Modulus<limbs>::from(to_fixed<limbs>(value)).value();
    for (const BigInt& v : euclid_inputs(value, limbs, 5)) {
      const BigInt expected = big_inverse(v, value);
      for (const auto& found : {inverse(m, to_fixed<limbs>(v)), inverse_by_eea(m, to_fixed<limbs>(v))}) {
        ASSERT_EQ(found.has_value(), expected != 0) << v << " modulo " << value;
        ASSERT_EQ(to_big(found.value_or(Int{})), expected) << v << " modulo " << value;
      }
      const auto [r, s, t] = eea_approx_q(m, to_fixed<limbs>(v));
      ASSERT_TRUE(to_big(r) == gcd(v, value) && to_big(r) == to_big(s) * value + to_big(t) * v) << v;
    }
  }
}

TEST(Modulus, GivesWhatAConstantGivesUnderTheSameOptions) {
  static constexpr auto constant = just_below<150, 3>;
  static constexpr HalvingOptions options{.stop_bits = 40, .shrink_to = {1}};
  const auto m = Modulus<limbs>::from(constant).value();
  for (const BigInt& big : euclid_inputs(to_big(constant), limbs, 20)) {
    const Int v = to_fixed<limbs>(big);
    int steps = 0;
    const Fraction<limbs> found = heea_approx_q<options>(m, v, [&](const Basis<limbs>&) { ++steps; });
    ASSERT_TRUE(to_big(found) == to_big(heea_approx_q<constant, options>(v, [&](auto&&) { --steps; })))
        << big;
    ASSERT_EQ(steps, 0) << big;
    ASSERT_TRUE(to_big(halve<options>(m, v)) == to_big(halve<constant, options>(v))) << big;
    ASSERT_TRUE(to_big(reduce_basis<options>(m, v)) == to_big(reduce_basis<constant, options>(v))) << big;
  }
}

}  // namespace
}  // namespace halfscalar::test
