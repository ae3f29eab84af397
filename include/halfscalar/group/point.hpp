// The forms of a point that do not depend on the target.
#pragma once

#include <halfscalar/field/layout.hpp>
#include <halfscalar/field/row.hpp>
#include <halfscalar/field/saturated/shape.hpp>
#include <halfscalar/group/curve.hpp>

// Only a curve over a Field of its own needs these, from field/plain/lane_field.hpp.
namespace HALFSCALAR_DETAIL {
template <class F>
struct PlainShape;
namespace portable {
template <class Plain>
struct PlainLaneField;
}
}  // namespace HALFSCALAR_DETAIL

namespace halfscalar {

/// A point in affine coordinates, which are elements of the curve's field. When `neutral` is set, x and y are
/// not read.
template <class Curve>
struct Point {
  typename detail::CurveTraits<Curve>::Coordinate x, y;
  bool neutral;
};

namespace detail {

/// y of an Edwards point or x of a Weierstrass point, below p, and the parity of the other coordinate.
template <class Curve>
struct Compressed {
  typename CurveTraits<Curve>::Coordinate coordinate;
  bool odd;
};

/// The point (x / z, y / z). A Weierstrass point is neutral if z is 0.
template <class Curve>
struct Projective {
  typename CurveTraits<Curve>::Coordinate x, y, z;
};

template <class Curve, class C = CurveTraits<Curve>, bool = C::over_prime>
struct CurveLayout {
  using Table = TableLayout<C::p>;
  static constexpr bool saturates = has_four_words<C::p>;
};

template <class Curve, class C>
struct CurveLayout<Curve, C, false> {
  using Table = PlainShape<typename C::Coordinates>;
  static constexpr bool saturates = false;
};

/// The shape of a coordinate in the tables that targets share.
template <class Curve>
using TableLayoutOf = typename CurveLayout<Curve>::Table;

/// Whether mulx and umulh have a form of their own for the curve's field.
template <class Curve>
inline constexpr bool saturates = CurveLayout<Curve>::saturates;

/// A point that is ready to be added, in the one layout that all targets read:
/// (y - x, y + x, 2dxy) for Edwards with a = -1, (x, y, dxy) for other a, and (x, y, 1) for Weierstrass,
/// whose neutral point is (0, 1, 0).
template <class Curve>
using AffineRow = TableRow<3 * TableLayoutOf<Curve>::n>;

/// What follows an operation. Only an addition reads an Edwards point's T.
enum class Next : bool { doubling, addition };

}  // namespace detail
}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

template <class Curve>
inline constexpr Point<Curve> neutral_point = {
    {}, CurveTraits<Curve>::times(CurveTraits<Curve>::edwards ? 1 : 0, CurveTraits<Curve>::one), true};

template <class Curve>
inline constexpr Point<Curve> base_point = {CurveTraits<Curve>::base_x, CurveTraits<Curve>::base_y, false};

/// Requires: not the neutral point of a Weierstrass curve.
template <class Curve>
constexpr Compressed<Curve> compress(const Point<Curve>& point) noexcept {
  if constexpr (CurveTraits<Curve>::edwards) return {point.y, is_odd(point.x)};
  return {point.x, is_odd(point.y)};
}

template <class Curve>
inline constexpr Compressed<Curve> compressed_base = compress(base_point<Curve>);

/// (x / z, y / z).
template <class Curve, class Coordinate>
HALFSCALAR_NOINLINE Point<Curve> from_projective(const Coordinate& x, const Coordinate& y,
                                                 const Coordinate& z) noexcept {
  using C = CurveTraits<Curve>;
  if (z == C::zero) return neutral_point<Curve>;
  const Coordinate reciprocal = C::Coordinates::inverse(z);
  return {C::Coordinates::multiply(x, reciprocal), C::Coordinates::multiply(y, reciprocal),
          C::edwards && x == C::zero && y == z};
}

template <class Curve>
constexpr AffineRow<Curve> affine_row(const Point<Curve>& point) noexcept {
  using C = CurveTraits<Curve>;
  using F = typename C::Coordinates;
  using T = TableLayoutOf<Curve>;
  const auto x = point.neutral ? C::zero : point.x, y = point.neutral ? C::one : point.y;
  typename C::Coordinate parts[3] = {x, y, point.neutral ? C::zero : C::one};
  if constexpr (C::edwards) parts[2] = F::multiply(C::d_or_b, F::multiply(x, y));
  if constexpr (C::edwards && C::a_is_minus_one) {
    parts[0] = F::subtract(y, x), parts[1] = F::add(y, x), parts[2] = F::add(parts[2], parts[2]);
  }
  AffineRow<Curve> row{};
  for (size_t k = 0; k < 3; ++k) {
    const auto limbs = T::represent(parts[k]);
    for (size_t i = 0; i < T::n; ++i) row.word[k * T::n + i] = limbs.limb[i];
  }
  return row;
}

template <class Curve>
inline constexpr AffineRow<Curve> neutral_row = affine_row(neutral_point<Curve>);

template <class Curve>
inline constexpr AffineRow<Curve> base_row = affine_row(base_point<Curve>);

}  // namespace HALFSCALAR_DETAIL
