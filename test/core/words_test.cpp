// The four-word fields on the plain word routines and on this architecture's, against Boost.Multiprecision.
#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include <halfscalar/core/cpu.hpp>
#include <halfscalar/field/saturated/montgomery_shape.hpp>
#include <halfscalar/integer/formula.hpp>

#include "support/big_int.hpp"

namespace halfscalar::test {
namespace {

using Words = std::uint64_t[4];

/// The sum, difference, product, square of a, and 121666 a.
template <class S>
std::vector<BigInt> results(const BigInt& left, const BigInt& right) {
  const auto a = detail::cut_into_limbs<4>(to_fixed<4>(left), 64),
             b = detail::cut_into_limbs<4>(to_fixed<4>(right), 64);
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
template <class Plain, class Native>
void expect_same_and_right() {
  const bool runs_native = is_supported(Target::mulx) || is_supported(Target::umulh);
  const BigInt p = to_big(Plain::p), top = big_power_of_two(256), wrap = top % p;
  const BigInt unscale = Plain::montgomery ? big_inverse(wrap, p) : 1;
  std::vector<BigInt> values;
  for (const BigInt& centre :
       {BigInt{0}, wrap, big_power_of_two(64), big_power_of_two(128), p, BigInt{top - wrap}}) {
    for (const int offset : {-2, -1, 0, 1}) values.push_back(big_mod(centre + offset, top));
  }
  Random random(1);
  for (int i = 0; i < 40; ++i) values.push_back(to_big(biased_int<4>(random)));
  for (const BigInt& a : values) {
    for (const BigInt& b : values) {
      const std::vector<BigInt> plain = results<Plain>(a, b);
      const std::vector<BigInt> exact = {a + b, a - b, a * b * unscale, a * a * unscale, a * 121666};
      for (std::size_t i = 0; i < exact.size(); ++i)
        ASSERT_EQ(plain[i] % p, big_mod(exact[i], p)) << "result " << i << " of " << a << " and " << b;
      if (!runs_native) continue;
      ASSERT_EQ(results<Native>(a, b), plain) << a << " and " << b;
    }
  }
  if (!runs_native) GTEST_SKIP() << "Only the plain routines run on this CPU.";
}

template <auto P>
void expect_sparse() {
  expect_same_and_right<detail::SaturatedShape<P, detail::PlainWords>, detail::SaturatedShape<P>>();
}

TEST(WordRoutines, WithAShortWrap) { expect_sparse<"2^255 - 19"_int>(); }
TEST(WordRoutines, WithAWrapAbove32Bits) { expect_sparse<"2^256 - 2^32 - 977"_int>(); }

TEST(WordRoutines, InMontgomerysForm) {
  expect_same_and_right<detail::MontgomeryShape<detail::PlainMontgomeryWords>, detail::MontgomeryShape<>>();
}

}  // namespace
}  // namespace halfscalar::test
