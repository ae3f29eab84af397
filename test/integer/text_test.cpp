// Text, formulas, mixed widths, division and the modular product, against Boost.Multiprecision.
#include <gtest/gtest.h>

#include <sstream>

#include <halfscalar/halve/heea.hpp>
#include <halfscalar/integer/arithmetic.hpp>
#include <halfscalar/integer/formula.hpp>
#include <halfscalar/integer/text.hpp>

#include "support/euclid_inputs.hpp"

namespace halfscalar::test {
namespace {

using literals::operator""_int;

static_assert(std::is_same_v<decltype("2^256 - 2^32 - 977"_int), FixedInt<4>>);
static_assert(std::is_same_v<decltype("2^64"_int), FixedInt<2>> && "2^255 - 19"_int == prime25519);
static_assert("2^252+0x14def9dea2f79cd65812631a5cf5d3ed"_int == order25519 && " 1 - 2 + 2 ^ 0 "_int == 0_int);

constexpr bool is_refused(const char* text) {
  const auto formula = detail::FormulaReader(text).read();
  return !formula.well_formed || !formula.in_range;
}
static_assert(is_refused("") && is_refused("3^2") && is_refused("2^") && is_refused("2 * 3") &&
              is_refused("1 2") && is_refused("1 - 2") && is_refused("2^4097") && is_refused("0x") &&
              is_refused("2^2^2") && is_refused("12a") && is_refused("2^0x10000000000000001") &&
              !is_refused("2^4096"));

static_assert(std::is_convertible_v<FixedInt<1>, FixedInt<2>> &&
              !std::is_convertible_v<FixedInt<2>, FixedInt<1>>);
static_assert(heea_approx_q<order25519>(12345_int).rho.magnitude == 12345_int);
static_assert(5_int / 0_int == 0_int && 5_int % 0_int == 5_int && multiply_mod(2_int, 3_int, 0_int) == 6_int);

template <std::size_t A, std::size_t B>
bool arithmetic_is_right(const FixedInt<A>& a, const FixedInt<B>& b, const FixedInt<2>& m) {
  const BigInt x = to_big(a), y = to_big(b), n = to_big(m),
               wrap = big_power_of_two(64 * detail::max_of(A, B));
  return to_big(a + b) == (x + y) % wrap && to_big(a - b) == big_mod(x - y, wrap) &&
         to_big(a * b) == x * y % wrap && (a == b) == (x == y) && (a < b) == (x < y) &&
         (a >= b) == (x >= y) && (y == 0 || (to_big(a / b) == x / y && to_big(a % b) == x % y)) &&
         (n == 0 || (to_big(multiply_mod(a, b, m)) == x * y % n &&
                     to_big(multiply_mod(Signed<A>{a, true}, b, m)) == big_mod(-x * y, n)));
}

TEST(Arithmetic, MixesWidths) {
  Random random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    const auto a = biased_int<3>(random);
    const auto b = biased_int<2>(random), m = biased_int<2>(random);
    ASSERT_TRUE(arithmetic_is_right(a, b, m) && arithmetic_is_right(b, a, m)) << a << ' ' << b << ' ' << m;
  }
}

TEST(Text, GoesBothWays) {
  Random random(2);
  for (int trial = 0; trial < 500; ++trial) {
    const auto x = biased_int<3>(random);
    ASSERT_EQ(to_decimal(x), to_big(x).str());
    ASSERT_EQ(to_hex(x), "0x" + to_big(x).str(0, std::ios_base::hex));
    ASSERT_TRUE(from_decimal<3>(to_decimal(x)) == x && from_hex<3>(to_hex(x)) == x) << x;
  }
  std::ostringstream out;
  out << 0_int << ' ' << Signed<1>{255_int, true} << std::hex << ' ' << Signed<1>{255_int, true} << ' '
      << 0_int;
  EXPECT_EQ(out.str(), "0 -255 -0xff 0x0");
}

TEST(Text, ReadsNumbersAsTheyArePrintedAndNothingElse) {
  for (const char* text : {"ab01", "0XAB01\r\n", "  00:ab:\n    01", "0x00000000 00000000 0000Ab01"}) {
    EXPECT_TRUE(from_hex<1>(text) == 0xab01_int) << text;
  }
  EXPECT_TRUE(from_decimal<1>(" 018446744073709551615\n") == 0xffffffffffffffff_int);
  for (const char* text : {"", " ", "0x", ":", "-1", "1g", "10000000000000000", "0x0x1"}) {
    EXPECT_FALSE(from_hex<1>(text).has_value()) << text;
  }
  for (const char* text : {"", "\n", "0x1", "-1", "1 2", "1e3", "1.0", "18446744073709551616"}) {
    EXPECT_FALSE(from_decimal<1>(text).has_value()) << text;
  }
}

}  // namespace
}  // namespace halfscalar::test
