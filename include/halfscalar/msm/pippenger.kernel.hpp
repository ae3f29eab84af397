// Pippenger's bucket method with signed digits, one vector of windows at a time.
//
// Scalars are cut into windows of w bits. In each window a point is added once, to the bucket of its digit,
// and the 2^(w - 1) buckets are then summed with their weights. Horner's rule joins the windows. So n terms
// of b bits take about (b / w)(n + 2^w) additions.
#ifndef HALFSCALAR_MSM_PIPPENGER_KERNEL
#define HALFSCALAR_MSM_PIPPENGER_KERNEL

#include <halfscalar/msm/bucket_lists.kernel.hpp>
#include <halfscalar/msm/windows.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <LaneGroup G>
class AffineBuckets;  // From target/general_passes.hpp.

template <class G>
using BucketsOf = std::conditional_t<G::C::edwards, Buckets<G>, AffineBuckets<G>>;

/// Whether the terms are first listed by bucket. Affine buckets have a queue of their own.
template <class G>
constexpr bool lists_terms(size_t count) noexcept {
  return G::C::edwards && count >= backend.costs.fewest_to_list;
}

/// Each term goes straight to its buckets in all the windows from bit `start` on.
template <class G>
HALFSCALAR_NOINLINE void fill_directly(BucketsOf<G>& buckets, const MsmTerm<typename G::Curve>* terms,
                                       size_t count, int start, int width) noexcept {
  buckets.clear();
  // Eight windows may not fit a word, so each half of the lanes reads its own.
  constexpr Mask upper_half = first_lanes(G::lanes) & ~first_lanes(4);
  u64 shifts[G::lanes];
  for (size_t j = 0; j < G::lanes; ++j) shifts[j] = j % 4 * static_cast<u64>(width);
  // The digits are found a term ahead, so that an addition need not wait for them.
  u64 magnitudes[2][G::lanes];
  Mask signs[2] = {};
  const AffineRow<typename G::Curve>* waiting = nullptr;
  size_t turn = 0;
  for (size_t i = 0; i < count; ++i) {
    const auto& [scalar, negative] = terms[i].scalar;
    const u64 lower = bits_from_below(scalar, start),
              upper = upper_half != 0 ? bits_from_below(scalar, start + 4 * width) : 0;
    if ((lower | upper) == 0) continue;
    Vector magnitude;
    signs[turn] =
        booth_digits(magnitude,
                     select(upper_half, Vector{} + upper, Vector{} + lower) >> load_lanes<Vector>(shifts),
                     width) ^
        static_cast<Mask>(negative) * first_lanes(G::lanes);
    store_lanes(magnitudes[turn], magnitude);
    turn ^= 1;
    if (waiting != nullptr) buckets.add(magnitudes[turn], signs[turn], *waiting);
    waiting = terms[i].point;
  }
  if (waiting != nullptr) buckets.add(magnitudes[turn ^ 1], signs[turn ^ 1], *waiting);
}

/// For many terms: a window at a time. One word of each scalar is copied out to serve several windows.
template <class G>
HALFSCALAR_NOINLINE void fill_from_lists(const Buckets<G>& buckets, const MsmTerm<typename G::Curve>* terms,
                                         size_t count, int start, int width, Arena arena) noexcept {
  constexpr size_t windows_per_word = min_of<size_t>(G::lanes, 4);
  BucketLists<G> lists(arena, buckets, count + G::lanes);
  u64* const words = arena.take<u64>(count + G::lanes);  // The top bit is the scalar's sign.
  for (size_t lane = 0, used = 0; lane < G::lanes; ++lane) {
    const int shift = static_cast<int>(lane % windows_per_word) * width;
    if (shift == 0) {
      used = 0;
      for (size_t i = 0; i < count; ++i) {
        const u64 bits = bits_from_below(terms[i].scalar.magnitude, start + static_cast<int>(lane) * width);
        words[used] = bits | static_cast<u64>(terms[i].scalar.negative) << 63;
        lists.set_point(used, terms[i].point);
        used += bits != 0 ? 1 : 0;
      }
      std::memset(words + used, 0, G::lanes * sizeof(u64));
    }
    for (size_t first = 0; first < used; first += G::lanes) {
      const auto word = load_lanes<Vector>(words + first);
      Vector magnitude;
      const Mask negative =
          booth_digits(magnitude, (word & low_mask(63)) >> shift, width) ^ negative_lanes(word);
      u64 magnitudes[G::lanes];
      store_lanes(magnitudes, magnitude);
      HALFSCALAR_UNROLL
      for (size_t j = 0; j < G::lanes; ++j)
        lists.put(first + j, static_cast<size_t>(magnitudes[j]), has_lane(negative, j));
    }
    lists.close_window(lane);
  }
}

template <class Curve>
int longest_scalar(const MsmTerm<Curve>* terms, size_t count) noexcept {
  typename CurveTraits<Curve>::Scalar any{};
  for (size_t i = 0; i < count; ++i) {
    HALFSCALAR_UNROLL
    for (size_t k = 0; k < CurveTraits<Curve>::scalar_limbs; ++k)
      any.limbs[k] |= terms[i].scalar.magnitude.limbs[k];
  }
  return bit_length(any);
}

/// The width that takes the fewest additions among those that fit the memory.
template <class G>
int pippenger_width(const MsmTerm<typename G::Curve>* terms, size_t count, int bits, size_t memory) noexcept {
  // Terms are mostly of two lengths: that of a batch's coefficients, and that of the order. A sample will do.
  const size_t stride = count / 64 | 1;
  size_t short_count = 0;
  int short_bits = 0;
  for (size_t i = 0; i < count; i += stride) {
    const int length = bit_length(terms[i].scalar.magnitude);
    if (3 * length > 2 * bits) continue;
    short_count += min_of(stride, count - i);
    short_bits = max_of(short_bits, length);
  }
  const bool listed = lists_terms<G>(count);
  int best = 2;
  u64 lowest = ~u64{0};
  for (int width = best; width <= 14; ++width) {
    const size_t buckets = size_t{1} << (width - 1), padded = count + G::lanes;
    size_t bytes = BucketsOf<G>::cost(buckets);
    if constexpr (!G::C::edwards) {
      bytes += AffineBuckets<G>::queue_cost(memory);
    } else if (listed) {
      bytes += BucketLists<G>::cost(buckets, padded) + Arena::cost<u64>(padded);
    }
    if (bytes > memory) break;
    // In additions of one lane. Only lists and queues avoid paying for a whole vector of windows at a time.
    const u64 windows = static_cast<u64>(bits / width + 1),
              short_windows = static_cast<u64>(short_bits / width + 1);
    const u64 unit = listed || !G::C::edwards ? 1 : G::lanes;
    const u64 cost =
        (ceil_div(short_windows, unit) * short_count + ceil_div(windows, unit) * (count - short_count)) *
            unit +
        ceil_div<u64>(windows, G::lanes) * G::lanes * buckets * Costs::bucket / 100;
    if (cost < lowest) best = width, lowest = cost;
  }
  return best;
}

/// Requires: count < 2^30.
template <class Curve>
HALFSCALAR_NOINLINE Point<Curve> pippenger_sum(const MsmTerm<Curve>* terms, size_t count,
                                               Arena arena) noexcept {
  using G = BulkGroup<Curve>;
  using Serial = SerialGroup<Curve>;
  const int bits = longest_scalar(terms, count), width = pippenger_width<G>(terms, count, bits, arena.left()),
            span = width * static_cast<int>(G::lanes);
  BucketsOf<G> buckets(arena, size_t{1} << (width - 1));

  typename Serial::Point total = Serial::identity();
  for (int start = top_window(bits, span); start >= 0; start -= span) {
    if (!lists_terms<G>(count)) {
      fill_directly<G>(buckets, terms, count, start, width);
    } else if constexpr (G::C::edwards) {
      fill_from_lists(buckets, terms, count, start, width, arena);
    }
    append_windows<Curve>(total, buckets.weighted_sum(),
                          min_of(G::lanes, static_cast<size_t>((bits - start) / width + 1)), width);
  }
  return to_affine<Curve>(total);
}

}  // namespace HALFSCALAR_KERNELS

#endif
