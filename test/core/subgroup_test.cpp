// The quick subgroup test against multiplication by the order, on every point of a tiny curve of each kind.
// test/group has the large curves and the other back ends.
#include <gtest/gtest.h>

#include <halfscalar/target/general_passes.hpp>

#include "support/curves.hpp"
#include "support/model_curve.hpp"

namespace halfscalar::test {
namespace {

template <int P, int Order, int Cofactor, int A, int D, int X, int Y>
struct Tiny {
  using Model = TwistedEdwards;
  static constexpr int p = P, order = Order, cofactor = Cofactor, a = A, d = D, base_x = X, base_y = Y;
};

template <class Curve>
void expect_every_point(bool is_quick) {
  using G = detail::portable::BulkGroup<Curve>;
  EXPECT_EQ(detail::has_quick_subgroup_test<Curve>, is_quick);
  const ModelCurve curve = ModelCurve::of<Curve>();
  for (const ModelPoint& u : curve.all_points()) {
    const auto row = detail::affine_row(Point<Curve>{to_fixed<1>(u.x), to_fixed<1>(u.y), u.neutral});
    // The second is the same point with another Z.
    typename G::Point points[2] = {detail::portable::point_from_row<G>(row), G::identity()};
    detail::portable::add_point<G>(points[1], points[0]);
    EXPECT_EQ(detail::portable::lanes_with_torsion<G>(points),
              curve.multiply(curve.order, u).neutral ? 0U : 3U)
        << u << " modulo " << curve.p;
  }
}

TEST(Subgroup, CofactorFour) {
  expect_every_point<TinyCofactor4>(true);                  // p = 3 (mod 4)
  expect_every_point<Tiny<53, 17, 4, 4, 2, 48, 42>>(true);  // p = 5 (mod 8)
  expect_every_point<Tiny<73, 17, 4, 2, 13, 37, 4>>(true);  // p = 1 (mod 8)
}

TEST(Subgroup, CofactorEight) {
  expect_every_point<TinyCofactor8>(true);                    // p = 5 (mod 8)
  expect_every_point<Tiny<97, 13, 8, 2, 26, 30, 80>>(true);   // p = 1 (mod 8)
  expect_every_point<Tiny<103, 13, 8, 2, 24, 82, 9>>(false);  // p = 3 (mod 4)
}

}  // namespace
}  // namespace halfscalar::test
