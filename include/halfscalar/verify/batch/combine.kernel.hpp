// The two ways to test the cofactored equations of the entries [first, end) of a decoded chunk at once.
// Entries with a fault take no part.
#ifndef HALFSCALAR_VERIFY_BATCH_COMBINE_KERNEL
#define HALFSCALAR_VERIFY_BATCH_COMBINE_KERNEL

#include <halfscalar/msm/msm.kernel.hpp>
#include <halfscalar/verify/batch/chunk.hpp>
#include <halfscalar/verify/batch/transcript.kernel.hpp>
#include <halfscalar/verify/each/equation_lanes.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Whether the chunk's terms before `term`, the key sums of [first, end) and -s_sum B add up to a point of
/// small order.
template <class E, MsmMethod Msm, class Curve = typename E::Curve>
HALFSCALAR_INLINE bool sum_vanishes(Chunk<E, Combiner::independent>& chunk, MsmTerm<Curve>* term,
                                    size_t first, size_t end, const Accumulator<Curve, 2>& s_sum,
                                    Arena arena) noexcept {
  term = append_key_terms(term, chunk, first, end);
  *term++ = {&base_row<Curve>, least_scalar<Curve>(s_sum.value(), true)};
  return has_small_order(
      multiscalar_sum<Curve, Msm>(chunk.terms, static_cast<size_t>(term - chunk.terms), arena));
}

/// sum z R + sum (z h) A - (sum z s) B has small order, for independent z in [-2^127, 2^127).
/// If an equation is false, at most one value of its z makes this hold.
template <class E, MsmMethod Msm, class Halver>
HALFSCALAR_NOINLINE bool combination_holds(Chunk<E, Combiner::independent>& chunk, size_t first, size_t end,
                                           Arena arena) noexcept {
  using Curve = typename E::Curve;
  Accumulator<Curve, 2> s_sum{};
  MsmTerm<Curve>* term = chunk.terms;
  for (size_t i = first; i < end; ++i) {
    const Entry<E>& entry = chunk.visit(i);
    if (!entry.takes_part()) continue;
    const u64 sign = shift_signed(chunk.random[i].limbs[1], 63);
    const Signed<2> z{negated_if(chunk.random[i], sign), sign != 0};
    chunk.key_sums[chunk.signer[i]].add(z, entry.claim.h);
    s_sum.add(z, entry.claim.s);
    *term++ = {entry.r_row, {resize<CurveTraits<Curve>::scalar_limbs>(z.magnitude), z.negative}};
  }
  return sum_vanishes<E, Msm>(chunk, term, first, end, s_sum, arena);
}

/// The paper's U, which is not zero, and its inverse.
template <class Curve>
struct CommonFactor {
  using C = CurveTraits<Curve>;
  typename C::Scalar value, reciprocal;

  HALFSCALAR_NOINLINE static CommonFactor from(const Seed& seed) noexcept {
    const auto u = C::Scalars::reduce(seed);
    const auto inverse_of_u = inverse_or_zero<C::order>(u);
    return is_zero(inverse_of_u) ? CommonFactor{{{1}}, {{1}}} : CommonFactor{u, inverse_of_u};
  }
};

/// The cofactored s B = R + h A for points in rows. It runs in one lane.
template <class Curve, class Halver>
bool rows_satisfy(const typename CurveTraits<Curve>::Scalar& s, const AffineRow<Curve>& r,
                  const typename CurveTraits<Curve>::Scalar& h, const AffineRow<Curve>& key) noexcept {
  using G = WideGroup<Curve>;
  const auto equation = HalvedEquation<Curve>::template of<Halver>(s, h, true);
  auto residue = quadruple_scalar_product<G, SingleMethod::fastest>(equation, point_from_row<G>(r),
                                                                    point_from_row<G>(key));
  return vanishing_lanes<G>(residue, true) != 0;
}

/// (sum tau s) B = sum tau R + U sum rho A, with tau h = U rho (ElSheikh et al., equations 11 and 13).
/// Requires: no two of the entries have the same challenge, since they would share tau.
template <class E, MsmMethod Msm, class Halver>
HALFSCALAR_NOINLINE bool combination_holds(Chunk<E, Combiner::half_size>& chunk, size_t first, size_t end,
                                           Arena arena) noexcept {
  using Curve = typename E::Curve;
  using C = CurveTraits<Curve>;
  const auto u = CommonFactor<Curve>::from(chunk.seed);
  Accumulator<Curve, C::scalar_limbs> s_sum{};
  MsmTerm<Curve>* term = chunk.terms;
  for (size_t done = first; done < end; done += vector_lanes) {
    typename C::Scalar v[vector_lanes] = {};
    Fraction<C::scalar_limbs> fractions[vector_lanes];
    const size_t size = min(vector_lanes, end - done);
    for (size_t j = 0; j < size; ++j)
      v[j] = C::Scalars::multiply(chunk.entries[done + j].claim.h, u.reciprocal);
    halve_each<Halver, C::order, false>(v, fractions);
    for (size_t j = 0; j < size; ++j) {
      const Entry<E>& entry = chunk.entries[done + j];
      const auto& [rho, tau] = fractions[j];
      if (!entry.takes_part()) continue;
      *term++ = {entry.r_row, tau};
      chunk.key_sums[chunk.signer[done + j]].add(Signed<1>{{{1}}, rho.negative}, rho.magnitude);
      s_sum.add(tau, entry.claim.s);
    }
  }
  const MsmTerm<Curve>* const end_of_keys = append_key_terms(term, chunk, first, end);
  const auto r = multiscalar_sum<Curve, Msm>(chunk.terms, static_cast<size_t>(term - chunk.terms), arena);
  const auto key = multiscalar_sum<Curve, Msm>(term, static_cast<size_t>(end_of_keys - term), arena);
  return scalar::rows_satisfy<Curve, Halver>(s_sum.value(), affine_row(r), u.value, affine_row(key));
}

}  // namespace HALFSCALAR_KERNELS

#endif
