// Straus's method for any number of terms. Each lane keeps a sum of its own, and takes one term of each
// vector of terms; the lanes are added up at the end. The tables are built in as many rounds as the memory
// requires.
#ifndef HALFSCALAR_MSM_STRAUS_MANY_KERNEL
#define HALFSCALAR_MSM_STRAUS_MANY_KERNEL

#include <halfscalar/msm/method.hpp>
#include <halfscalar/msm/straus.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// The tables of one vector of terms.
template <class G>
struct StrausBlock {
  static constexpr bool slides = G::lanes == 1;
  using Term = std::conditional_t<slides, SlidingTerm<G, typename G::Row>, WindowTerm<G, typename G::Row>>;

  Multiples<G, 8, slides> multiples;

  /// Lanes from `count` on get the scalar 0.
  HALFSCALAR_INLINE Term build(const MsmTerm<typename G::Curve>* terms, size_t count) noexcept {
    using Curve = typename G::Curve;
    const AffineRow<Curve>* rows[vector_lanes];
    for (size_t j = 0; j < vector_lanes; ++j) rows[j] = terms[min_of(j, count - 1)].point;
    if constexpr (G::by_coordinates) {
      multiples.build(serial_point<Curve>(point_from_rows<BulkGroup<Curve>>(rows), 0));
    } else {
      multiples.build(point_from_rows<G>(rows));
    }
    typename G::C::SignedScalar scalars[G::lanes] = {};
    for (size_t j = 0; j < G::lanes && j < count; ++j) scalars[j] = terms[j].scalar;
    return table_term(multiples, scalars);
  }
};

/// G may also be a group that holds one point by coordinates, which takes the terms one by one.
template <class Curve, class G = BulkGroup<Curve>>
HALFSCALAR_NOINLINE Point<Curve> straus_sum(const MsmTerm<Curve>* terms, size_t count, Arena arena) noexcept {
  using Block = StrausBlock<G>;
  using Term = typename Block::Term;
  const size_t capacity = (arena.left() - 2 * cache_line) / (sizeof(Block) + sizeof(Term));
  HALFSCALAR_CHECK(capacity > 0);
  Block* const blocks = arena.take<Block>(capacity);
  Term* const list = arena.take<Term>(capacity);

  typename G::Point total = G::identity();
  for (size_t done = 0; done < count;) {
    size_t used = 0;
    for (; used < capacity && done < count; ++used, done += G::lanes)
      list[used] = blocks[used].build(terms + done, count - done);
    TermList<G, Term> all(list, used);
    add_point<G>(total, straus<G>(all));
  }
  if constexpr (G::by_coordinates) {
    return to_affine<Curve>(total);
  } else {
    return to_affine<Curve>(sum_lanes<Curve>(total));
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
