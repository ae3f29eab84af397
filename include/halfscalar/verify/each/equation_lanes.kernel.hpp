// One equation in each lane, each with its own answer and no randomness.
//
// Under a raw key the claim s B = R + h A is halved to (tau s) B - tau R - rho A = 0, which takes half the
// doublings (verify/halved_equation.hpp). With an endomorphism or a prepared key, s B - h A in full is
// cheaper: see products_lanes.kernel.hpp.
#ifndef HALFSCALAR_VERIFY_EACH_EQUATION_LANES_KERNEL
#define HALFSCALAR_VERIFY_EACH_EQUATION_LANES_KERNEL

#include <halfscalar/halve/lanes.kernel.hpp>
#include <halfscalar/verify/each/products_lanes.kernel.hpp>
#include <halfscalar/verify/single/sliding.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Halves one value in each lane: together if the halver is the default one.
template <class Halver, auto M, bool OddTau, size_t L>
HALFSCALAR_INLINE void halve_each(const FixedInt<L>* values, Fraction<L>* fractions) noexcept {
  if constexpr (std::same_as<Halver, LehmerHalver>) {
    halve_lanes<M, OddTau>(values, fractions);
  } else {
    for (size_t j = 0; j < vector_lanes; ++j) {
      if constexpr (OddTau) {
        fractions[j] = Halver::template halve_odd<M>(values[j]);
      } else {
        fractions[j] = Halver::template halve<M>(values[j]);
      }
    }
  }
}

/// The lanes j in which the equation of *entries[j] holds, given its points.
template <class E, class Halver, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE Mask halved_equations_hold(const Entry<E>* const* entries,
                                               const typename BulkGroup<Curve>::Point& r,
                                               const typename BulkGroup<Curve>::Point& key,
                                               bool cofactored) noexcept {
  using G = BulkAdder<Curve>;
  using C = typename G::C;
  typename C::Scalar challenges[G::lanes];
  Fraction<C::scalar_limbs> fractions[G::lanes];
  for (size_t j = 0; j < G::lanes; ++j) challenges[j] = entries[j]->claim.h;
  if (cofactored) {
    halve_each<Halver, C::order, false>(challenges, fractions);
  } else if constexpr (C::cofactor > 1 && is_power_of_two(C::cofactor)) {
    halve_each<Halver, C::points, true>(challenges, fractions);
  } else {
    return 0;  // The rules have been refused.
  }

  if constexpr (G::lanes == 1) {
    const auto equation = HalvedEquation<Curve>::from(fractions[0], entries[0]->claim.s, challenges[0]);
    auto residue = quadruple_scalar_product<G, SingleMethod::fastest>(equation, to_adder<Curve>(r),
                                                                      to_adder<Curve>(key));
    return vanishing_lanes<G>(residue, cofactored);
  } else {
    typename C::SignedScalar base_scalars[G::lanes], r_scalars[G::lanes], key_scalars[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) {
      const auto equation = HalvedEquation<Curve>::from(fractions[j], entries[j]->claim.s, challenges[j]);
      base_scalars[j] = equation.base, r_scalars[j] = equation.r, key_scalars[j] = equation.key;
    }
    auto base = base_window_term<G>(base_scalars);
    // Long products keep their temporaries on the stack, where two full tables of Ed448 would then not fit.
    constexpr bool is_crowded = backend.has_long_products && sizeof(Multiples<G, 8>) > 16 * 1024;
    Multiples<G, is_crowded ? 4 : 8> r_multiples;
    Multiples<G, 8> key_multiples;
    r_multiples.build(to_adder<Curve>(r));
    key_multiples.build(to_adder<Curve>(key));
    auto r_term = window_term(r_multiples, r_scalars), key_term = window_term(key_multiples, key_scalars);
    auto residue = straus<G>(r_term, key_term, base);
    return vanishing_lanes<G>(residue, cofactored);
  }
}

/// R and the key, side by side. Requires: if one R is decoded, so are all the points.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE void find_points(Decompressed<Curve, 2>& points,
                                     const Entry<E>* const* entries) noexcept {
  constexpr size_t lanes = BulkGroup<Curve>::lanes;
  if (entries[0]->r_state == PointState::decoded) {
    points.point[0] = find_point(entries, Role::r).point[0];
    points.point[1] = find_point(entries, Role::key).point[0];
    points.on_curve[0] = points.on_curve[1] = first_lanes(lanes);
  } else {
    const typename E::Compressed* compressed[2 * lanes];
    for (size_t j = 0; j < lanes; ++j)
      compressed[j] = &entries[j]->claim.r, compressed[lanes + j] = &entries[j]->claim.key;
    decode<E>(points, compressed);
  }
}

template <class E>
HALFSCALAR_INLINE void conclude_lanes(Verdict* out, const Entry<E>* const* entries, Mask key_on_curve,
                                      LaneFindings found) noexcept {
  for (size_t j = 0; j < vector_lanes; ++j) {
    out[j] = conclude(entries[j]->claim, has_lane(key_on_curve, j), has_lane(found.r_on_curve, j),
                      has_lane(found.holds, j));
  }
}

/// Sets out[j] to the verdict of *entries[j], for every lane. If `prepared`, all keys have one kind of table.
template <class E, class Halver>
HALFSCALAR_INLINE void check_lanes(Scope& /*scope*/, Verdict* out, const Entry<E>* const* entries,
                                   bool prepared, bool cofactored) noexcept {
  using Curve = typename E::Curve;
  constexpr size_t lanes = BulkGroup<Curve>::lanes;
  Mask key_on_curve = first_lanes(lanes);
  LaneFindings found{};
  if (prepared) {
    found = check_prepared_lanes(entries, cofactored);
  } else {
    Decompressed<Curve, 2> points;
    find_points(points, entries);
    key_on_curve = points.on_curve[1];
    found = {points.on_curve[0],
             halved_equations_hold<E, Halver>(entries, points.point[0], points.point[1], cofactored)};
  }
  conclude_lanes(out, entries, key_on_curve, found);
}

}  // namespace HALFSCALAR_KERNELS

#endif
