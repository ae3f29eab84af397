// One equation in each lane, each with its own answer and no randomness.
#ifndef HALFSCALAR_VERIFY_EACH_EQUATION_LANES_KERNEL
#define HALFSCALAR_VERIFY_EACH_EQUATION_LANES_KERNEL

#include <halfscalar/halve/lanes.kernel.hpp>
#include <halfscalar/verify/entry.hpp>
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
template <class Curve, class Halver>
HALFSCALAR_NOINLINE Mask halved_equations_hold(const Entry<Curve>* const* entries,
                                               const typename WideGroup<Curve>::Point& r,
                                               const typename WideGroup<Curve>::Point& key,
                                               bool cofactored) noexcept {
  using G = WideGroup<Curve>;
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
    auto residue = quadruple_scalar_product<G, SingleMethod::fastest>(equation, r, key);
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
    r_multiples.build(r);
    key_multiples.build(key);
    auto r_term = window_term(r_multiples, r_scalars), key_term = window_term(key_multiples, key_scalars);
    auto residue = straus<G>(r_term, key_term, base);
    return vanishing_lanes<G>(residue, cofactored);
  }
}

/// The same for entries whose keys are all prepared, in one size.
template <class Curve>
HALFSCALAR_NOINLINE Mask prepared_equations_hold(const Entry<Curve>* const* entries,
                                                 const typename WideGroup<Curve>::Point& r,
                                                 bool cofactored) noexcept {
  using G = WideGroup<Curve>;
  CombTerm<G> base(&neutral_row<Curve>, base_comb<Curve>),
      key(&neutral_row<Curve>, key_comb<Curve>(entries[0]->size));
  for (size_t j = 0; j < G::lanes; ++j) {
    base.set(j, BaseComb<Curve, base_comb<Curve>>::get(), {entries[j]->claim.s, false});
    key.set(j, entries[j]->key_row, {entries[j]->claim.h, true});
  }
  key.prefetch();
  auto residue = straus<G>(base, key);
  add_addend<G>(residue, G::addend(r), first_lanes(G::lanes));
  return vanishing_lanes<G>(residue, cofactored);
}

}  // namespace HALFSCALAR_KERNELS

#endif
