// Signatures under a prepared key. With combs for A and B, s B - h A is a sum of table rows: no halving,
// and few doublings or none.
#if defined(HALFSCALAR_VERIFY_PREPARED_KERNEL) == defined(HALFSCALAR_TOGGLE)
#ifdef HALFSCALAR_VERIFY_PREPARED_KERNEL
#undef HALFSCALAR_VERIFY_PREPARED_KERNEL
#else
#define HALFSCALAR_VERIFY_PREPARED_KERNEL
#endif

#include <halfscalar/msm/straus.kernel.hpp>
#include <halfscalar/verify/compare.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Returns whether the key is on the curve. If so, and unless it is null, fills the table.
template <class Curve>
bool build_key_table(AffineRow<Curve>* table, const Comb& comb, const Compressed<Curve>& key) noexcept {
  typename WideGroup<Curve>::Point point;
  if (!decompress_one(point, key)) return false;
  if (table != nullptr) build_comb<Curve>(table, comb, point);
  return true;
}

/// Neither table fits the first cache, and the key's may be in none.
template <class G, class Row>
HALFSCALAR_INLINE void prefetch_first_rows(const WindowTerm<G, Row>& term) noexcept {
  for (int step = 0; step < term.steps; ++step) {
    const Row* rows[G::lanes];
    term.look_up(rows, step, term.position());
    for (const Row* row : rows) prefetch_object(row);
  }
}

template <class Curve>
Verdict check_prepared(const Claim<Curve>& claim, const AffineRow<Curve>* table, const Comb& comb,
                       bool cofactored) noexcept {
  using G = WideGroup<Curve>;
  const FixedWindows<G::C::scalar_limbs> s({claim.s, false}), minus_h({claim.h, true});
  auto base = dealt_comb_term<G>(BaseComb<Curve, base_comb<Curve>>::get(), base_comb<Curve>, s);
  auto key = dealt_comb_term<G>(table, comb, minus_h);
  prefetch_first_rows(base);
  prefetch_first_rows(key);
  auto expected = sum_lanes<Curve>(straus<G>(base, key));
  return compare_with_r(claim, expected, cofactored);
}

}  // namespace HALFSCALAR_KERNELS

#endif
