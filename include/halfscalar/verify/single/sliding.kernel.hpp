// One signature in one lane, with sliding windows: the four methods of ElSheikh et al., section 5.2, and ours
// for scalar targets.
//
// DSM computes s B - h A and compares it with R. QSM sums the four half-size terms of the halved equation, in
// which B's scalar is cut in two, for B and B' = 2^spacing B.
#ifndef HALFSCALAR_VERIFY_SINGLE_SLIDING_KERNEL
#define HALFSCALAR_VERIFY_SINGLE_SLIDING_KERNEL

#include <halfscalar/msm/straus.kernel.hpp>
#include <halfscalar/verify/compare.kernel.hpp>
#include <halfscalar/verify/halved_equation.hpp>
#include <halfscalar/verify/plan.hpp>

namespace HALFSCALAR_KERNELS {

template <class G>
using OddMultiples = Multiples<G, 8, true>;

constexpr int base_window(SingleMethod method, const WindowTable& table) noexcept {
  if (method == SingleMethod::fastest) return table.width;
  return method == SingleMethod::dsm_b_double_pre ? 8 : 7;
}

/// The multiples of B (part 0) or B' (part 1).
template <class Curve>
HALFSCALAR_INLINE const AffineRow<Curve>* base_multiples(size_t part) noexcept {
  return BaseHalves<Curve, sliding_halves<Curve>>::get() + part * multiples_of(sliding_halves<Curve>);
}

template <class G, SingleMethod Method, class Curve = typename G::Curve>
HALFSCALAR_INLINE SlidingTerm<G, AffineRow<Curve>> base_term(
    size_t part, const typename G::C::SignedScalar& scalar) noexcept {
  return {{scalar, base_window(Method, sliding_halves<Curve>)}, base_multiples<Curve>(part), 0};
}

/// s B - h A. G may be any group of one lane.
template <class G, SingleMethod Method>
HALFSCALAR_NOINLINE typename G::Point double_scalar_product(const typename G::C::Scalar& s,
                                                            const typename G::C::Scalar& h,
                                                            const typename G::Point& key) noexcept {
  OddMultiples<G> key_multiples;
  key_multiples.build(key);
  auto base = base_term<G, Method>(0, {s, false});
  auto key_term = sliding_term(key_multiples, {h, true});
  return straus<G>(base, key_term);
}

/// The left side of a halved equation. G may be any group of one lane.
template <class G, SingleMethod Method>
HALFSCALAR_NOINLINE typename G::Point quadruple_scalar_product(
    const HalvedEquation<typename G::Curve>& equation, const typename G::Point& r,
    const typename G::Point& key) noexcept {
  OddMultiples<G> r_multiples, key_multiples;
  r_multiples.build(r);
  key_multiples.build(key);
  auto r_term = sliding_term(r_multiples, equation.r), key_term = sliding_term(key_multiples, equation.key);
  auto low = base_term<G, Method>(0, low_half<typename G::Curve>(equation.base));
  if constexpr (Method == SingleMethod::qsm_b) {
    OddMultiples<G> high_multiples;
    high_multiples.build(point_from_row<G>(*base_multiples<typename G::Curve>(1)));
    auto high = sliding_term(high_multiples, high_half<typename G::Curve>(equation.base));
    return straus<G>(r_term, key_term, low, high);
  } else {
    auto high = base_term<G, Method>(1, high_half<typename G::Curve>(equation.base));
    return straus<G>(r_term, key_term, low, high);
  }
}

template <class E, SingleMethod Method, class Halver>
HALFSCALAR_NOINLINE Verdict check_sliding(const Claim<E>& claim, bool cofactored) noexcept {
  using Curve = typename E::Curve;
  using G = BulkGroup<Curve>;
  using Sum = BulkAdder<Curve>;
  static_assert(G::lanes == 1);
  if constexpr (Method == SingleMethod::dsm_b || Method == SingleMethod::dsm_b_double_pre) {
    typename G::Point key;
    if (!decode_one<E>(key, claim.key)) return conclude(claim, false, true, false);
    auto expected =
        from_adder<Curve>(double_scalar_product<Sum, Method>(claim.s, claim.h, to_adder<Curve>(key)));
    return compare_with_r(claim, expected, cofactored);
  } else {
    const typename E::Compressed* const compressed[2] = {&claim.r, &claim.key};
    Decompressed<Curve, 2> points;
    decode<E>(points, compressed);
    const auto equation = HalvedEquation<Curve>::template of<Halver>(claim.s, claim.h, cofactored);
    auto residue = quadruple_scalar_product<Sum, Method>(equation, to_adder<Curve>(points.point[0]),
                                                         to_adder<Curve>(points.point[1]));
    return conclude(claim, points.on_curve[1] != 0, points.on_curve[0] != 0,
                    vanishing_lanes<Sum>(residue, cofactored) != 0);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
