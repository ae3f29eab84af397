// Ends a verification that has computed s B - h A in full, by comparing that point with R.
#ifndef HALFSCALAR_VERIFY_COMPARE_KERNEL
#define HALFSCALAR_VERIFY_COMPARE_KERNEL

#include <halfscalar/scheme/claim.hpp>
#include <halfscalar/scheme/decode.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// An honest signature has R = s B - h A exactly, which one inversion shows if the encoding has `names`.
/// Only the others pay for decoding R. Requires: the key is on the curve.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE Verdict compare_with_r(const Claim<E>& claim,
                                           typename SerialGroup<Curve>::Point& expected,
                                           bool cofactored) noexcept {
  using G = SerialGroup<Curve>;
  if constexpr (requires(Point<Curve> point) { E::names(claim.r, point); }) {
    if (E::names(claim.r, to_affine<Curve>(expected))) return conclude(claim, true, true, true);
  }
  typename BulkGroup<Curve>::Point r;
  const bool r_on_curve = decode_one<E>(r, claim.r);
  add_addend<G>(expected, G::addend(serial_point<Curve>(r, 0)), first_lanes(G::lanes));
  return conclude(claim, true, r_on_curve, vanishing_lanes<G>(expected, cofactored) != 0);
}

}  // namespace HALFSCALAR_KERNELS

#endif
