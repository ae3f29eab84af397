// Signatures under a prepared key. With combs for A and B, s B - h A is a sum of table rows: no halving,
// and few doublings.
#ifndef HALFSCALAR_VERIFY_PREPARED_PREPARED_KERNEL
#define HALFSCALAR_VERIFY_PREPARED_PREPARED_KERNEL

#include <halfscalar/msm/comb_sum.kernel.hpp>
#include <halfscalar/verify/compare.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Returns whether the key is on the curve. If so, and unless it is null, fills the table.
template <class E, class Curve = typename E::Curve>
bool build_key_table(Scope& /*scope*/, AffineRow<Curve>* table, const Comb& comb,
                     const typename E::Compressed& key) noexcept {
  typename BulkGroup<Curve>::Point point;
  if (!decode_one<E>(point, key)) return false;
  if (table != nullptr) build_comb<Curve>(table, comb, point);
  return true;
}

/// Whether the formulas of the bulk group take more stack than one signature may.
template <class Curve>
inline constexpr bool needs_narrow_for_one =
    !CurveTraits<Curve>::edwards && vector_lanes > 4 && BulkGroup<Curve>::F::n > 8;

/// s B - h A, with the blocks of both combs dealt out over the lanes.
template <class Curve>
HALFSCALAR_INLINE typename SerialGroup<Curve>::Point dealt_comb_product(
    const typename CurveTraits<Curve>::Scalar& s, const typename CurveTraits<Curve>::Scalar& h,
    const AffineRow<Curve>* table, const Comb& comb) noexcept {
  return sum_lanes<Curve>(comb_products<Curve, (vector_lanes > 1)>(&s, &h, &table, comb));
}

template <class E, class Curve = typename E::Curve>
  requires gives_whole_r<E>
Verdict check_prepared(Scope& /*scope*/, const Claim<E>& claim, const AffineRow<Curve>* table,
                       const Comb& comb, bool cofactored) noexcept {
  if constexpr (needs_narrow_for_one<Curve>) {
    narrow::Scope narrow_scope;
    return narrow::check_prepared(narrow_scope, claim, table, comb, cofactored);
  } else {
    auto expected = dealt_comb_product<Curve>(claim.s, claim.h, table, comb);
    return compare_with_r(claim, expected, cofactored);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
