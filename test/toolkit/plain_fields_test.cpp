// The models of Field that the library ships, against the laws and Euler's criterion.
#include <random>

#include <halfscalar/field/plain/binomial_field.hpp>
#include <halfscalar/field/plain/prime_field.hpp>
#include <halfscalar/integer/convert.hpp>

#include "support/field_laws.hpp"

namespace halfscalar::test {
namespace {

template <int P>
void check_whole_field() {
  using F = PrimeField<P>;
  std::vector<typename F::Element> all;
  int squares = 0;
  for (int x = 0; x < P; ++x) {
    all.push_back(F::from_integer(x));
    squares += F::square_root(all.back()) ? 1 : 0;
    EXPECT_TRUE(F::from_integer(x - 3 * P) == all.back());
  }
  EXPECT_EQ(squares, (P + 1) / 2);
  expect_field_laws<F>(all);
}

TEST(PrimeField, IsAFieldForEveryShapeOfSmallPrime) {
  check_whole_field<3>();
  check_whole_field<59>();
  check_whole_field<61>();
  check_whole_field<257>();
}

TEST(PrimeField, IsAFieldWithManyRootsOfUnity) {
  using F = PrimeField<0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001_int>;
  static_assert(F::multiply(F::from_integer(-2), F::from_integer(-3)) == F::from_integer(6_int));
  std::vector<F::Element> samples = {{}, F::one(), F::from_integer(-1), F::size >> 1};
  for (unsigned k = 1; k < 12; ++k)
    samples.push_back(field_power<F>(F::from_integer(5), FixedInt<1>{{200 * k + 1}}));
  expect_field_laws<F>(samples);
  for (const F::Element& x : samples) {
    EXPECT_EQ(F::square_root(x).has_value(), field_power<F>(x, F::size >> 1) != F::from_integer(-1));
  }
}

TEST(BinomialField, HasAsManySquaresAsItShould) {
  using F = detail::BinomialField<7, 3, 2>;
  std::vector<F::Element> some;
  int squares = 0;
  for (int i = 0; i < 343; ++i) {
    const auto x = F::add(F::monomial(i % 7, 0), F::add(F::monomial(i / 7 % 7, 1), F::monomial(i / 49, 2)));
    squares += F::square_root(x) ? 1 : 0;
    if (i % 5 == 0) some.push_back(x);
  }
  EXPECT_EQ(squares, 172);
  expect_field_laws<F>(some);
}

TEST(BinomialField, IsAFieldWithTheLargestColumns) {
  using F = detail::BinomialField<9767, 19, 2>;
  static_assert(F::multiply(F::monomial(3, 18), F::monomial(5, 2)) == F::monomial(30, 1));
  std::vector<F::Element> samples(12);
  std::minstd_rand random(1);
  for (std::size_t degree = 0; degree < 19; ++degree) {
    samples[1].of[degree] = 9766;
    for (std::size_t i = 2; i < samples.size(); ++i)
      samples[i].of[degree] = static_cast<short>(random() % 9767);
  }
  expect_field_laws<F>(samples);
  for (const F::Element& x : samples)
    EXPECT_EQ(F::square_root(x).has_value(), field_power<F>(x, F::size >> 1) != F::negate(F::one()));
}

}  // namespace
}  // namespace halfscalar::test
