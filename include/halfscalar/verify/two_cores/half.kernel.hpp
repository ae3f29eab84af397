// Half of a halved equation, for one of two cores (ElSheikh et al., Remark 2).
//
// With B's scalar cut in two, base * B + r * R + key * A is (low * B + r * R) + (high * B' + key * A). Each
// bracket is a double-scalar product of half the length, on a point that its core decodes for itself.
#ifndef HALFSCALAR_VERIFY_TWO_CORES_HALF_KERNEL
#define HALFSCALAR_VERIFY_TWO_CORES_HALF_KERNEL

#include <halfscalar/scheme/custom_decoders.kernel.hpp>
#include <halfscalar/verify/single/single.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Returns whether the point is on the curve. One chain of squares is soonest done in 64-bit words.
template <class E, class Curve = typename E::Curve>
bool decode_half(Scope& /*scope*/, Point<Curve>& out, const typename E::Compressed& compressed) noexcept {
  if constexpr (saturates<Curve> || vector_lanes == 1) {
    return scalar::decode_affine<E>(out, compressed);
  } else {
    return narrow::decode_affine<E>(out, compressed);
  }
}

/// `part` is 0 for B and 1 for B'.
template <class Curve, class Scalar>
HALFSCALAR_NOINLINE Projective<Curve> sum_of_two(const Point<Curve>& point, const Scalar& of_point,
                                                 size_t part, const Scalar& of_base,
                                                 bool cofactored) noexcept {
  using G = SerialGroup<Curve>;
  OddMultiples<G> multiples;
  typename G::Point sum;
  if constexpr (G::by_coordinates) {
    multiples.build(from_coordinates<G>(point, point));
    SlidingTerm<G, typename G::Row> terms[2] = {sliding_term(multiples, of_point),
                                                BaseByCoordinates<G>::term(part, of_base)};
    sum = straus<G>(terms[0], terms[1]);
  } else {
    const auto *const x = &point.x, *const y = &point.y;
    multiples.build(G::from_affine(G::F::from_integers(&x), G::F::from_integers(&y)));
    auto variable = sliding_term(multiples, of_point);
    auto fixed = base_term<G, SingleMethod::fastest>(part, of_base);
    sum = straus<G>(variable, fixed);
  }
  if (cofactored) multiply_point<G>(sum, FixedInt<1>{{G::C::cofactor}});
  return to_projective<Curve>(sum);
}

/// The bracket, times the cofactor if the rules say so.
template <class Curve, class Scalar>
Projective<Curve> sum_half(Scope& /*scope*/, const Point<Curve>& point, const Scalar& of_point, size_t part,
                           const Scalar& of_base, bool cofactored) noexcept {
  return narrow::sum_of_two(point, of_point, part, of_base, cofactored);
}

}  // namespace HALFSCALAR_KERNELS

#endif
