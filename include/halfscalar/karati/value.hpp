// Value: an element of a Field with operators, so that formulas read as they are printed.
#pragma once

#include <halfscalar/field/plain/field_concept.hpp>

namespace HALFSCALAR_DETAIL::karati {

template <Field F>
struct Value {
  typename F::Element element;

  static constexpr Value one() noexcept { return {F::one()}; }
  [[nodiscard]] constexpr bool is_zero() const noexcept { return *this == Value{}; }

  friend constexpr bool operator==(const Value& a, const Value& b) noexcept { return a.element == b.element; }
  friend constexpr Value operator-(const Value& a) noexcept { return {F::negate(a.element)}; }
  friend constexpr Value operator+(const Value& a, const Value& b) noexcept {
    return {F::add(a.element, b.element)};
  }
  friend constexpr Value operator-(const Value& a, const Value& b) noexcept {
    return {F::subtract(a.element, b.element)};
  }

  /// Half the coefficients of a symbolic point are 0, so those are tested for.
  friend constexpr Value operator*(const Value& a, const Value& b) noexcept {
    return a.is_zero() || b.is_zero() ? Value{} : Value{F::multiply(a.element, b.element)};
  }
  friend constexpr Value operator*(u64 k, const Value& a) noexcept {
    return {field_multiple<F>(k, a.element)};
  }

  friend constexpr Value square(const Value& a) noexcept { return {F::square(a.element)}; }
  /// 0 for 0.
  friend constexpr Value reciprocal(const Value& a) noexcept { return {F::inverse(a.element)}; }
};

/// What a curve says of a point's unknown coordinate u: u^2 = t u + n. Its roots are u and t - u, which
/// belong to opposite points.
template <class V>
struct Relation {
  V t, n;
};

/// A signature gives one coordinate, which a point shares with its opposite: x, or on an Edwards curve y.
template <class R>
struct Affine {
  R known, unknown;
};

template <class V>
struct Weighted {
  V known, unknown, z;
};

/// A known coordinate as a fraction, on a ladder.
template <class V>
struct Ratio {
  V top, bottom;
};

/// Semaev's third polynomial with one argument fixed, which is symmetric in the other two:
/// x2y2 X^2 Y^2 + x2y (X^2 Y + X Y^2) + x2 (X^2 + Y^2) + xy X Y + x (X + Y) + constant.
template <class V>
struct Biquadratic {
  V x2y2, x2y, x2, xy, x, constant;
};

}  // namespace HALFSCALAR_DETAIL::karati
