// The batch test of the cofactorless rules.
//
// With c the cofactor, Q = R + (h mod c) A carries the whole small-order error of an equation. So all the
// equations hold exactly if and only if the cofactored ones hold and every Q lies in the prime-order group.
// Let S_j be the sum of the Q whose random bit j is set. If some Q has a small-order part, each S_j shows
// one with probability at least 1/2, so 128 of them miss it with probability at most 2^-128.
// With z those bits as a number, the S_j also give sum z Q, which stands in for sum z R in the cofactored
// test.
#ifndef HALFSCALAR_VERIFY_BATCH_TORSION_KERNEL
#define HALFSCALAR_VERIFY_BATCH_TORSION_KERNEL

#include <halfscalar/group/normalize.kernel.hpp>
#include <halfscalar/msm/bucket_lists.kernel.hpp>
#include <halfscalar/verify/batch/combine.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Below this many entries, testing the 128 sums costs more than the batch saves.
inline constexpr size_t fewest_for_torsion_test = 512;

/// Writes each entry's Q to spare_rows: the neutral point for an entry with a fault.
template <class E>
HALFSCALAR_NOINLINE void find_torsion_carriers(Chunk<E, Combiner::independent>& chunk) noexcept {
  using Curve = typename E::Curve;
  using G = WideGroup<Curve>;
  Normalizer<Curve> normalizer;
  for (size_t first = 0; first < chunk.size; first += G::lanes) {
    typename G::Point q = G::identity();
    const AffineRow<Curve>* rows[G::lanes];
    const Entry<E>* const entries = chunk.entries + first;
    const size_t last = chunk.size - 1 - first;
    for (int bit = trailing_zeros(G::C::cofactor) - 1; bit >= 0; --bit) {
      for (size_t j = 0; j < G::lanes; ++j) {
        const Entry<E>& entry = entries[min(j, last)];
        const AffineRow<Curve>* const either[2] = {&neutral_row<Curve>, entry.key_row};
        rows[j] = either[entry.claim.status ? entry.claim.h.limbs[0] >> bit & 1 : 0];
      }
      add_rows<G>(q, rows);
      if (bit > 0) double_point<G>(q, 1);
    }
    for (size_t j = 0; j < G::lanes; ++j)
      rows[j] = entries[min(j, last)].claim.status ? entries[min(j, last)].r_row : &neutral_row<Curve>;
    add_rows<G>(q, rows);
    normalizer.push({chunk.spare_rows + first, 1, chunk.size - first}, q);
  }
  for (size_t vector = ceil_div(chunk.size, G::lanes); vector-- > 0;) {
    normalizer.pop({chunk.spare_rows + vector * G::lanes, 1, chunk.size - vector * G::lanes});
  }
}

/// Whether no S_j has a small-order part; if so, sets `total` to sum z Q.
///
/// Each lane holds the Q in buckets by one byte of their random bits. The upper half of the buckets sums
/// to the S_j of the byte's top bit; folding that half onto the lower one leaves the other bits.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE bool sum_torsion_carriers(Point<Curve>& total, Chunk<E, Combiner::independent>& chunk,
                                              Arena arena) noexcept {
  using G = WideGroup<Curve>;
  find_torsion_carriers(chunk);
  // Each further entry adds more to the scratch than to the lists.
  static_assert(Buckets<G>::cost(255) + BucketLists<G>::cost(255, fewest_for_torsion_test) <=
                msm_scratch<Curve>(MsmMethod::automatic, 2 * fewest_for_torsion_test));
  Buckets<G> buckets(arena, 255);
  BucketLists<G> lists(arena, buckets, chunk.size);
  for (size_t i = 0; i < chunk.size; ++i) lists.set_point(i, chunk.spare_rows + i);
  auto serial_total = SerialGroup<Curve>::identity();
  for (size_t first_byte = 16; first_byte > 0;) {
    first_byte -= G::lanes;
    for (size_t byte = first_byte; byte < first_byte + G::lanes; ++byte) {
      for (size_t i = 0; i < chunk.size; ++i)
        lists.put(i, static_cast<u8>(chunk.random[i].limbs[byte / 8] >> (byte % 8 * 8)), false);
      lists.close_window(byte - first_byte);
    }

    typename G::Point bytes = G::identity();
    for (size_t half = 128; half > 0; half /= 2) {
      typename G::Point sum = buckets.get(half);
      for (size_t m = 1; m < half; ++m) {
        const typename G::Addend upper = G::addend(buckets.get(half + m));
        typename G::Point lower = buckets.get(m);
        add_addend<G>(sum, upper);
        add_addend<G>(lower, upper);
        buckets.set(m, lower);
      }
      double_point<G>(bytes, 1);
      add_point<G>(bytes, sum);
      multiply_point<G>(sum, G::C::order);
      if (G::identity_lanes(sum) != first_lanes(G::lanes)) return false;
    }
    append_windows<Curve>(serial_total, bytes, G::lanes, 8);
  }
  total = to_affine<Curve>(serial_total);
  return true;
}

/// No S_j has a small-order part, and sum z Q + sum z (h - h mod c) A - (sum z s) B has small order.
template <class E, MsmMethod Msm>
HALFSCALAR_NOINLINE bool exact_combination_holds(Chunk<E, Combiner::independent>& chunk,
                                                 Arena arena) noexcept {
  using Curve = typename E::Curve;
  Point<Curve> carriers{};
  if (!sum_torsion_carriers(carriers, chunk, arena)) return false;
  Accumulator<Curve, 2> s_sum{};
  for (size_t i = 0; i < chunk.size; ++i) {
    const Claim<E>& claim = chunk.visit(i).claim;
    if (!claim.status) continue;
    const Signed<2> z{chunk.random[i], false};
    auto rest_of_h = claim.h;
    rest_of_h.limbs[0] &= 0 - CurveTraits<Curve>::cofactor;
    chunk.key_sums[chunk.signer[i]].add(z, rest_of_h);
    s_sum.add(z, claim.s);
  }
  const AffineRow<Curve> carriers_row = affine_row(carriers);
  chunk.terms[0] = {&carriers_row, {{{1}}, false}};
  return sum_vanishes<E, Msm>(chunk, chunk.terms + 1, 0, chunk.size, s_sum, arena);
}

}  // namespace HALFSCALAR_KERNELS

#endif
