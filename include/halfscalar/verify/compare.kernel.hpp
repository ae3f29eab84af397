// Ends a verification that has computed s B - h A in full, by comparing that point with R.
#ifndef HALFSCALAR_VERIFY_COMPARE_KERNEL
#define HALFSCALAR_VERIFY_COMPARE_KERNEL

#include <halfscalar/scheme/claim.hpp>
#include <halfscalar/scheme/decode.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Decodes R, and subtracts it from `expected`.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_INLINE Verdict compare_with_decoded_r(const Claim<E>& claim,
                                                 typename SerialGroup<Curve>::Point& expected,
                                                 bool cofactored) noexcept {
  using G = SerialGroup<Curve>;
  typename BulkGroup<Curve>::Point r;
  const bool r_on_curve = decode_one<E>(r, claim.r);
  add_addend<G>(expected, G::addend(serial_point<Curve>(r, 0)), first_lanes(G::lanes));
  return conclude(claim, true, r_on_curve, vanishing_lanes<G>(expected, cofactored) != 0);
}

/// The same in one lane, for a point that another target has computed.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE Verdict compare_affine_with_decoded_r(const Claim<E>& claim, const Point<Curve>& affine,
                                                          bool cofactored) noexcept {
  using G = BulkGroup<Curve>;
  static_assert(G::lanes == 1);
  const auto *const x = &affine.x, *const y = &affine.y;
  auto expected =
      affine.neutral ? G::identity() : G::from_affine(G::F::from_integers(&x), G::F::from_integers(&y));
  return compare_with_decoded_r(claim, expected, cofactored);
}

/// An honest signature has R = s B - h A exactly, which one inversion shows if the encoding has `names`.
/// Only the others pay for decoding R. Requires: the key is on the curve.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE Verdict compare_with_r(const Claim<E>& claim,
                                           typename SerialGroup<Curve>::Point& expected,
                                           bool cofactored) noexcept {
  if constexpr (requires(Point<Curve> point) { E::names(claim.r, point); }) {
    const Point<Curve> affine = to_affine<Curve>(expected);
    if (E::names(claim.r, affine)) return conclude(claim, true, true, true);
    // One square root is soonest done in 64-bit words. In a vector it can take twice as long as all the rest,
    // so that a wrong signature would exceed the limit on time in docs/security.md.
    if constexpr (vector_lanes > 1 && saturates<Curve>) {
      return scalar::compare_affine_with_decoded_r(claim, affine, cofactored);
    }
  }
  return compare_with_decoded_r(claim, expected, cofactored);
}

}  // namespace HALFSCALAR_KERNELS

#endif
