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

/// x = low + 2^spacing * high, for sliding_halves.
template <class Curve, size_t L>
HALFSCALAR_INLINE Signed<L> high_half(const Signed<L>& x) noexcept {
  return {x.magnitude >> sliding_halves<Curve>.spacing, x.negative};
}

template <class Curve, size_t L>
HALFSCALAR_INLINE Signed<L> low_half(const Signed<L>& x) noexcept {
  return {x.magnitude - (high_half<Curve>(x).magnitude << sliding_halves<Curve>.spacing), x.negative};
}

/// base * B + r * R + key * A = 0, which is tau times the claim.
///
/// Cofactored rules halve modulo the order: the cofactor then clears whatever that does to small-order
/// parts. Cofactorless rules halve modulo the number of points and take an odd tau, which permutes the
/// whole group. Either way the equation holds exactly when the claim does.
template <class Curve>
struct HalvedEquation {
  using C = CurveTraits<Curve>;
  typename C::SignedScalar base, r, key;

  HALFSCALAR_NOINLINE static HalvedEquation from(Fraction<C::scalar_limbs> f, const typename C::Scalar& s,
                                                 const typename C::Scalar& h) noexcept {
    // Only a tiny order, or a challenge that no hash gives, has a tau as large as the order.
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
