// Every inversion against Euclid's algorithm over big integers.
#include <gtest/gtest.h>

#include <functional>

#include <halfscalar/invert/binary_gcd.hpp>
#include <halfscalar/invert/eea.hpp>
#include <halfscalar/invert/fermat.hpp>
#include <halfscalar/invert/inverse_many.hpp>
#include <halfscalar/invert/safegcd.hpp>

#include "support/euclid_inputs.hpp"

namespace halfscalar::test {
namespace {

/// Gives -1 for no inverse.
using BigInverter = std::function<BigInt(const BigInt&)>;

template <std::size_t N>
BigInt to_big(const std::optional<FixedInt<N>>& x) {
  return x ? test::to_big(*x) : -1;
}
using test::to_big;

template <std::size_t N>
BigInverter erased(std::optional<FixedInt<N>> (*inverter)(const FixedInt<N>&) noexcept) {
  return [inverter](const BigInt& v) { return to_big(inverter(to_fixed<N>(v))); };
}

void expect_inverses(const BigInt& m, std::size_t limbs, const std::vector<BigInverter>& inverters) {
  for (const BigInt& v : euclid_inputs(m, limbs, limbs > 9 ? 10 : 60)) {
    const BigInt expected = big_inverse(v, m);
    for (std::size_t i = 0; i < inverters.size(); ++i) {
      ASSERT_EQ(inverters[i](v), expected == 0 ? -1 : expected)
          << "m = " << m << ", v = " << v << ", method " << i;
    }
  }
}

template <auto M>
void expect_modulus() {
  std::vector<BigInverter> inverters{erased<M.limbs.size()>(inverse<M>), erased(inverse_by_eea<M>)};
  if constexpr (detail::is_odd(M)) {
    inverters.insert(inverters.end(), {erased(inverse_by_binary_gcd<M>), erased(inverse_by_safegcd<M>)});
  }
  expect_inverses(to_big(M), M.limbs.size(), inverters);
}

template <auto... Moduli>
void expect_moduli() {
  (expect_modulus<Moduli>(), ...);
}

template <std::uint64_t... Values>
void expect_word_moduli() {
  expect_moduli<word_modulus<Values>...>();
}

TEST(Inverse, EveryValueOfSmallModuli) {
  expect_word_moduli<2, 3, 4, 5, 7, 9, 15, 16, 17, 210, 255, 257, 1021, 2310, 4095>();
}

TEST(Inverse, OneAndTwoLimbs) {
  expect_moduli<just_below<63, 25>, just_below<64, 1>, just_below<64, 2>, just_reaching<65, 1>,
                just_below<127, 1>, just_below<128, 1>, just_reaching<129, 0>>();
}

TEST(Inverse, ThreeAndFourLimbs) {
  expect_moduli<just_below<192, 1>, just_reaching<193, 1>, order25519, prime25519, points25519, order256k1>();
}

TEST(Inverse, FiveToNineLimbs) {
  expect_moduli<just_reaching<257, 1>, just_below<384, 1>, order448, just_below<512, 569>,
                just_below<521, 1>>();
}

TEST(Inverse, SixteenLimbs) { expect_moduli<just_below<1024, 1>>(); }

TEST(Inverse, ModulusWithSpareLimbs) { expect_moduli<FixedInt<3>{{1000003}}, FixedInt<2>{{1000000}}>(); }

// The binary GCD's rounds stop where the top or the bottom words of its two numbers agree.
TEST(Inverse, ValuesThatShareBitsWithAMultipleOfTheModulus) {
  const BigInt m = to_big(prime25519);
  Random random(1);
  for (int i = 0; i < 5000; ++i) {
    const int start = static_cast<int>(random() % 250), length = 1 + static_cast<int>(random() % 200);
    const BigInt near = m / (1 + 2 * (random() % 8)) ^ uniform_below(random, big_power_of_two(length))
                                                           << start;
    const BigInt v = 1 + near % (m - 1);
    ASSERT_EQ(to_big(inverse<prime25519>(to_fixed<4>(v))) * v % m, 1) << v;
  }
}

TEST(Inverse, WorksAtCompileTime) {
  constexpr auto half = inverse<prime25519>({{2}});
  EXPECT_EQ(to_big(half), to_big(prime25519) / 2 + 1);
}

template <auto... Primes>
void expect_fermat() {
  (expect_inverses(to_big(Primes), Primes.limbs.size(), {erased(inverse_by_fermat<Primes>)}), ...);
}

TEST(Fermat, InvertsModuloPrimes) {
  expect_fermat<word_modulus<2>, word_modulus<3>, word_modulus<1021>, just_below<64, 59>, prime25519>();
}

TEST(Fermat, IsRightOrEmptyModuloAComposite) {
  for (std::uint64_t v = 0; v < 91; ++v) {
    const BigInt found = to_big(inverse_by_fermat<word_modulus<91>>({{v}}));
    EXPECT_EQ(found, powm(BigInt{v}, 90, 91) == 1 ? big_inverse(v, 91) : -1);
  }
}

template <auto M>
void expect_bezout() {
  const BigInt m = to_big(M);
  for (const BigInt& v : euclid_inputs(m, M.limbs.size(), 40)) {
    const auto [r, s, t] = eea_approx_q<M>(to_fixed<M.limbs.size()>(v));
    ASSERT_EQ(to_big(r), gcd(m, v)) << v;
    ASSERT_EQ(to_big(r), to_big(s) * m + to_big(t) * v) << v;
    ASSERT_FALSE((s.negative && to_big(s) == 0) || (t.negative && to_big(t) == 0)) << v;
  }
}

TEST(EeaApproxQ, GivesBezoutsIdentity) {
  expect_bezout<word_modulus<2>>();
  expect_bezout<word_modulus<2310>>();
  expect_bezout<just_below<128, 1>>();
  expect_bezout<points25519>();
}

template <auto M>
void expect_span_form() {
  using Int = std::remove_const_t<decltype(M)>;
  Random random(2);
  for (const std::size_t size : {0U, 1U, 2U, 127U, 128U, 129U, 300U}) {
    std::vector<Int> values(size);
    for (Int& v : values) v = biased_int<M.limbs.size()>(random);
    for (std::size_t i = 1; i < size; i += 63) values[i] = i % 2 == 0 ? M : Int{};
    std::vector<std::optional<Int>> out(size, M);
    ASSERT_TRUE(inverse<M>(values, out));
    for (std::size_t i = 0; i < size; ++i) ASSERT_EQ(to_big(out[i]), to_big(inverse<M>(values[i])));
  }
}

TEST(InverseSpan, AgreesWithSingleInversesAroundValuesThatHaveNone) {
  expect_span_form<prime25519>();
  expect_span_form<points25519>();
  expect_span_form<word_modulus<257 * 263>>();
}

TEST(InverseSpan, RefusesUnequalSizes) {
  const std::vector<FixedInt<4>> values(2, {{1}});
  std::vector<std::optional<FixedInt<4>>> out(1);
  EXPECT_FALSE(inverse<prime25519>(values, out));
  EXPECT_FALSE(out[0]);
}

}  // namespace
}  // namespace halfscalar::test
