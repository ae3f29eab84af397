// One signature under a raw key, with the lowest latency. Decoding and the sum are each a chain of dependent
// products, so each goes to the back end on which one product is done soonest.
#ifndef HALFSCALAR_VERIFY_SINGLE_SINGLE_KERNEL
#define HALFSCALAR_VERIFY_SINGLE_SINGLE_KERNEL

#include <halfscalar/core/route.hpp>
#include <halfscalar/verify/single/by_coordinates.kernel.hpp>
#include <halfscalar/verify/single/sliding.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Sets points[i] to R and A of claim i. Bit 2i of the result says that R is on the curve, and bit 2i + 1
/// that A is. Requires: one claim, or two if there are several lanes.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE Mask decode_claims(Point<Curve> (*points)[2], const Claim<E>* const* claims,
                                       size_t count) noexcept {
  using F = typename BulkGroup<Curve>::F;
  constexpr size_t vectors = ceil_div<size_t>(2, F::lanes);
  const typename E::Compressed* compressed[vectors * F::lanes];
  for (size_t i = 0; i < vectors * F::lanes; ++i) {
    const Claim<E>& claim = *claims[min_of(i / 2, count - 1)];
    compressed[i] = i % 2 == 0 ? &claim.r : &claim.key;
  }
  Decompressed<Curve, vectors> decoded;
  decode<E>(decoded, compressed);
  Mask on_curve = 0;
  for (size_t k = 0; k < vectors; ++k) {
    const auto x = F::canonical(carried(decoded.point[k].x)), y = F::canonical(carried(decoded.point[k].y));
    for (size_t j = 0; j < min_of(2 * count, F::lanes); ++j)
      points[j / 2][k + j % 2] = {x.integer(j), y.integer(j), false};
    on_curve |= decoded.on_curve[k] << k;
  }
  return on_curve;
}

/// Sets out[i] to the verdict of *claims[i], for Count of 1 or 2. Two claims have four points, which fill a
/// narrow vector, so decoding them takes no longer than decoding two.
template <class E, class Halver, size_t Count>
HALFSCALAR_NOINLINE void check_by_coordinates(Verdict* out, const Claim<E>* const* claims,
                                              bool cofactored) noexcept {
  using Curve = typename E::Curve;
  Point<Curve> points[Count][2];
  Mask on_curve = 0;
  if constexpr (Count == 1 && backend.decodes_in_words && saturates<Curve>) {
    on_curve = scalar::decode_claims<E>(points, claims, Count);
  } else {
    on_curve = narrow::decode_claims<E>(points, claims, Count);
  }
  for (size_t i = 0; i < Count; ++i, on_curve >>= 2) {
    const Claim<E>& claim = *claims[i];
    const auto equation = HalvedEquation<Curve>::template of<Halver>(claim.s, claim.h, cofactored);
    bool holds = false;
    if constexpr (backend.chain == Chain::narrow) {
      holds = narrow::holds_by_coordinates<Curve>(equation, points[i], cofactored);
    } else {
      holds = has_half_rate_vectors() ? narrow::holds_by_coordinates<Curve>(equation, points[i], cofactored)
                                      : holds_by_coordinates<Curve>(equation, points[i], cofactored);
    }
    out[i] = conclude(claim, has_lane(on_curve, 1), has_lane(on_curve, 0), holds);
  }
}

/// Whether check_claim is check_by_coordinates.
template <class E, class Curve = typename E::Curve>
constexpr bool checks_by_coordinates(SingleMethod method) noexcept {
  return method == SingleMethod::fastest && gives_whole_r<E> && !HasEndomorphism<Curve> &&
         SerialGroup<Curve>::by_coordinates;
}

/// The verdict of one claim under a raw key. More constrained overloads serve a curve with an endomorphism
/// (verify/endomorphism.kernel.hpp) and ECDSA without v (verify/ecdsa/x_only.kernel.hpp).
template <class E, SingleMethod Method, class Halver>
Verdict check_claim(Scope& /*scope*/, const Claim<E>& claim, bool cofactored) noexcept {
  using Curve = typename E::Curve;
  if constexpr (checks_by_coordinates<E>(Method)) {
    const Claim<E>* const only = &claim;
    Verdict verdict;
    check_by_coordinates<E, Halver, 1>(&verdict, &only, cofactored);
    return verdict;
  } else if constexpr (saturates<Curve>) {
    return scalar::check_sliding<E, Method, Halver>(claim, cofactored);
  } else {  // Without a four-word field, the `scalar` copy would be no faster.
    return portable::check_sliding<E, Method, Halver>(claim, cofactored);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
