// One signature under a raw key, with the lowest latency.
#ifndef HALFSCALAR_VERIFY_SINGLE_SINGLE_KERNEL
#define HALFSCALAR_VERIFY_SINGLE_SINGLE_KERNEL

#include <halfscalar/verify/single/sliding.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// The multiples of B in the low half and of B' in the high half, built on first use.
template <class Curve>
struct PairedBase : Multiples<EdwardsPair<Curve>, multiples_of(fixed_halves_comb<Curve>)> {
  HALFSCALAR_NOINLINE PairedBase() noexcept {
    using G = EdwardsPair<Curve>;
    using F = typename G::F;
    const auto base = G::template from_lanes<0, 0>(
        G::Wide::from_affine(F::template constant<G::C::base_x>(), F::template constant<G::C::base_y>()));
    auto shifted = base;
    double_point<G>(shifted, fixed_halves_comb<Curve>.spacing);
    this->build(choose(first_lanes(4), base, shifted));
  }

  HALFSCALAR_INLINE static const PairedBase& get() noexcept {
    static const PairedBase table;
    return table;
  }
};

/// Each half of a pair sums two of the four terms: R and B in the low half, A and B' in the high half.
/// Fixed windows keep the halves in step.
template <class E, class Halver>
HALFSCALAR_NOINLINE Verdict check_paired(const Claim<E>& claim, bool cofactored) noexcept {
  using Curve = typename E::Curve;
  using G = EdwardsPair<Curve>;
  const typename E::Compressed* const compressed[8] = {&claim.r, &claim.key, &claim.r, &claim.r,
                                                       &claim.r, &claim.r,   &claim.r, &claim.r};
  const auto equation = HalvedEquation<Curve>::template of<Halver>(claim.s, claim.h, cofactored);
  Decompressed<Curve, 1> points;
  decode<E>(points, compressed);

  Multiples<G, 8> multiples;
  multiples.build(G::template from_lanes<0, 1>(points.point[0]));
  const typename G::C::SignedScalar scalars[2] = {equation.r, equation.key};
  auto variable = window_term(multiples, scalars);

  const PairedBase<Curve>& table = PairedBase<Curve>::get();
  WindowTerm<G, typename G::Row> base(&table.neutral, fixed_halves_comb<Curve>, 2);
  for (int half = 0; half < 2; ++half)
    base.set(static_cast<size_t>(half), table.rows[0], equation.base, half);

  auto residue = straus<G>(variable, base);
  add_point<G>(residue, G::swap_halves(residue));
  return conclude(claim, has_lane(points.on_curve[0], 1), has_lane(points.on_curve[0], 0),
                  vanishing_lanes<G>(residue, cofactored) != 0);
}

template <class E, SingleMethod Method, class Halver>
Verdict check_claim(Scope& /*scope*/, const Claim<E>& claim, bool cofactored) noexcept {
  using Curve = typename E::Curve;
  if constexpr (Method == SingleMethod::fastest && has_pair_group<Curve>) {
    return check_paired<E, Halver>(claim, cofactored);
  } else if constexpr (can_saturate<CurveTraits<Curve>::p>) {
    return scalar::check_sliding<E, Method, Halver>(claim, cofactored);
  } else {  // mulx alone gains nothing that would pay for compiling this twice.
    return portable::check_sliding<E, Method, Halver>(claim, cofactored);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
