// check_claim and check_lanes on a curve with an endomorphism. There s B - h A in full takes no more
// doublings than a halved equation (products.kernel.hpp), and an honest R needs no square root.
#ifndef HALFSCALAR_VERIFY_ENDOMORPHISM_KERNEL
#define HALFSCALAR_VERIFY_ENDOMORPHISM_KERNEL

#include <halfscalar/verify/each/each.kernel.hpp>
#include <halfscalar/verify/products.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Computes s B - h A with a target's single_product, and compares it with R. All the rest runs in one lane.
template <class E, class Product>
HALFSCALAR_NOINLINE Verdict check_by_product(const Claim<E>& claim, Product product) noexcept {
  using Curve = typename E::Curve;
  using F = typename BulkGroup<Curve>::F;
  typename BulkGroup<Curve>::Point point;
  if (!decode_one<E>(point, claim.key)) return conclude(claim, false, true, false);
  const Projective<Curve> key = to_projective<Curve>(point),
                          sum = product(claim.s, claim.h, {key.x, key.y, false});
  const typename F::Int* const xyz[3] = {&sum.x, &sum.y, &sum.z};
  point = {F::from_integers(xyz), F::from_integers(xyz + 1), F::from_integers(xyz + 2)};
  return compare_with_r(claim, point, true);
}

template <class E, SingleMethod Method, class Halver>
  requires(gives_whole_r<E> && HasEndomorphism<typename E::Curve> && Method == SingleMethod::fastest)
Verdict check_claim(Scope& /*scope*/, const Claim<E>& claim, bool /*cofactored*/) noexcept {
  return scalar::check_by_product(claim, &single_product<typename E::Curve>);
}

/// s B - h A, given the keys' points.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_INLINE typename BulkGroup<Curve>::Point unprepared_lane_products(
    const Entry<E>* const* entries, const typename BulkGroup<Curve>::Point& keys) noexcept {
  constexpr size_t lanes = BulkGroup<Curve>::lanes;
  typename CurveTraits<Curve>::Scalar s[lanes], h[lanes];
  for (size_t j = 0; j < lanes; ++j) s[j] = entries[j]->claim.s, h[j] = entries[j]->claim.h;
  return lane_products<Curve>(s, h, keys);
}

template <class E, class Halver>
  requires(gives_whole_r<E> && HasEndomorphism<typename E::Curve>)
HALFSCALAR_INLINE void check_lanes(Scope& /*scope*/, Verdict* out, const Entry<E>* const* entries,
                                   bool prepared, bool cofactored) noexcept {
  if (prepared)
    return conclude_lanes(out, entries, first_lanes(vector_lanes), check_prepared_lanes(entries, cofactored));
  const auto keys = find_point(entries, Role::key);
  conclude_lanes(out, entries, keys.on_curve[0],
                 compare_lanes_with_r(entries, unprepared_lane_products(entries, keys.point[0]), cofactored));
}

}  // namespace HALFSCALAR_KERNELS

#endif
