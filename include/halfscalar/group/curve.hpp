// A curve's parameters, brought to common types and checked as far as is cheap while compiling.
#pragma once

#include <concepts>
#include <type_traits>

#include <halfscalar/group/coordinates.hpp>

namespace halfscalar {

/// a x^2 + y^2 = 1 + d x^2 y^2, with a a square and d not: the addition law is then complete.
struct TwistedEdwards {};

/// y^2 = x^3 + a x + b, of prime order.
struct ShortWeierstrass {};

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

template <class Curve>
concept HasCommonParameters = requires {
  typename Curve::Model;
  Curve::order, Curve::a, Curve::base_x, Curve::base_y;
};

template <class Curve>
concept EdwardsCurve =
    std::same_as<typename Curve::Model, TwistedEdwards> && requires { Curve::d, Curve::cofactor; };

template <class Curve>
concept WeierstrassCurve = std::same_as<typename Curve::Model, ShortWeierstrass> && requires { Curve::b; };

template <class Curve>
concept HasEndomorphism = requires { Curve::Endomorphism::beta, Curve::Endomorphism::lambda; };

template <class Curve>
constexpr u64 cofactor_of() noexcept {
  if constexpr (requires { Curve::cofactor; }) {
    return bit_length(magnitude_of(Curve::cofactor)) > 32 ? 0 : magnitude_of(Curve::cofactor).limbs[0];
  } else {
    return 1;
  }
}

inline constexpr u64 largest_cofactor = 256;

template <class Curve>
struct CurveTraits : CoordinatesOf<Curve> {
  static_assert(HasCommonParameters<Curve>,
                "halfscalar: a curve needs Model, p or Field, order, a, base_x and base_y");
  static_assert(
      EdwardsCurve<Curve> || WeierstrassCurve<Curve>,
      "halfscalar: the Model must be TwistedEdwards, with d and cofactor, or ShortWeierstrass, with b");
  static constexpr bool edwards = EdwardsCurve<Curve>;

  using Base = CoordinatesOf<Curve>;
  using Base::element_of;
  using typename Base::Coordinates;
  using Coordinate = typename Coordinates::Element;

  static constexpr u64 cofactor = cofactor_of<Curve>();
  static_assert(!edwards || (cofactor % 4 == 0 && cofactor != 0 && cofactor <= largest_cofactor),
                "halfscalar: the cofactor of an Edwards curve must be a multiple of 4, up to 256");
  static_assert(edwards || cofactor == 1,
                "halfscalar: a Weierstrass curve must have prime order (cofactor 1)");

  /// A scalar has room for the number of points, which the cofactorless rules halve by.
  static constexpr int order_bits = bit_length(magnitude_of(Curve::order));
  static constexpr auto point_count = multiply_full(magnitude_of(Curve::order), FixedInt<1>{{cofactor}});
  static constexpr size_t scalar_limbs = limbs_for(bit_length(point_count));
  using Scalar = FixedInt<scalar_limbs>;
  using SignedScalar = Signed<scalar_limbs>;
  static constexpr Scalar order = resize<scalar_limbs>(magnitude_of(Curve::order));
  static constexpr Scalar points = resize<scalar_limbs>(point_count);
  static_assert(order_bits >= 2 && is_odd(order), "halfscalar: the order must be an odd prime");
  using Scalars = Residues<order>;

  static constexpr Coordinate zero{}, one = Coordinates::one(), minus_one = Coordinates::negate(one);
  static constexpr Coordinate a = element_of(Curve::a);
  static constexpr bool a_is_minus_one = a == minus_one;
  /// d of an Edwards curve, b of a Weierstrass curve.
  static constexpr Coordinate d_or_b = [] {
    if constexpr (edwards) {
      return element_of(Curve::d);
    } else {
      return element_of(Curve::b);
    }
  }();
  static constexpr Coordinate base_x = element_of(Curve::base_x), base_y = element_of(Curve::base_y);

  /// False too for an integer of p or more.
  static constexpr bool contains(const Coordinate& x, const Coordinate& y) noexcept {
    using F = Coordinates;
    if constexpr (Base::over_prime) {
      if (x >= Base::p || y >= Base::p) return false;
    }
    const Coordinate xx = F::multiply(x, x), yy = F::multiply(y, y);
    if constexpr (edwards)
      return F::add(F::multiply(a, xx), yy) == F::add(one, F::multiply(d_or_b, F::multiply(xx, yy)));
    return yy == F::add(F::multiply(F::add(xx, a), x), d_or_b);
  }

  static constexpr Coordinate times(u64 k, const Coordinate& x) noexcept {
    return field_multiple<Coordinates>(k, x);
  }
};

/// Whether the curve's field can run in the lanes of a vector. If not, every target runs the portable code.
template <class Curve>
inline constexpr bool has_lanes = CurveTraits<Curve>::over_prime;

/// Whether group/subgroup.kernel.hpp has a quick test: the field must have (cofactor / 2)-th roots of unity.
template <class Curve, class C = CurveTraits<Curve>>
inline constexpr bool has_quick_subgroup_test = requires {
  requires C::cofactor == 4 || (C::cofactor == 8 && C::p.limbs[0] % 4 == 1);
  C::p;
};

template <class F>
concept SizedField = requires { F::size.limbs; };

/// Whether (points - q - 1)^2 <= 4q, as holds for every curve over a field of q elements.
template <class C>
constexpr bool obeys_hasse_bound() noexcept {
  if constexpr (SizedField<typename C::Coordinates>) {
    constexpr auto q = C::Coordinates::size;
    constexpr size_t width = max_of(C::scalar_limbs, q.limbs.size()) + 1;
    const auto expected = resize<width>(q) + FixedInt<width>{{1}}, points = resize<width>(C::points);
    const auto trace = points < expected ? expected - points : points - expected;
    return multiply_full(trace, trace) <= resize<2 * width>(q) << 2;
  } else {
    return true;
  }
}

/// Whether x has this Jacobi symbol. In a field of the caller's own that is left to check_curve.
template <class C>
constexpr bool may_have_symbol([[maybe_unused]] const typename C::Coordinate& x,
                               [[maybe_unused]] int symbol) noexcept {
  if constexpr (C::over_prime) {
    return jacobi(x, C::p) == symbol;
  } else {
    return true;
  }
}

template <class C>
constexpr bool is_singular() noexcept {
  using F = typename C::Coordinates;
  return F::add(C::times(4, F::multiply(C::a, F::square(C::a))), C::times(27, F::square(C::d_or_b))) ==
         C::zero;
}

/// Instantiating this is what checks the parameters against each other.
template <class Curve, class C = CurveTraits<Curve>>
struct CheckedCurve : C {
  static_assert(!C::edwards || may_have_symbol<C>(C::a, 1),
                "halfscalar: the curve is not complete: a is not a square modulo p");
  static_assert(!C::edwards || may_have_symbol<C>(C::d_or_b, -1),
                "halfscalar: the curve is not complete: d is a square modulo p");
  static_assert(C::edwards || !is_singular<C>(),
                "halfscalar: the curve is singular: 4a^3 + 27b^2 is 0 modulo p");
  static_assert(C::contains(C::base_x, C::base_y), "halfscalar: the base point is not on the curve");
  static_assert(!C::edwards || C::base_x != C::zero, "halfscalar: the base point has order 1 or 2");
  static_assert(!is_zero(remainder(FixedInt<1>{{C::cofactor}}, C::order)),
                "halfscalar: the order divides the cofactor");
  static_assert(obeys_hasse_bound<C>(),
                "halfscalar: cofactor * order is too far from p to be the number of points");
};

}  // namespace HALFSCALAR_DETAIL
