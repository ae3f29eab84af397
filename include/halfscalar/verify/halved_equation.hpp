// Shortens s B = R + h A by a fraction h = rho / tau (ElSheikh et al., section 4.1).
#pragma once

#include <halfscalar/halve/fraction.hpp>
#include <halfscalar/integer/digits.hpp>
#include <halfscalar/msm/halves.hpp>

namespace HALFSCALAR_DETAIL {

/// Of the numbers congruent to x or -x, as `negative` says, the one of least magnitude. Requires: x < order.
template <class Curve>
HALFSCALAR_INLINE auto least_scalar(const typename CurveTraits<Curve>::Scalar& x, bool negative) noexcept {
  using C = CurveTraits<Curve>;
  const typename C::Scalar either[2] = {x, C::order - x};
  auto difference = either[1];
  const bool flip = subtract_from(difference, x);
  return typename C::SignedScalar{either[flip ? 1 : 0], negative != flip && !is_zero(x)};
}

/// x = low + 2^spacing * high, so that x B = low B + high B' for B' = 2^spacing B.
template <class Curve, size_t L>
HALFSCALAR_INLINE Signed<L> high_half(const Signed<L>& x) noexcept {
  return {x.magnitude >> sliding_halves<Curve>.spacing, x.negative};
}

template <class Curve, size_t L>
HALFSCALAR_INLINE Signed<L> low_half(const Signed<L>& x) noexcept {
  return {x.magnitude - (high_half<Curve>(x).magnitude << sliding_halves<Curve>.spacing), x.negative};
}

/// base * B + r * R + key * A = 0, with base = tau s mod l, r = -tau and key = -rho, for l the order.
///
/// Let D = s B - R - h A, and c be the cofactor. The left side is tau D + (tau h - rho) A.
/// - Cofactored rules take rho = tau h (mod l). Then c times the left side is tau c D, as c l A = 0. And c D
/// has
///   order 1 or l, and 0 < |tau| < l, so that is 0 just when c D is.
/// - Cofactorless rules take rho = tau h (mod c l), so the left side is tau D. They take an odd tau, and c is
/// a
///   power of two, so tau is prime to c l, and tau D is 0 just when D is.
template <class Curve>
struct HalvedEquation {
  using C = CurveTraits<Curve>;
  typename C::SignedScalar base, r, key;

  HALFSCALAR_NOINLINE static HalvedEquation from(Fraction<C::scalar_limbs> f, const typename C::Scalar& s,
                                                 const typename C::Scalar& h) noexcept {
    // Keeps |tau| < l, by falling back to h / 1. Only a tiny order or a chosen h needs that.
    if (f.tau.magnitude >= C::order) f = {{h, false}, {{{1}}, false}};
    constexpr size_t half = min_of(C::scalar_limbs, limbs_for(C::order_bits / 2 + 1));
    const auto product = half == C::scalar_limbs || is_zero(resize<C::scalar_limbs, half>(f.tau.magnitude))
                             ? C::Scalars::multiply(resize<half>(f.tau.magnitude), s)
                             : C::Scalars::multiply(f.tau.magnitude, s);
    return {least_scalar<Curve>(product, f.tau.negative), negated(f.tau), negated(f.rho)};
  }

  template <class Halver>
  HALFSCALAR_NOINLINE static HalvedEquation of(const typename C::Scalar& s, const typename C::Scalar& h,
                                               bool cofactored) noexcept {
    if constexpr (C::cofactor > 1 && is_power_of_two(C::cofactor)) {
      if (!cofactored) return from(Halver::template halve_odd<C::points>(h), s, h);
    }
    return from(Halver::template halve<C::order>(h), s, h);
  }
};

}  // namespace HALFSCALAR_DETAIL
