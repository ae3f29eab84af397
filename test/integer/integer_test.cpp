// FixedInt, division, residues and the GCD algorithms' helpers against Boost.Multiprecision.
#include <gtest/gtest.h>

#include <halfscalar/integer/in_place.hpp>
#include <halfscalar/integer/residue.hpp>

#include "support/euclid_inputs.hpp"

namespace halfscalar::test {
namespace {

constexpr int trials = 2000;

/// Collects comparisons modulo 2^bits, so that GoogleTest's machinery is compiled once.
struct Oracle {
  int bits;
  BigInt a, b;

  void expect(const char* what, const BigInt& found, const BigInt& expected) const {
    EXPECT_EQ(found, expected) << what << " on " << bits << " bits, a = " << a << ", b = " << b;
  }

  void expect_wrapped(const char* what, const BigInt& found, const BigInt& expected) const {
    expect(what, found, big_mod(expected, big_power_of_two(bits)));
  }

  void expect_true(const char* what, bool holds) const { expect(what, holds ? 1 : 0, 1); }
};

/// Calls check(oracle, a, b, random) on biased pairs, up to the first failure.
template <std::size_t A, std::size_t B = A, class Check>
void for_pairs(Check check) {
  Random random(A * 100 + B);
  for (int trial = 0; trial < trials && !testing::Test::HasFailure(); ++trial) {
    const FixedInt<A> a = biased_int<A>(random);
    const FixedInt<B> b = trial % 50 == 0 ? detail::resize<B>(a) : biased_int<B>(random);
    check(Oracle{64 * A, to_big(a), to_big(b)}, a, b, random);
  }
}

template <std::size_t N>
void check_arithmetic(const Oracle& o, const FixedInt<N>& a, const FixedInt<N>& b, Random& random) {
  const std::uint64_t word = biased_limb(random);
  FixedInt<N> sum = a, difference = a;
  o.expect("carry", detail::add_to(sum, b) ? 1 : 0, (o.a + o.b) >> o.bits);
  o.expect_true("borrow", detail::subtract_from(difference, b) == (o.a < o.b));
  o.expect_wrapped("+", to_big(a + b), o.a + o.b);
  o.expect_wrapped("-", to_big(a - b), o.a - o.b);
  o.expect_wrapped("*", to_big(a * b), o.a * o.b);
  o.expect("multiply_full", to_big(detail::multiply_full(a, b)), o.a * o.b);
  o.expect_wrapped("scaled", to_big(detail::scaled<N>(word, a)), o.a * word);
  o.expect("scaled wide", to_big(detail::scaled<N + 2>(word, a)), o.a * word);
  o.expect_true("order", (a == b) == (o.a == o.b) && (a < b) == (o.a < o.b) && (a > b) == (o.a > o.b));
  for (const bool negate : {false, true}) {
    o.expect_wrapped("negated_if", to_big(detail::negated_if(a, detail::mask_if(negate))),
                     negate ? -o.a : o.a);
    o.expect_wrapped("with_sign", to_big(detail::with_sign(a, detail::mask_if(negate))), negate ? -o.a : o.a);
  }
  o.expect("to_signed", to_big(detail::to_signed<N>(a)), o.a - (o.a >> (o.bits - 1) << o.bits));
  o.expect("to_twos_complement", to_big(detail::to_twos_complement<N>(detail::to_signed<N>(a))), o.a);
}

template <std::size_t N>
void check_bits(const Oracle& o, const FixedInt<N>& a, const FixedInt<N>& b, Random& random) {
  const int shift =
      static_cast<int>(random() % 3 == 0 ? 64 * (random() % (N + 2)) : random() % (64 * N + 70));
  o.expect(">>", to_big(a >> shift), o.a >> shift);
  o.expect_wrapped("<<", to_big(a << shift), o.a << shift);
  o.expect_wrapped("shifted_up", to_big(detail::shifted_up<N>(a, shift % 64)), o.a << shift % 64);
  o.expect("shifted_down", to_big(detail::shifted_down(detail::resize<N + 1>(a), shift % 64)),
           o.a >> shift % 64);
  o.expect("word_at", detail::word_at(a, shift), o.a >> shift & ~std::uint64_t{0});
  o.expect("bit_at", detail::bit_at(a, shift) ? 1 : 0, o.a >> shift & 1);
  o.expect_wrapped("power_of_two", to_big(detail::power_of_two<N>(shift)), big_power_of_two(shift));
  o.expect("bit_length", bit_length(a), big_length(o.a));
  o.expect("resize", to_big(detail::resize<N, 1>(a)), o.a >> 64);
  o.expect_true("is_zero", detail::is_zero(a) == (o.a == 0));
  if (o.a == 0) return;
  o.expect("trailing_zeros", detail::trailing_zeros(a), lsb(o.a));
  const detail::LeadingWords top = detail::leading_words<N>(a, b);
  const int length = big_length(o.a | o.b);
  o.expect_true("leading_words",
                top.shift == length - 64 && top.a == o.a << 64 >> length && top.b == o.b << 64 >> length);
}

template <std::size_t N>
void check_in_place(const Oracle& o, const FixedInt<N>& a, const FixedInt<N>& b, Random& random) {
  const int shift = static_cast<int>(random() % (64 * N));
  auto x = detail::resize<N + 1>(a);
  o.expect("length_within", detail::length_within<N>(x), big_length(o.a));
  o.expect_true("is_less", detail::is_less<N>(a, b) == (o.a < o.b));
  o.expect_wrapped("times_power_of_two", to_big(detail::times_power_of_two<N, true>(x, shift)), o.a << shift);
  x.limbs[N] = 1;
  detail::store_low_limbs(x, b);
  o.expect("store_low_limbs", to_big(x), big_power_of_two(64 * N) + o.b);
}

template <std::size_t A, std::size_t B>
void check_division(const Oracle& o, const FixedInt<A>& a, const FixedInt<B>& b, Random& random) {
  if (o.b == 0) return;
  // Next to a multiple, a digit's first estimate is most often too large.
  for (const FixedInt<A>& x : {a, to_fixed<A>(o.a - o.a % o.b - random() % 2)}) {
    const auto [quotient, remainder] = detail::divide(x, b);
    o.expect("quotient", to_big(quotient), to_big(x) / o.b);
    o.expect("remainder", to_big(remainder), to_big(x) % o.b);
  }
}

template <auto M, std::size_t N = M.limbs.size()>
void check_residues(const Oracle& o, const FixedInt<2 * N + 1>& wide, const FixedInt<N>& b, Random& random) {
  using Residues = detail::Residues<M>;
  const BigInt m = to_big(M), x = random() % 8 == 0 ? m - 1 : o.a % m, y = o.b % m;
  const FixedInt<N> fixed_x = to_fixed<N>(x), fixed_y = to_fixed<N>(y);
  o.expect("reduce", to_big(Residues::reduce(wide)), o.a % m);
  o.expect("reduce a multiple", to_big(Residues::reduce(to_fixed<2 * N + 1>(o.a - o.a % m))), 0);
  o.expect("reduce one word", to_big(Residues::reduce(detail::resize<1>(b))), b.limbs[0] % m);
  o.expect("reduced", to_big(detail::reduced<M>(b)), y);
  o.expect("add", to_big(Residues::add(fixed_x, fixed_y)), (x + y) % m);
  o.expect("subtract", to_big(Residues::subtract(fixed_x, fixed_y)), big_mod(x - y, m));
  o.expect("negate", to_big(Residues::negate(fixed_y)), big_mod(-y, m));
  o.expect("multiply", to_big(Residues::multiply(fixed_x, b)), x * y % m);
  const std::uint64_t exponent = random() % 40;
  o.expect("power", to_big(Residues::power(fixed_x, FixedInt<1>{{exponent}})), powm(x, exponent, m));
}

template <std::size_t... Widths>
void expect_widths() {
  ((for_pairs<Widths>(check_arithmetic<Widths>), for_pairs<Widths>(check_bits<Widths>),
    for_pairs<Widths>(check_in_place<Widths>)),
   ...);
}

template <auto... Moduli>
void expect_residues() {
  (for_pairs<2 * Moduli.limbs.size() + 1, Moduli.limbs.size()>(check_residues<Moduli>), ...);
}

TEST(FixedInt, AgreesWithBigIntegers) { expect_widths<1, 2, 3, 4, 7, 9>(); }

TEST(Divide, AgreesWithBigIntegers) {
  for_pairs<1, 1>(check_division<1, 1>);
  for_pairs<2, 4>(check_division<2, 4>);
  for_pairs<4, 1>(check_division<4, 1>);
  for_pairs<4, 4>(check_division<4, 4>);
  for_pairs<8, 3>(check_division<8, 3>);
  for_pairs<16, 7>(check_division<16, 7>);
}

TEST(Residues, AgreeWithBigIntegers) {
  expect_residues<word_modulus<2>, word_modulus<1021>, just_below<64, 1>, just_reaching<65, 0>,
                  just_reaching<129, 1>, FixedInt<3>{{1000003}}, order25519, order256k1, order448>();
}

/// By Euler's criterion.
int legendre(const BigInt& a, const BigInt& prime) {
  const BigInt power = powm(a, prime / 2, prime);
  return power > 1 ? -1 : static_cast<int>(power);
}

TEST(Jacobi, IsTheProductOfLegendreSymbols) {
  for (std::uint64_t n = 1; n < 120; n += 2) {
    for (std::uint64_t a = 0; a < 2 * n; ++a) {
      int expected = 1;
      for (std::uint64_t rest = n, factor = 3; rest > 1; factor += 2) {
        for (; rest % factor == 0; rest /= factor) expected *= legendre(a, factor);
      }
      ASSERT_EQ(detail::jacobi<1>({{a}}, {{n}}), expected) << a << " / " << n;
    }
  }
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const FixedInt<4> a = biased_int<4>(random);
    ASSERT_EQ(detail::jacobi(a, prime25519), legendre(to_big(a), to_big(prime25519))) << to_big(a);
  }
}

TEST(Literals, TakeTheFewestLimbs) {
  EXPECT_EQ(0_int, FixedInt<1>{});
  EXPECT_EQ(18446744073709551615_int, FixedInt<1>{{~0ULL}});
  EXPECT_EQ(18'446'744'073'709'551'616_int, (FixedInt<2>{{0, 1}}));
  EXPECT_EQ(0XaBcD'eF01'2345'6789_int, FixedInt<1>{{0xabcdef0123456789}});
  EXPECT_EQ(0x00000000000000007_int, (FixedInt<2>{{7, 0}}));
  EXPECT_EQ(to_big(order25519), big_power_of_two(252) + BigInt{"27742317777372353535851937790883648493"});
  EXPECT_EQ(7237005577332262213973186563042994240857116359379907606001950938285454250989_int, order25519);
}

TEST(Literals, OtherBasesAndFractionsAreNotWellFormed) {
  EXPECT_FALSE((detail::parse_literal<'0', '1', '7'>().well_formed));
  EXPECT_FALSE((detail::parse_literal<'0', 'b', '1'>().well_formed));
  EXPECT_FALSE((detail::parse_literal<'1', '.', '5'>().well_formed));
  EXPECT_FALSE((detail::parse_literal<'1', 'e', '5'>().well_formed));
}

template <std::size_t Size>
void expect_byte_orders() {
  Random random(Size);
  std::vector<std::uint8_t> bytes(Size);
  BigInt little = 0, big = 0;
  for (std::size_t i = 0; i < Size; ++i) {
    bytes[i] = static_cast<std::uint8_t>(random());
    little |= BigInt{bytes[i]} << 8 * i;
    big = big << 8 | bytes[i];
  }
  EXPECT_EQ(to_big(from_little_endian<Size>(bytes.data())), little);
  EXPECT_EQ(to_big(from_big_endian<Size>(bytes.data())), big);
}

TEST(FromBytes, BothOrdersAndPartialLimbs) {
  expect_byte_orders<1>();
  expect_byte_orders<8>();
  expect_byte_orders<15>();
  expect_byte_orders<32>();
  expect_byte_orders<57>();
}

}  // namespace
}  // namespace halfscalar::test
