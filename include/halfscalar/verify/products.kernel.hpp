// s B - h A for scalars of full length: the sum that a verifier needs when it cannot halve, because it does
// not know R. Both products share one chain of doublings (Straus's method).
//
// Every function requires s, h < order and a key A that is on the curve and not neutral, and is exact for all
// such inputs. A lane with any other key gets some result, and disturbs no other lane.
#ifndef HALFSCALAR_VERIFY_PRODUCTS_KERNEL
#define HALFSCALAR_VERIFY_PRODUCTS_KERNEL

#include <halfscalar/verify/single/sliding.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class Curve>
HALFSCALAR_NOINLINE Projective<Curve> to_projective(const typename SerialGroup<Curve>::Point& p) noexcept {
  using F = typename WideGroup<Curve>::F;
  return {F::canonical(carried(p.x)).integer(0), F::canonical(carried(p.y)).integer(0),
          F::canonical(carried(p.z)).integer(0)};
}

/// One product in each lane. The keys have Z = 1, as from_affine and decompress give them.
template <class Curve>
HALFSCALAR_NOINLINE typename WideGroup<Curve>::Point lane_products(
    const typename CurveTraits<Curve>::Scalar* s, const typename CurveTraits<Curve>::Scalar* h,
    const typename WideGroup<Curve>::Point& keys) noexcept {
  using G = WideGroup<Curve>;
  typename G::C::SignedScalar key_scalars[G::lanes];
  CombTerm<G> base(&neutral_row<Curve>, halves_comb<Curve>);
  for (size_t j = 0; j < G::lanes; ++j) {
    base.set(j, base_multiples<Curve>(0), least_scalar<Curve>(s[j], false));
    key_scalars[j] = least_scalar<Curve>(h[j], true);
  }
  Multiples<G, 8> multiples;
  multiples.build(keys);
  auto key = window_term(multiples, key_scalars);
  return straus<G>(base, key);
}

/// One product in each lane, under prepared keys: tables[j] is a comb of lane j's key.
template <class Curve>
HALFSCALAR_NOINLINE typename WideGroup<Curve>::Point lane_comb_products(
    const typename CurveTraits<Curve>::Scalar* s, const typename CurveTraits<Curve>::Scalar* h,
    const AffineRow<Curve>* const* tables, const Comb& comb) noexcept {
  using G = WideGroup<Curve>;
  CombTerm<G> base(&neutral_row<Curve>, base_comb<Curve>), key(&neutral_row<Curve>, comb);
  for (size_t j = 0; j < G::lanes; ++j) {
    base.set(j, BaseComb<Curve, base_comb<Curve>>::get(), {s[j], false});
    key.set(j, tables[j], {h[j], true});
  }
  key.prefetch();
  return straus<G>(base, key);
}

/// One product under a prepared key, with the teeth of both combs dealt out over the lanes.
template <class Curve>
HALFSCALAR_NOINLINE Projective<Curve> single_comb_product(const typename CurveTraits<Curve>::Scalar& s,
                                                          const typename CurveTraits<Curve>::Scalar& h,
                                                          const AffineRow<Curve>* table,
                                                          const Comb& comb) noexcept {
  using G = WideGroup<Curve>;
  auto base = dealt_comb_term<G>(BaseComb<Curve, base_comb<Curve>>::get(), base_comb<Curve>, {s, false});
  base.prefetch();  // Neither table fits the first cache, and the key's may be in none.
  auto key = dealt_comb_term<G>(table, comb, {h, true});
  key.prefetch();
  return to_projective<Curve>(sum_lanes<Curve>(straus<G>(base, key)));
}

/// One product, with the lowest latency.
template <class Curve>
HALFSCALAR_NOINLINE Projective<Curve> single_product(const typename CurveTraits<Curve>::Scalar& s,
                                                     const typename CurveTraits<Curve>::Scalar& h,
                                                     const Point<Curve>& key) noexcept {
  using G = WideGroup<Curve>;
  if constexpr (G::lanes > 1) {
    return scalar::single_product<Curve>(s, h, key);
  } else {
    return to_projective<Curve>(lane_products<Curve>(&s, &h, point_from_row<G>(affine_row(key))));
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
