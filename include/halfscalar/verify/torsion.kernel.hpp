// What cofactorless rules ask of a batch beyond the cofactored test.
//
// With c the cofactor, Q = R + (h mod c) A carries the whole small-order error of an equation. So all the
// equations hold exactly if and only if the cofactored ones hold and every Q lies in the prime-order group.
// Let S_j be the sum of the Q whose random bit j is set. If some Q has a small-order part, each S_j shows
// one with probability at least 1/2, so 128 of them miss it with probability at most 2^-128.
#if defined(HALFSCALAR_VERIFY_TORSION_KERNEL) == defined(HALFSCALAR_TOGGLE)
#ifdef HALFSCALAR_VERIFY_TORSION_KERNEL
#undef HALFSCALAR_VERIFY_TORSION_KERNEL
#else
#define HALFSCALAR_VERIFY_TORSION_KERNEL
#endif

#include <halfscalar/group/normalize.kernel.hpp>
#include <halfscalar/msm/buckets.kernel.hpp>
#include <halfscalar/verify/chunk.hpp>

namespace HALFSCALAR_KERNELS {

/// Writes each entry's Q to spare_rows: the neutral point for an entry with a fault.
template <class Curve>
HALFSCALAR_NOINLINE void find_torsion_carriers(Chunk<Curve, Combiner::independent>& chunk) noexcept {
  using G = WideGroup<Curve>;
  Normalizer<Curve> normalizer;
  for (size_t first = 0; first < chunk.size; first += G::lanes) {
    typename G::Point q = G::identity();
    const AffineRow<Curve>* rows[G::lanes];
    const Entry<Curve>* const entries = chunk.entries + first;
    const size_t last = chunk.size - 1 - first;
    for (int bit = trailing_zeros(G::C::cofactor) - 1; bit >= 0; --bit) {
      for (size_t j = 0; j < G::lanes; ++j) {
        const Entry<Curve>& entry = entries[min(j, last)];
        const AffineRow<Curve>* const either[2] = {&neutral_row<Curve>, entry.key_row};
        rows[j] = either[entry.claim.fault ? entry.claim.h.limbs[0] >> bit & 1 : 0];
      }
      add_rows<G>(q, rows);
      if (bit > 0) double_point<G>(q, 1);
    }
    for (size_t j = 0; j < G::lanes; ++j)
      rows[j] = entries[min(j, last)].claim.fault ? entries[min(j, last)].r_row : &neutral_row<Curve>;
    add_rows<G>(q, rows);
    normalizer.push({chunk.spare_rows + first, 1, chunk.size - first}, q);
  }
  for (size_t vector = ceil_div(chunk.size, G::lanes); vector-- > 0;) {
    normalizer.pop({chunk.spare_rows + vector * G::lanes, 1, chunk.size - vector * G::lanes});
  }
}

/// Each lane sorts the Q into buckets by one byte of their random bits. The upper half of the buckets sums
/// to the S_j of the byte's top bit; folding that half onto the lower one leaves the other bits.
template <class Curve>
HALFSCALAR_NOINLINE bool is_free_of_torsion(Chunk<Curve, Combiner::independent>& chunk,
                                            Arena arena) noexcept {
  using G = WideGroup<Curve>;
  find_torsion_carriers(chunk);
  Buckets<G> buckets(arena, 256);
  for (size_t first_byte = 0; first_byte < 16; first_byte += G::lanes) {
    buckets.clear();
    for (size_t i = 0; i < chunk.size; ++i) {
      const u64 bytes = word_at(chunk.random[i], static_cast<int>(8 * first_byte));
      u64 bucket[G::lanes];
      HALFSCALAR_UNROLL
      for (size_t j = 0; j < G::lanes; ++j) bucket[j] = bytes >> (8 * j) & 0xff;
      buckets.add(load_lanes<Vector>(bucket), 0, chunk.spare_rows[i]);
    }
    buckets.flush();

    for (size_t half = 128; half > 0; half /= 2) {
      typename G::Point sum = buckets.get(half);
      for (size_t m = 1; m < half; ++m) {
        const typename G::Addend upper = G::addend(buckets.get(half + m));
        typename G::Point lower = buckets.get(m);
        add_addend<G>(sum, upper);
        add_addend<G>(lower, upper);
        buckets.set(m, lower);
      }
      multiply_point<G>(sum, G::C::order);
      if (G::identity_lanes(sum) != first_lanes(G::lanes)) return false;
    }
  }
  return true;
}

}  // namespace HALFSCALAR_KERNELS

#endif
