// Points: plain arithmetic on a curve, for a challenge or an encoding of the caller's own.
#pragma once

#include <halfscalar/group/group.kernel.hpp>
#include <halfscalar/group/own_coordinates.hpp>
#include <halfscalar/group/weierstrass.kernel.hpp>

namespace HALFSCALAR_DETAIL {

/// x^2 from y on an Edwards curve, and y^2 from x on a Weierstrass curve.
template <class C>
constexpr typename C::Coordinate square_of_other(const typename C::Coordinate& given) noexcept {
  using F = typename C::Coordinates;
  const auto square = F::square(given);
  if constexpr (C::edwards) {
    return F::multiply(F::subtract(square, C::one),
                       F::inverse(F::subtract(F::multiply(C::d_or_b, square), C::a)));
  } else {
    return F::add(F::multiply(F::add(square, C::a), given), C::d_or_b);
  }
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// Everything is affine, portable and in variable time. Each result costs an inversion.
/// A point that is passed in must be on the curve, except to `contains`.
template <class Curve>
class Points {
  using C = detail::CheckedCurve<Curve>;
  using G = detail::portable::BulkGroup<Curve>;

 public:
  /// The Field of the coordinates.
  using Field = typename C::Coordinates;

  static constexpr Point<Curve> base = detail::base_point<Curve>, neutral = detail::neutral_point<Curve>;

  static constexpr bool contains(const Point<Curve>& p) noexcept {
    return p.neutral || C::contains(p.x, p.y);
  }

  static constexpr bool equal(const Point<Curve>& p, const Point<Curve>& q) noexcept {
    return is_neutral(p) || is_neutral(q) ? is_neutral(p) == is_neutral(q) : p.x == q.x && p.y == q.y;
  }

  static constexpr Point<Curve> negate(const Point<Curve>& p) noexcept {
    if (is_neutral(p)) return neutral;
    return {C::edwards ? Field::negate(p.x) : p.x, C::edwards ? p.y : Field::negate(p.y), false};
  }

  static Point<Curve> add(const Point<Curve>& p, const Point<Curve>& q) noexcept {
    typename G::Point sum = lift(p);
    detail::portable::add_point<G>(sum, lift(q));
    return detail::portable::to_affine<Curve>(sum);
  }

  /// k is not reduced, so a small-order part of p counts.
  template <std::size_t N>
  static Point<Curve> multiply(const Point<Curve>& p, const FixedInt<N>& k) noexcept {
    typename G::Point product = lift(p);
    detail::portable::multiply_point<G>(product, k);
    return detail::portable::to_affine<Curve>(product);
  }

  /// Either of the Edwards points with this y, or of the Weierstrass points with this x, if there are any.
  static constexpr std::optional<Point<Curve>> recover(const typename Field::Element& given) noexcept {
    const auto other = Field::square_root(detail::square_of_other<C>(given));
    if (!other) return detail::value_if(false, neutral);
    const Point<Curve> p = {C::edwards ? *other : given, C::edwards ? given : *other, false};
    return detail::value_if(contains(p), is_neutral(p) ? neutral : p);
  }

 private:
  static constexpr bool is_neutral(const Point<Curve>& p) noexcept {
    return p.neutral || (C::edwards && p.x == C::zero && p.y == C::one);
  }

  static typename G::Point lift(const Point<Curve>& p) noexcept {
    return p.neutral ? G::identity() : detail::portable::point_from_row<G>(detail::affine_row(p));
  }
};

}  // namespace HALFSCALAR_PUBLIC
