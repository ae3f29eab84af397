// The three checks of verify/each for a signature without v, which gives only r = x(R) modulo the order.
//
// With no R to halve against, s B - h A = (X : Y : Z) is computed in full, unless halved_x.kernel.hpp serves.
// Its x is below p, and by Hasse's bound that leaves two candidates: the claim holds if Z is not 0, and X = r
// Z or X = (r + order) Z. So no inversion is needed. The second counts only if r + order < p.
#ifndef HALFSCALAR_VERIFY_ECDSA_X_ONLY_KERNEL
#define HALFSCALAR_VERIFY_ECDSA_X_ONLY_KERNEL

#include <halfscalar/scheme/ecdsa/reader.hpp>
#include <halfscalar/verify/ecdsa/halved_x.kernel.hpp>
#include <halfscalar/verify/endomorphism.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// The candidate for x that is not r, or else r again.
template <class Curve>
HALFSCALAR_INLINE typename CurveTraits<Curve>::Coordinate other_candidate(
    const Sec1Point<Curve>& r) noexcept {
  typename CurveTraits<Curve>::Coordinate x{};
  return lift_r<Curve>(x, r_of(r), true) ? x : r.coordinate.x;
}

template <class Curve>
HALFSCALAR_NOINLINE bool has_x_of(const Sec1Point<Curve>& r, const Projective<Curve>& sum) noexcept {
  using Coordinates = Residues<CurveTraits<Curve>::p>;
  if (is_zero(sum.z)) return false;
  return Coordinates::multiply(r.coordinate.x, sum.z) == sum.x ||
         Coordinates::multiply(other_candidate(r), sum.z) == sum.x;
}

/// The same in each lane.
template <class Curve>
HALFSCALAR_NOINLINE Mask lanes_with_x_of(const Sec1Point<Curve>* const* r,
                                         const typename BulkGroup<Curve>::Point& sum) noexcept {
  using G = BulkGroup<Curve>;
  using F = typename G::F;
  typename F::Int others[G::lanes];
  const typename F::Int* candidates[2][G::lanes];
  for (size_t j = 0; j < G::lanes; ++j) {
    others[j] = other_candidate(*r[j]);
    candidates[0][j] = &r[j]->coordinate.x, candidates[1][j] = others + j;
  }
  Mask equal = 0;
  for (const auto& x : candidates) equal |= F::zeros(F::mul(F::from_integers(x), sum.z) - sum.x);
  return equal & ~G::identity_lanes(sum);
}

/// Requires: a claim without fault, whose key is this point of the curve.
template <class Halver, class E, class Curve>
HALFSCALAR_INLINE bool claim_has_x(const Claim<E>& claim, const Point<Curve>& key) noexcept {
  if constexpr (can_halve_x<Curve>) {
    const auto& x = claim.r.coordinate.x;
    if (!has_half_rate_vectors() && other_candidate(claim.r) == x)
      return has_x_by_halves<Curve, Halver>(claim.s, claim.h, key, x);
  }
  return has_x_of(claim.r, single_product<Curve>(claim.s, claim.h, key));
}

template <class E, SingleMethod Method, class Halver>
  requires gives_only_x<E>
Verdict check_claim(Scope& /*scope*/, const Claim<E>& claim, bool /*cofactored*/) noexcept {
  using Curve = typename E::Curve;
  Point<Curve> key{};
  const bool key_on_curve = find_affine(key, claim.key);
  return conclude(claim, key_on_curve, true, key_on_curve && claim.status && claim_has_x<Halver>(claim, key));
}

template <class E, class Curve = typename E::Curve>
  requires gives_only_x<E>
Verdict check_prepared(Scope& /*scope*/, const Claim<E>& claim, const AffineRow<Curve>* table,
                       const Comb& comb, bool /*cofactored*/) noexcept {
  return conclude(claim, true, true,
                  has_x_of(claim.r, single_comb_product<Curve>(claim.s, claim.h, table, comb)));
}

/// s B - h A under raw keys. Sets `on_curve` to the lanes whose key is.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_INLINE typename BulkGroup<Curve>::Point raw_lane_products(
    Mask& on_curve, const Entry<E>* const* entries) noexcept {
  using G = BulkGroup<Curve>;
  const Sec1Point<Curve>* keys[G::lanes];
  for (size_t j = 0; j < G::lanes; ++j) keys[j] = &entries[j]->claim.key;
  typename G::Point points;
  on_curve = decode_sec1(points, keys);
  return unprepared_lane_products(entries, points);
}

template <class E, class Halver>
  requires gives_only_x<E>
HALFSCALAR_INLINE void check_lanes([[maybe_unused]] Scope& scope, Verdict* out,
                                   const Entry<E>* const* entries, [[maybe_unused]] bool prepared,
                                   [[maybe_unused]] bool cofactored) noexcept {
  using G = BulkGroup<typename E::Curve>;
  if constexpr (G::lanes == 1) {  // The same work, so it is compiled once.
    out[0] = check_claim<E, SingleMethod::fastest, Halver>(scope, entries[0]->claim, cofactored);
  } else {
    Mask on_curve = first_lanes(G::lanes);
    const typename G::Point sum =
        prepared ? prepared_lane_products(entries) : raw_lane_products(on_curve, entries);
    const typename E::Compressed* r[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) r[j] = &entries[j]->claim.r;
    const Mask holds = lanes_with_x_of(r, sum);
    for (size_t j = 0; j < G::lanes; ++j)
      out[j] = conclude(entries[j]->claim, has_lane(on_curve, j), true, has_lane(holds, j));
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
