// The halved equation of one signature in vectors, on points held by coordinates.
//
// It sums r R + key A + low B + high B', the paper's QSM, where low and high are the halves of B's scalar.
// Four lanes hold one sum of all four terms, with sliding windows. Eight lanes hold two sums side by side,
// r R + low B and key A + high B'. Those must add at the same steps, so they take fixed windows.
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

/// The multiples of B and of B' = 2^spacing B, as addends of G.
template <class G, class Curve = typename G::Curve>
class BaseByCoordinates {
  static constexpr bool slides = G::lanes == 1;
  static constexpr WindowTable shape = slides ? sliding_halves<Curve> : fixed_halves<Curve>;
  using Table = BaseFours<Curve, G::F::n, shape>;

 public:
  /// For one sum: the scalar times B (part 0) or B' (part 1).
  HALFSCALAR_INLINE static SlidingTerm<G, typename G::Row> term(
      size_t part, const typename G::C::SignedScalar& scalar) noexcept {
    return {{scalar, shape.width + 1}, built_once(&build).rows + part * multiples_of(shape), 1};
  }

  /// For two sums, of which the first takes the low half of the scalar and the second the high half.
  HALFSCALAR_INLINE static WindowTerm<G, typename G::Row> halves(
      const typename G::C::SignedScalar& scalar) noexcept {
    const Table& table = built_once(&build);
    WindowTerm<G, typename G::Row> both(&table.neutral, shape, 2);
    for (int half = 0; half < 2; ++half) both.set(static_cast<size_t>(half), table.rows, scalar, half);
    return both;
  }

 private:
  /// Sliding windows take the odd multiples, and fixed ones all.
  HALFSCALAR_NOINLINE static void build(Table& table) noexcept {
    publish_addend(table.neutral, G::neutral_addend());
    auto first = from_coordinates<G>(base_point<Curve>, base_point<Curve>);
    for (size_t part = 0; part < 2; ++part, double_point<G>(first, part < 2 ? shape.spacing : 0)) {
      auto multiple = first, stride = first;
      double_point<G>(stride, slides ? 1 : 0);
      const typename G::Addend step = G::addend(stride);
      for (size_t m = 0; m < multiples_of(shape); ++m, add_addend<G>(multiple, step))
        publish_addend(table.rows[part * multiples_of(shape) + m], G::addend(multiple));
    }
  }

  /// Goes through the integers, so that the limbs do not depend on the back end that builds the table.
  HALFSCALAR_NOINLINE static void publish_addend(typename G::Row& place,
                                                 const typename G::Addend& q) noexcept {
    const auto canonical = G::F::canonical(q);
    typename G::Row row;
    for (size_t j = 0; j < 4; ++j) {
      const auto limbs = G::F::S::represent(canonical.integer(j));
      for (size_t i = 0; i < G::F::n; ++i) row.word[4 * i + j] = limbs.limb[i];
    }
    publish(place, row);
  }
};

/// `points` are R and A.
template <class Curve>
HALFSCALAR_NOINLINE bool holds_by_coordinates(const HalvedEquation<Curve>& equation,
                                              const Point<Curve> (&points)[2], bool cofactored) noexcept {
  using G = SerialGroup<Curve>;
  using Base = BaseByCoordinates<G>;
  typename G::Point residue;
  if constexpr (G::lanes == 1) {
    Multiples<G, 8, true> multiples[2];
    for (size_t k = 0; k < 2; ++k) multiples[k].build(from_coordinates<G>(points[k], points[k]));
    SlidingTerm<G, typename G::Row> terms[4] = {
        sliding_term(multiples[0], equation.r), sliding_term(multiples[1], equation.key),
        Base::term(0, low_half<Curve>(equation.base)), Base::term(1, high_half<Curve>(equation.base))};
    residue = straus<G>(terms[0], terms[1], terms[2], terms[3]);
  } else {
    Multiples<G, 8> multiples;
    multiples.build(from_coordinates<G>(points[0], points[1]));
    const typename G::C::SignedScalar scalars[2] = {equation.r, equation.key};
    using Term = WindowTerm<G, typename G::Row>;
    Term terms[2] = {window_term(multiples, scalars), Base::halves(equation.base)};
    TermList<G, Term> both(terms, 2);  // As a list they share one copy of the addition.
    residue = straus<G>(both);
    add_point<G>(residue, swapped_fours(residue));
  }
  return vanishing_lanes<G>(residue, cofactored) != 0;
}

}  // namespace HALFSCALAR_KERNELS

#endif
