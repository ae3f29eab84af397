// s B - h A for scalars of full length: the sum that a verifier needs when it cannot halve, because it does
// not know R. Both products share one chain of doublings (Straus's method). On a curve with an endomorphism
// that chain is half as long, so this also beats halving, which needs R's square root and a table for it.
//
// Every function requires s, h < order and a key A that is on the curve, and is exact for all such inputs. A
// lane with any other key gets some result, and disturbs no other lane.
#ifndef HALFSCALAR_VERIFY_PRODUCTS_KERNEL
#define HALFSCALAR_VERIFY_PRODUCTS_KERNEL

#include <halfscalar/group/endomorphism.hpp>
#include <halfscalar/group/weierstrass_by_coordinates.kernel.hpp>
#include <halfscalar/msm/affine_multiples.kernel.hpp>
#include <halfscalar/verify/prepared/prepared.kernel.hpp>
#include <halfscalar/verify/single/by_coordinates.kernel.hpp>
#include <halfscalar/verify/single/sliding.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// From the multiples of P, those of lambda P: each has beta times the x.
template <class G, size_t Count, bool Odd>
HALFSCALAR_NOINLINE void map_multiples(Multiples<G, Count, Odd>& out,
                                       const Multiples<G, Count, Odd>& in) noexcept {
  using F = typename G::F;
  const auto beta = F::template constant<Endomorphism<typename G::Curve>::beta>();
  if constexpr (!Odd) out.neutral = in.neutral;
  for (size_t m = 0; m < Count; ++m) {
    const typename G::Row* sources[G::lanes];
    typename G::Row* targets[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j)
      sources[j] = in.of_lane(j) + m, targets[j] = out.rows + j * Count + m;
    typename G::Addend multiple = G::load(sources);
    if constexpr (G::by_coordinates) {
      multiple = blended<first_lane>(F::mul(multiple, beta), multiple);
    } else {
      multiple.x = F::mul(multiple.x, beta);
    }
    G::store(targets, multiple);
  }
}

/// The sum of the given terms, less h[j] times the key in each lane j. One lane takes sliding windows.
template <class G, class... Terms>
HALFSCALAR_INLINE typename G::Point less_key_products(const typename G::C::Scalar* h,
                                                      const typename G::Point& keys,
                                                      Terms&... terms) noexcept {
  using Curve = typename G::Curve;
  constexpr bool slides = G::lanes == 1;
  constexpr size_t count = slides || G::F::n > 8 ? 8 : 16;  // Longer rows would take too much stack.
  Multiples<G, count, slides> multiples;
  multiples.build(keys);
  typename G::C::SignedScalar plain[G::lanes];
  if constexpr (HasEndomorphism<Curve>) {
    typename G::C::SignedScalar mapped[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) {
      const auto halves = Endomorphism<Curve>::split(h[j]);
      plain[j] = negated(halves.plain), mapped[j] = negated(halves.mapped);
    }
    Multiples<G, count, slides> images;
    map_multiples(images, multiples);
    auto key = table_term(multiples, plain), image = table_term(images, mapped);
    return straus<G>(key, image, terms...);
  } else {
    // h - order would do for h only if the key has no part of small order.
    for (size_t j = 0; j < G::lanes; ++j)
      plain[j] =
          G::C::cofactor == 1 ? least_scalar<Curve>(h[j], true) : negated<G::C::scalar_limbs>({h[j], false});
    auto key = table_term(multiples, plain);
    return straus<G>(key, terms...);
  }
}

/// One product in each lane. The keys have Z = 1, as from_affine and decompress give them.
template <class Curve>
HALFSCALAR_NOINLINE typename BulkGroup<Curve>::Point lane_products(
    const typename CurveTraits<Curve>::Scalar* s, const typename CurveTraits<Curve>::Scalar* h,
    const typename BulkGroup<Curve>::Point& keys) noexcept {
  using G = BulkAdder<Curve>;
  if constexpr (G::lanes == 1) {
    const auto base = least_scalar<Curve>(*s, false);
    auto low = base_term<G, SingleMethod::fastest>(0, low_half<Curve>(base)),
         high = base_term<G, SingleMethod::fastest>(1, high_half<Curve>(base));
    return from_adder<Curve>(less_key_products<G>(h, to_adder<Curve>(keys), low, high));
  } else {
    typename G::C::SignedScalar least[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) least[j] = least_scalar<Curve>(s[j], false);
    auto base = base_window_term<G>(least);
    return from_adder<Curve>(less_key_products<G>(h, to_adder<Curve>(keys), base));
  }
}

/// One product, with the lowest latency. Requires: the key is not neutral.
template <class Curve>
HALFSCALAR_NOINLINE Projective<Curve> single_product(const typename CurveTraits<Curve>::Scalar& s,
                                                     const typename CurveTraits<Curve>::Scalar& h,
                                                     const Point<Curve>& key) noexcept {
  using G = SerialGroup<Curve>;
  if constexpr (G::lanes > 1) {
    return narrow::single_product<Curve>(s, h, key);
  } else if constexpr (G::by_coordinates) {
    const auto base = least_scalar<Curve>(s, false);
    auto low = BaseByCoordinates<G>::term(0, low_half<Curve>(base)),
         high = BaseByCoordinates<G>::term(1, high_half<Curve>(base));
    return to_projective<Curve>(less_key_products<G>(&h, from_coordinates<G>(key, key), low, high));
  } else if constexpr (backend.has_four_word_field && !saturates<Curve>) {  // As in check_claim.
    return portable::single_product<Curve>(s, h, key);
  } else {
    return to_projective<Curve>(lane_products<Curve>(&s, &h, point_from_row<G>(affine_row(key))));
  }
}

/// The same under a prepared key.
template <class Curve>
HALFSCALAR_NOINLINE Projective<Curve> single_comb_product(const typename CurveTraits<Curve>::Scalar& s,
                                                          const typename CurveTraits<Curve>::Scalar& h,
                                                          const AffineRow<Curve>* table,
                                                          const Comb& comb) noexcept {
  if constexpr (needs_narrow_for_one<Curve>) {
    return narrow::single_comb_product<Curve>(s, h, table, comb);
  } else {
    return to_projective<Curve>(dealt_comb_product<Curve>(s, h, table, comb));
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
