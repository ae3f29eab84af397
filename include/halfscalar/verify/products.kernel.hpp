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
