// Ends a verification that has computed s B - h A in full.
#ifndef HALFSCALAR_VERIFY_COMPARE_KERNEL
#define HALFSCALAR_VERIFY_COMPARE_KERNEL

#include <halfscalar/group/decompress.kernel.hpp>
#include <halfscalar/scheme/claim.hpp>

namespace HALFSCALAR_KERNELS {

/// An honest signature has R = s B - h A exactly, which one inversion shows. Only the others pay for R's
/// square root. Requires: the key is on the curve.
template <class Curve>
HALFSCALAR_NOINLINE Verdict compare_with_r(const Claim<Curve>& claim,
                                           typename SerialGroup<Curve>::Point& expected,
                                           bool cofactored) noexcept {
  using G = SerialGroup<Curve>;
  const Point<Curve> affine = to_affine<Curve>(expected);
  const Compressed<Curve> compressed = compress(affine);
  if ((G::C::edwards || !affine.neutral) && compressed.coordinate == claim.r.coordinate &&
      compressed.odd == claim.r.odd) {
    return conclude(claim, true, true, true);
  }
  typename WideGroup<Curve>::Point r;
  const bool r_on_curve = decompress_one(r, claim.r);
  add_addend<G>(expected, G::addend(serial_point<Curve>(r, 0)), first_lanes(G::lanes));
  return conclude(claim, true, r_on_curve, vanishing_lanes<G>(expected, cofactored) != 0);
}

}  // namespace HALFSCALAR_KERNELS

#endif
