// The halved equation of one signature in vectors, on points held by coordinates.
//
// It is the paper's QSM, base * B + r * R + key * A with B's scalar cut in two, in one of two forms. Four
// lanes hold one sum, and take sliding windows. Eight lanes hold two, each of two terms, and so take fixed
// windows. That is a seventh shorter, and pays unless 512-bit instructions run at half rate.
#ifndef HALFSCALAR_VERIFY_SINGLE_BY_COORDINATES_KERNEL
#define HALFSCALAR_VERIFY_SINGLE_BY_COORDINATES_KERNEL

#include <halfscalar/msm/straus.kernel.hpp>
#include <halfscalar/verify/halved_equation.hpp>

namespace HALFSCALAR_KERNELS {

/// The first point of the group from `first`; the second, if it has one, from `second`.
template <class G>
HALFSCALAR_NOINLINE typename G::Point from_coordinates(const Point<typename G::Curve>& first,
                                                       const Point<typename G::Curve>& second) noexcept {
  using F = typename G::F;
  const typename F::Int one = G::C::one;
  if constexpr (G::C::edwards) {
    const typename F::Int* const left[8] = {&first.x,  &first.y,  &one, &first.x,
                                            &second.x, &second.y, &one, &second.x};
    const typename F::Int* const right[8] = {&one, &one, &one, &first.y, &one, &one, &one, &second.y};
    return F::mul(F::from_integers(left), F::from_integers(right));
  } else {
    const typename F::Int* const xy1[8] = {&first.x, &first.y, &one, &one, &second.x, &second.y, &one, &one};
    return G::from_affine(F::from_integers(xy1));
  }
}

/// Multiples of B and of B' = 2^spacing B, built on first use: odd ones for one sum, and all for two.
template <class G>
struct BaseByCoordinates {
  using Curve = typename G::Curve;
  static constexpr bool slides = G::lanes == 1;
  static constexpr Comb comb = slides ? halves_comb<Curve> : fixed_halves_comb<Curve>;

  Multiples<G, multiples_of(comb), slides> tables[2 / G::lanes];

  HALFSCALAR_NOINLINE BaseByCoordinates() noexcept {
    const auto base = from_coordinates<G>(base_point<Curve>, base_point<Curve>);
    auto shifted = base;
    double_point<G>(shifted, comb.spacing);
    if constexpr (slides) {
      tables[0].build(base), tables[1].build(shifted);
    } else {
      tables[0].build(choose(first_lanes(4), base, shifted));
    }
  }

  HALFSCALAR_INLINE static const BaseByCoordinates& get() noexcept {
    static const BaseByCoordinates base;
    return base;
  }
};

/// `points` are R and A.
template <class Curve>
HALFSCALAR_NOINLINE bool holds_by_coordinates(const HalvedEquation<Curve>& equation,
                                              const Point<Curve> (&points)[2], bool cofactored) noexcept {
  using G = SerialGroup<Curve>;
  const auto& base = BaseByCoordinates<G>::get();
  typename G::Point residue;
  if constexpr (G::lanes == 1) {
    Multiples<G, 8, true> multiples[2];
    for (size_t k = 0; k < 2; ++k) multiples[k].build(from_coordinates<G>(points[k], points[k]));
    SlidingTerm<G, typename G::Row> terms[4] = {
        sliding_term(multiples[0], equation.r), sliding_term(multiples[1], equation.key),
        sliding_term(base.tables[0], low_half<Curve>(equation.base)),
        sliding_term(base.tables[1], high_half<Curve>(equation.base))};
    residue = straus<G>(terms[0], terms[1], terms[2], terms[3]);
  } else {  // R and B in the first sum, A and B' in the second.
    Multiples<G, 8> multiples;
    multiples.build(from_coordinates<G>(points[0], points[1]));
    const typename G::C::SignedScalar scalars[2] = {equation.r, equation.key};
    using Term = WindowTerm<G, typename G::Row>;
    Term terms[2] = {window_term(multiples, scalars), Term(&base.tables[0].neutral, base.comb, 2)};
    for (int half = 0; half < 2; ++half)
      terms[1].set(static_cast<size_t>(half), base.tables[0].rows, equation.base, half);
    TermList<G, Term> both(terms, 2);  // As a list they share one copy of the addition.
    residue = straus<G>(both);
    add_point<G>(residue, swapped_fours(residue));
  }
  return vanishing_lanes<G>(residue, cofactored) != 0;
}

}  // namespace HALFSCALAR_KERNELS

#endif
