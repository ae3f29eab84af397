// The four-word field on the plain word routines and on this architecture's, against Boost.Multiprecision.
#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include <halfscalar/core/cpu.hpp>
#include <halfscalar/field/saturated/plain_words.hpp>
#include <halfscalar/field/saturated/shape.hpp>
#include <halfscalar/integer/formula.hpp>

#include "support/big_int.hpp"

namespace halfscalar::test {
namespace {

using Words = std::uint64_t[4];

/// The sum, difference, product, square of a, and 121666 a.
template <auto P, class Routines>
std::vector<BigInt> results(const BigInt& left, const BigInt& right) {
  using S = detail::SaturatedShape<P, Routines>;
  const auto a = S::represent(to_fixed<4>(left)), b = S::represent(to_fixed<4>(right));
  Words out[5];
  S::add(out[0], a.limb, b.limb);
  S::subtract(out[1], a.limb, b.limb);
  S::template multiply<false>(out[2], a.limb, b.limb);
  S::template multiply<true>(out[3], a.limb, a.limb);
  S::scale(out[4], a.limb, 121666);
  std::vector<BigInt> all;
  for (const Words& z : out) all.push_back(to_big(FixedInt<4>{{z[0], z[1], z[2], z[3]}}));
  return all;
}

/// Numbers next to 0, p and 2^256 make every carry ripple to the top, and come back in more than once.
template <auto P>
void expect_same_and_right() {
  const BigInt p = to_big(P), top = big_power_of_two(256), wrap = top % p;
  std::vector<BigInt> values;
  for (const BigInt& centre :
       {BigInt{0}, wrap, big_power_of_two(64), big_power_of_two(128), p, BigInt{top - wrap}}) {
    for (const int offset : {-2, -1, 0, 1}) values.push_back(big_mod(centre + offset, top));
  }
  Random random(1);
  for (int i = 0; i < 40; ++i) values.push_back(to_big(biased_int<4>(random)));
  for (const BigInt& a : values) {
    for (const BigInt& b : values) {
      const std::vector<BigInt> plain = results<P, detail::PlainWords>(a, b);
      const std::vector<BigInt> exact = {a + b, a - b, a * b, a * a, a * 121666};
      for (std::size_t i = 0; i < exact.size(); ++i)
        ASSERT_EQ(plain[i] % p, big_mod(exact[i], p)) << "result " << i << " of " << a << " and " << b;
      if (!is_supported(Target::mulx)) continue;
      ASSERT_EQ((results<P, detail::NativeWords>(a, b)), plain) << a << " and " << b;
    }
  }
  if (!is_supported(Target::mulx)) GTEST_SKIP() << "Only the plain routines run on this CPU.";
}

TEST(WordRoutines, WithAShortWrap) { expect_same_and_right<"2^255 - 19"_int>(); }
TEST(WordRoutines, WithAWrapAbove32Bits) { expect_same_and_right<"2^256 - 2^32 - 977"_int>(); }

}  // namespace
}  // namespace halfscalar::test
