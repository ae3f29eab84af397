// One claim in each lane, by computing s B - h A in full (msm/comb_sum.kernel.hpp) and comparing it with
// R.
#ifndef HALFSCALAR_VERIFY_EACH_PRODUCTS_LANES_KERNEL
#define HALFSCALAR_VERIFY_EACH_PRODUCTS_LANES_KERNEL

#include <halfscalar/msm/comb_sum.kernel.hpp>
#include <halfscalar/scheme/decode.kernel.hpp>
#include <halfscalar/verify/entry.hpp>

namespace HALFSCALAR_KERNELS {

/// s B - h A for entries whose keys all have tables, of one kind.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_INLINE typename BulkGroup<Curve>::Point prepared_lane_products(
    const Entry<E>* const* entries) noexcept {
  constexpr size_t lanes = BulkGroup<Curve>::lanes;
  typename CurveTraits<Curve>::Scalar s[lanes], h[lanes];
  const AffineRow<Curve>* tables[lanes];
  for (size_t j = 0; j < lanes; ++j)
    s[j] = entries[j]->claim.s, h[j] = entries[j]->claim.h, tables[j] = entries[j]->key_row;
  return comb_products<Curve, false>(s, h, tables, key_comb<Curve>(entries[0]->table_kind));
}

enum class Role : bool { r, key };

/// Each entry's R, or each one's key. Requires: if one R is decoded, so are all the points.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE Decompressed<Curve, 1> find_point(const Entry<E>* const* entries, Role role) noexcept {
  using G = BulkGroup<Curve>;
  const typename E::Compressed* compressed[G::lanes];
  const AffineRow<Curve>* rows[G::lanes];
  for (size_t j = 0; j < G::lanes; ++j) {
    compressed[j] = role == Role::r ? &entries[j]->claim.r : &entries[j]->claim.key;
    rows[j] = role == Role::r ? entries[j]->r_row : entries[j]->key_row;
  }
  Decompressed<Curve, 1> found;
  if (entries[0]->r_state == PointState::decoded) {
    found.point[0] = point_from_rows<G>(rows), found.on_curve[0] = first_lanes(G::lanes);
  } else {
    decode<E>(found, compressed);
  }
  return found;
}

/// Whether each entry's R is the encoding of its lane of the sum. One inversion, which the lanes share, shows
/// that, where decoding takes a square root in each.
template <class E, class G = BulkGroup<typename E::Curve>>
HALFSCALAR_NOINLINE bool names_every_lane(const Entry<E>* const* entries,
                                          const typename G::Point& sum) noexcept {
  using F = typename G::F;
  const auto over_z = reciprocals<F, typename G::C::Coordinates>(carried(sum.z));
  const auto x = F::canonical(F::mul(carried(sum.x), over_z)),
             y = F::canonical(F::mul(carried(sum.y), over_z));
  bool named = blank_lanes(over_z) == 0;
  for (size_t j = 0; named && j < G::lanes; ++j)
    named = E::names(entries[j]->claim.r, {x.integer(j), y.integer(j), false});
  return named;
}

/// The lanes in which R is on the curve, and those in which the equation holds.
struct LaneFindings {
  Mask r_on_curve, holds;
};

template <class E, class Curve = typename E::Curve, class G = BulkGroup<Curve>>
HALFSCALAR_INLINE LaneFindings compare_lanes_with_r(const Entry<E>* const* entries,
                                                    const typename G::Point& sum,
                                                    [[maybe_unused]] bool cofactored) noexcept {
  if constexpr (requires(Point<Curve> point) { E::names(entries[0]->claim.r, point); }) {
    if (entries[0]->r_state != PointState::decoded && names_every_lane(entries, sum))
      return {first_lanes(G::lanes), first_lanes(G::lanes)};
  }
  const Decompressed<Curve, 1> found = find_point(entries, Role::r);
  const typename G::Point& r = found.point[0];
  if constexpr (G::C::edwards) {
    typename G::Point residue = sum;
    add_addend<G>(residue, G::addend(r), first_lanes(G::lanes));
    return {found.on_curve[0], vanishing_lanes<G>(residue, cofactored)};
  } else {  // R has Z = 1, and a neutral sum has Y != 0 = y Z.
    using F = typename G::F;
    return {found.on_curve[0], F::zeros(F::mul(r.x, sum.z) - sum.x) & F::zeros(F::mul(r.y, sum.z) - sum.y)};
  }
}

/// Out of line, so that its points take no stack while the halved equations run.
template <class E>
HALFSCALAR_NOINLINE LaneFindings check_prepared_lanes(const Entry<E>* const* entries,
                                                      bool cofactored) noexcept {
  return compare_lanes_with_r(entries, prepared_lane_products(entries), cofactored);
}

}  // namespace HALFSCALAR_KERNELS

#endif
