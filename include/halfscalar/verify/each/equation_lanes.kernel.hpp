// One equation in each lane, each with its own answer and no randomness.
//
// Under a raw key the claim s B = R + h A is halved to (tau s) B - tau R - rho A = 0, which takes half the
// doublings (verify/halved_equation.hpp); an endomorphism does as much for less. Under a prepared key,
// s B - h A is a sum of table rows.
#ifndef HALFSCALAR_VERIFY_EACH_EQUATION_LANES_KERNEL
#define HALFSCALAR_VERIFY_EACH_EQUATION_LANES_KERNEL

#include <halfscalar/halve/lanes.kernel.hpp>
#include <halfscalar/verify/entry.hpp>
#include <halfscalar/verify/products.kernel.hpp>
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
                                               const typename WideGroup<Curve>::Point& r,
                                               const typename WideGroup<Curve>::Point& key,
                                               bool cofactored) noexcept {
  using G = WideAdder<Curve>;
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
    typename C::SignedScalar r_scalars[G::lanes], key_scalars[G::lanes];
    CombTerm<G> base(&neutral_row<Curve>, fixed_halves_comb<Curve>);
    for (size_t j = 0; j < G::lanes; ++j) {
      const auto equation = HalvedEquation<Curve>::from(fractions[j], entries[j]->claim.s, challenges[j]);
      base.set(j, BaseComb<Curve, fixed_halves_comb<Curve>>::get(), equation.base);
      r_scalars[j] = equation.r, key_scalars[j] = equation.key;
    }
    Multiples<G, 8> r_multiples, key_multiples;
    r_multiples.build(to_adder<Curve>(r));
    key_multiples.build(to_adder<Curve>(key));
    auto r_term = window_term(r_multiples, r_scalars), key_term = window_term(key_multiples, key_scalars);
    auto residue = straus<G>(r_term, key_term, base);
    return vanishing_lanes<G>(residue, cofactored);
  }
}

/// s B - h A in full, given the keys' points.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_INLINE typename WideGroup<Curve>::Point unprepared_lane_products(
    const Entry<E>* const* entries, const typename WideGroup<Curve>::Point& keys) noexcept {
  constexpr size_t lanes = WideGroup<Curve>::lanes;
  typename CurveTraits<Curve>::Scalar s[lanes], h[lanes];
  for (size_t j = 0; j < lanes; ++j) s[j] = entries[j]->claim.s, h[j] = entries[j]->claim.h;
  return lane_products<Curve>(s, h, keys);
}

/// s B - h A for entries whose keys are all prepared, in one size.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_INLINE typename WideGroup<Curve>::Point prepared_lane_products(
    const Entry<E>* const* entries) noexcept {
  constexpr size_t lanes = WideGroup<Curve>::lanes;
  typename CurveTraits<Curve>::Scalar s[lanes], h[lanes];
  const AffineRow<Curve>* tables[lanes];
  for (size_t j = 0; j < lanes; ++j)
    s[j] = entries[j]->claim.s, h[j] = entries[j]->claim.h, tables[j] = entries[j]->key_row;
  return lane_comb_products<Curve>(s, h, tables, key_comb<Curve>(entries[0]->size));
}

/// R, and the key unless it is prepared. Requires: if one R is decoded, so are all the points.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE void find_points(Decompressed<Curve, 2>& points, const Entry<E>* const* entries,
                                     bool prepared) noexcept {
  using G = WideGroup<Curve>;
  const typename E::Compressed* compressed[2 * G::lanes];
  const AffineRow<Curve>* rows[2 * G::lanes];
  for (size_t j = 0; j < G::lanes; ++j) {
    compressed[j] = &entries[j]->claim.r, compressed[G::lanes + j] = &entries[j]->claim.key;
    rows[j] = entries[j]->r_row, rows[G::lanes + j] = entries[j]->key_row;
  }
  points.on_curve[0] = points.on_curve[1] = first_lanes(G::lanes);
  if (entries[0]->r_state == PointState::decoded) {
    points.point[0] = point_from_rows<G>(rows);
    if (!prepared) points.point[1] = point_from_rows<G>(rows + G::lanes);
  } else if (prepared) {
    Decompressed<Curve, 1> r;
    decode<E>(r, compressed);
    points.point[0] = r.point[0], points.on_curve[0] = r.on_curve[0];
  } else {
    decode<E>(points, compressed);
  }
}

/// The lanes in which sum = r. Requires: r has Z = 1.
template <class G>
HALFSCALAR_INLINE Mask equal_lanes(const typename G::Point& sum, const typename G::Point& r,
                                   [[maybe_unused]] bool cofactored) noexcept {
  if constexpr (G::C::edwards) {
    typename G::Point residue = sum;
    add_addend<G>(residue, G::addend(r), first_lanes(G::lanes));
    return vanishing_lanes<G>(residue, cofactored);
  } else {  // A neutral sum has Y != 0 = y Z.
    using F = typename G::F;
    return F::zeros(F::mul(r.x, sum.z) - sum.x) & F::zeros(F::mul(r.y, sum.z) - sum.y);
  }
}

/// Out of line, so that its points take no stack while the halved equations run.
template <class E, class G = WideGroup<typename E::Curve>>
HALFSCALAR_NOINLINE Mask prepared_equations_hold(const Entry<E>* const* entries, const typename G::Point& r,
                                                 bool cofactored) noexcept {
  return equal_lanes<G>(prepared_lane_products(entries), r, cofactored);
}

/// Sets out[j] to the verdict of *entries[j], for every lane. If `prepared`, all keys are so, in one size.
template <class E, class Halver>
HALFSCALAR_INLINE void check_lanes(Scope& /*scope*/, Verdict* out, const Entry<E>* const* entries,
                                   bool prepared, bool cofactored) noexcept {
  using G = WideGroup<typename E::Curve>;
  Decompressed<typename E::Curve, 2> points;
  find_points(points, entries, prepared);
  Mask holds = 0;
  if (prepared) {
    holds = prepared_equations_hold(entries, points.point[0], cofactored);
  } else if constexpr (HasEndomorphism<typename E::Curve>) {
    holds = equal_lanes<G>(unprepared_lane_products(entries, points.point[1]), points.point[0], cofactored);
  } else {
    holds = halved_equations_hold<E, Halver>(entries, points.point[0], points.point[1], cofactored);
  }
  for (size_t j = 0; j < G::lanes; ++j) {
    out[j] = conclude(entries[j]->claim, has_lane(points.on_curve[1], j), has_lane(points.on_curve[0], j),
                      has_lane(holds, j));
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
