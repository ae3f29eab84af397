// The three checks of verify/each for a signature that carries h and s (scheme/computed_r.hpp).
//
// With no R to halve against, R = s B - h A is computed in full. The challenge needs it in affine form, which
// takes one inversion, shared by the lanes of a vector.
#ifndef HALFSCALAR_VERIFY_COMPUTED_R_KERNEL
#define HALFSCALAR_VERIFY_COMPUTED_R_KERNEL

#include <halfscalar/scheme/computed_r.hpp>
#include <halfscalar/scheme/custom_decoders.kernel.hpp>
#include <halfscalar/verify/endomorphism.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class KeyEncoding>
struct Decoder<ComputedR<KeyEncoding>> : Decoder<KeyEncoding> {};

template <class E, SingleMethod Method, class Halver>
  requires computes_r<E>
Verdict check_claim(Scope& /*scope*/, const Claim<E>& claim, bool /*cofactored*/) noexcept {
  using Curve = typename E::Curve;
  Point<Curve> key{};
  if (!scalar::decode_affine<E>(key, claim.key)) return conclude(claim, false, true, false);
  if (!claim.status) return claim.status;
  const auto [x, y, z] = single_product<Curve>(claim.s, claim.h, key);
  return conclude_with_r(claim, from_projective<Curve>(x, y, z));
}

template <class E, class Curve = typename E::Curve>
  requires computes_r<E>
Verdict check_prepared(Scope& /*scope*/, const Claim<E>& claim, const AffineRow<Curve>* table,
                       const Comb& comb, bool /*cofactored*/) noexcept {
  const auto [x, y, z] = single_comb_product<Curve>(claim.s, claim.h, table, comb);
  return conclude_with_r(claim, from_projective<Curve>(x, y, z));
}

/// Sets out[j] to lane j of the point.
template <class Curve>
HALFSCALAR_NOINLINE void affine_lanes(Point<Curve>* out,
                                      const typename BulkGroup<Curve>::Point& point) noexcept {
  using G = BulkGroup<Curve>;
  using F = typename G::F;
  const Mask neutral = G::identity_lanes(point);
  const auto over_z = reciprocals<F, typename G::C::Coordinates>(carried(point.z));
  const auto x = F::canonical(F::mul(carried(point.x), over_z)),
             y = F::canonical(F::mul(carried(point.y), over_z));
  for (size_t j = 0; j < G::lanes; ++j)
    out[j] = has_lane(neutral, j) ? neutral_point<Curve> : Point<Curve>{x.integer(j), y.integer(j), false};
}

template <class E, class Halver>
  requires computes_r<E>
HALFSCALAR_INLINE void check_lanes([[maybe_unused]] Scope& scope, Verdict* out,
                                   const Entry<E>* const* entries, [[maybe_unused]] bool prepared,
                                   [[maybe_unused]] bool cofactored) noexcept {
  using Curve = typename E::Curve;
  constexpr size_t lanes = BulkGroup<Curve>::lanes;
  if constexpr (lanes == 1) {  // The same work, so it is compiled once.
    out[0] = check_claim<E, SingleMethod::fastest, Halver>(scope, entries[0]->claim, cofactored);
  } else {
    Mask on_curve = first_lanes(lanes);
    Point<Curve> r[lanes];
    if (prepared) {
      affine_lanes(r, prepared_lane_products(entries));
    } else {
      const Decompressed<Curve, 1> keys = find_point(entries, Role::key);
      on_curve = keys.on_curve[0];
      affine_lanes(r, unprepared_lane_products(entries, keys.point[0]));
    }
    for (size_t j = 0; j < lanes; ++j) {
      const Claim<E>& claim = entries[j]->claim;
      const bool is_spare = j > 0 && entries[j] == entries[j - 1];  // Its message is not hashed again.
      out[j] = is_spare                ? out[j - 1]
               : has_lane(on_curve, j) ? conclude_with_r(claim, r[j])
                                       : conclude(claim, false, true, false);
    }
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
