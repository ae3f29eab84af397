// The paper's batch (ElSheikh et al., section 4.2), which Combiner::half_size selects.
//
// For one random U, halving h / U gives tau h = U rho with tau and rho of half size. With each equation's tau
// as its coefficient, the keys' scalars are short too: (sum tau s) B = sum tau R + U sum rho A. The tau are
// not independent, so soundness is heuristic: see docs/batches.md.
#ifndef HALFSCALAR_VERIFY_BATCH_HALF_SIZE_KERNEL
#define HALFSCALAR_VERIFY_BATCH_HALF_SIZE_KERNEL

#include <halfscalar/msm/msm.kernel.hpp>
#include <halfscalar/verify/batch/terms.hpp>
#include <halfscalar/verify/each/equation_lanes.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// The paper's U, which is not zero, and its inverse.
template <class Curve>
struct CommonFactor {
  using C = CurveTraits<Curve>;
  typename C::Scalar value, reciprocal;

  HALFSCALAR_NOINLINE static CommonFactor from(const Seed& seed) noexcept {
    const auto u = C::Scalars::reduce(seed);
    const auto inverse_of_u = odd_inverse_or_zero<C::order>(u);
    return is_zero(inverse_of_u) ? CommonFactor{{{1}}, {{1}}} : CommonFactor{u, inverse_of_u};
  }
};

/// The cofactored s B = R + h A for points in rows. It runs in one lane.
template <class Curve, class Halver>
bool rows_satisfy(const typename CurveTraits<Curve>::Scalar& s, const AffineRow<Curve>& r,
                  const typename CurveTraits<Curve>::Scalar& h, const AffineRow<Curve>& key) noexcept {
  using G = BulkGroup<Curve>;
  const auto equation = HalvedEquation<Curve>::template of<Halver>(s, h, true);
  auto residue = quadruple_scalar_product<G, SingleMethod::fastest>(equation, point_from_row<G>(r),
                                                                    point_from_row<G>(key));
  return vanishing_lanes<G>(residue, true) != 0;
}

template <class E>
struct SameChallenge {
  const Chunk<E>& chunk;
  const Claim<E>& claim;
  bool operator()(size_t other) const noexcept { return chunk.at(other).claim.h == claim.h; }
};

/// Entries with equal challenges would get equal coefficients, and their errors could cancel. So could those
/// of challenges in a small ratio, which a birthday search finds among short ones of either sign.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE void set_aside_weak_challenges(const Chunk<E>& chunk) noexcept {
  FirstSeen challenges(chunk.indices, chunk.size, chunk.seed);
  for (size_t position = 0; position < chunk.size; ++position) {
    if (!chunk.takes_part(position)) continue;
    const Claim<E>& claim = chunk.visit(position).claim;
    const bool is_short =
        bit_length(least_scalar<Curve>(claim.h, false).magnitude) < CurveTraits<Curve>::order_bits - 24;
    if (is_short || challenges.offer(position, claim.h, SameChallenge<E>{chunk, claim}) != position)
      chunk.set_aside(position);
  }
}

/// Tests the cofactored equations of a decoded chunk, but for those that it sets aside (equations 11 and 13).
template <class E, MsmMethod Msm, class Halver, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE bool half_size_combination_holds(Scope& /*scope*/, const Chunk<E>& chunk) noexcept {
  using C = CurveTraits<Curve>;
  set_aside_weak_challenges(chunk);
  const auto u = CommonFactor<Curve>::from(chunk.seed);
  Accumulator<Curve, C::scalar_limbs> s_sum{};
  Accumulator<Curve, 0> key_sum{};
  MsmTerm<Curve>*const r_terms = chunk.terms, *const key_terms = chunk.terms + chunk.size;
  size_t rs = 0, keys = 0;
  for (size_t first = 0; first < chunk.size; first += vector_lanes) {
    typename C::Scalar v[vector_lanes] = {};
    Fraction<C::scalar_limbs> fractions[vector_lanes];
    const size_t size = min_of(vector_lanes, chunk.size - first);
    for (size_t j = 0; j < size; ++j) v[j] = C::Scalars::multiply(chunk.at(first + j).claim.h, u.reciprocal);
    halve_each<Halver, C::order, false>(v, fractions);
    for (size_t position = first; position < first + size; ++position) {
      const Entry<E>& entry = chunk.at(position);
      if (chunk.takes_part(position)) {
        const auto& [rho, tau] = fractions[position - first];
        r_terms[rs++] = {entry.r_row, tau};
        key_sum.add(Signed<1>{{{1}}, rho.negative}, rho.magnitude);
        s_sum.add(tau, entry.claim.s);
      }
      const bool ends_key =
          position + 1 == chunk.size || chunk.signer[position + 1] != chunk.signer[position];
      if (!ends_key || is_zero(key_sum.sum)) continue;
      key_terms[keys++] = {entry.key_row, least_scalar<Curve>(key_sum.value(), false)};
      key_sum = {};
    }
  }
  const auto r = multiscalar_sum<Curve, Msm>(r_terms, rs, chunk.arena(0));
  const auto key = multiscalar_sum<Curve, Msm>(key_terms, keys, chunk.arena(0));
  return scalar::rows_satisfy<Curve, Halver>(s_sum.value(), affine_row(r), u.value, affine_row(key));
}

}  // namespace HALFSCALAR_KERNELS

#endif
