// The laws of the concept Field, checked on every pair of some sample elements.
#pragma once

#include <vector>

#include <gtest/gtest.h>

#include <halfscalar/field/plain/field_concept.hpp>

namespace halfscalar::test {

template <Field F>
void expect_field_laws(const std::vector<typename F::Element>& samples) {
  using Element = typename F::Element;
  ASSERT_FALSE(samples.empty());
  EXPECT_TRUE(F::inverse(Element{}) == Element{});
  for (std::size_t i = 0; i < samples.size(); ++i) {
    SCOPED_TRACE(i);
    const Element &a = samples[i], &c = samples[(i + 1) % samples.size()];
    EXPECT_TRUE(F::add(a, F::negate(a)) == Element{});
    EXPECT_TRUE(F::multiply(a, F::one()) == a);
    EXPECT_TRUE(F::square(a) == F::multiply(a, a));
    EXPECT_TRUE(a == Element{} || F::multiply(a, F::inverse(a)) == F::one());
    EXPECT_TRUE(F::square_root(F::square(a)) == a || F::square_root(F::square(a)) == F::negate(a));
    const auto root = F::square_root(a);
    EXPECT_TRUE(!root || F::square(*root) == a);
    for (const Element& b : samples) {
      EXPECT_TRUE(F::subtract(F::add(a, b), b) == a);
      EXPECT_TRUE(F::multiply(F::multiply(a, b), c) == F::multiply(F::multiply(c, b), a));
      EXPECT_TRUE(F::multiply(F::add(a, b), c) == F::add(F::multiply(a, c), F::multiply(b, c)));
    }
  }
}

}  // namespace halfscalar::test
