// Curve9767 against the verdicts of Pornin's code, and check_curve on fields of the caller's own.
#include <optional>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

#include <curve9767/curve9767.hpp>
#include <halfscalar/halfscalar.hpp>

#include "toolkit/recorded.hpp"

namespace halfscalar::test {
namespace {

TEST(Curve9767, AgreesWithItsReference) {
  Subject subject = subject_of<Curve9767>();
  subject.targets = {Target::automatic};  // They all run the same code.
  expect_verdicts(subject, edge_rows("curve9767"), 2);
}

TEST(Curve9767, SumsPoints) {
  using P = Points<Weierstrass9767>;
  const std::vector<Term<Weierstrass9767>> terms = {
      {P::base, {{5}}}, {P::neutral, {{7}}}, {P::add(P::base, P::base), {{3}}}};
  EXPECT_TRUE(P::equal(multiscalar<Weierstrass9767>(terms).point, P::multiply(P::base, 11_int)));
  EXPECT_TRUE(P::multiply(P::base, Weierstrass9767::order).neutral);
}

bool mentions(const CurveCheck& check, std::string_view words) {
  return std::string_view{check.message()}.find(words) != std::string_view::npos;
}

TEST(CheckCurve, SaysWhatItCouldNotCheck) {
  const CurveCheck check = check_curve<Weierstrass9767>();
  EXPECT_TRUE(check);
  EXPECT_FALSE(check.is_complete());
  EXPECT_TRUE(mentions(check, "Not checked: that the Field obeys"));
  EXPECT_FALSE(mentions(check, "number of points"));
}

/// A field with no `size`, whose square roots may be wrong.
template <bool Sound>
struct Modulo29 : PrimeField<29> {
  static void size();
  static constexpr std::optional<Element> square_root(const Element& x) noexcept {
    return Sound ? PrimeField::square_root(x) : x;
  }
};

template <class F>
struct Toy {
  using Model = ShortWeierstrass;
  using Field = F;
  static constexpr int order = 31, a = 10, b = 5, base_x = 1, base_y = 4;
};

TEST(CheckCurve, SamplesAField) {
  EXPECT_TRUE(check_curve<Toy<PrimeField<29>>>().is_complete());
  const CurveCheck sound = check_curve<Toy<Modulo29<true>>>(), broken = check_curve<Toy<Modulo29<false>>>();
  EXPECT_TRUE(sound);
  EXPECT_TRUE(mentions(sound, "the number of points"));
  EXPECT_FALSE(broken);
  EXPECT_TRUE(mentions(broken, "square_root is wrong"));
}

}  // namespace
}  // namespace halfscalar::test
