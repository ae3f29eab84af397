// The point arithmetic of tweak checks (tweak.hpp), for one or for one in each lane.
//
// Since h is 1, the key's table needs nothing but the key. So s B - h A is computed as for a prepared key,
// nearly all of it from the comb of B, and compared with R. That takes one square root, for the key, where a
// random combination would take another for R.
#ifndef HALFSCALAR_VERIFY_TWEAK_KERNEL
#define HALFSCALAR_VERIFY_TWEAK_KERNEL

#include <halfscalar/verify/each/each.kernel.hpp>
#include <halfscalar/verify/tweak.hpp>

namespace HALFSCALAR_KERNELS {

/// The comb for the scalar 1. Both of its rows are the point itself.
inline constexpr Comb unit_comb = {.teeth = 1, .blocks = 1, .passes = 1};

/// Sets tables[j] to the unit comb of the key of *entries[j]. Returns the lanes whose key is on the curve.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE Mask build_unit_combs(AffineRow<Curve> (*tables)[2],
                                          const Entry<E>* const* entries) noexcept {
  using G = BulkGroup<Curve>;
  const Decompressed<Curve, 1> keys = find_point(entries, Role::key);
  AffineRow<Curve>* rows[G::lanes];
  for (size_t j = 0; j < G::lanes; ++j) rows[j] = tables[j];
  G::store_affine(rows, keys.point[0]);
  for (size_t j = 0; j < G::lanes; ++j) tables[j][1] = tables[j][0];
  return keys.on_curve[0];
}

template <class E, class Curve = typename E::Curve>
Verdict check_tweak(Scope& scope, const Entry<E>& entry) noexcept {
  const Entry<E>* const only = &entry;
  AffineRow<Curve> table[2];
  if (scalar::build_unit_combs(&table, &only) == 0) return conclude(entry.claim, false, true, false);
  if (!entry.claim.status) return entry.claim.status;
  return check_prepared(scope, entry.claim, table, unit_comb, true);
}

/// The same for up to a vector of entries. Spare lanes repeat the last.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE void check_tweak_lanes(Verdict* out, const Entry<E>* first, size_t count) noexcept {
  constexpr size_t lanes = BulkGroup<Curve>::lanes;
  const Entry<E>* entries[lanes];
  AffineRow<Curve> tables[lanes][2];
  const AffineRow<Curve>* table_of[lanes];
  typename CurveTraits<Curve>::Scalar s[lanes], h[lanes];
  for (size_t j = 0; j < lanes; ++j) {
    entries[j] = first + min_of(j, count - 1);
    s[j] = entries[j]->claim.s, h[j] = entries[j]->claim.h, table_of[j] = tables[j];
  }
  const Mask on_curve = build_unit_combs(tables, entries);
  Verdict verdicts[lanes];
  conclude_lanes(verdicts, entries, on_curve,
                 compare_lanes_with_r(entries, comb_products<Curve, false>(s, h, table_of, unit_comb), true));
  for (size_t j = 0; j < count; ++j) out[j] = verdicts[j];
}

template <class E>
void check_tweaks(Scope& scope, Verdict* out, const Entry<E>* entries, size_t count) noexcept {
  constexpr size_t lanes = BulkGroup<typename E::Curve>::lanes;
  size_t done = 0;
  if constexpr (lanes > 1) {
    for (; done + 1 < count; done += lanes)
      check_tweak_lanes(out + done, entries + done, min_of(lanes, count - done));
  }
  for (; done < count; ++done) out[done] = check_tweak(scope, entries[done]);
}

}  // namespace HALFSCALAR_KERNELS

#endif
