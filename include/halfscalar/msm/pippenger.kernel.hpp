// Pippenger's bucket method, one vector of windows at a time so that only its buckets need stay in cache.
#if defined(HALFSCALAR_MSM_PIPPENGER_KERNEL) == defined(HALFSCALAR_TOGGLE)
#ifdef HALFSCALAR_MSM_PIPPENGER_KERNEL
#undef HALFSCALAR_MSM_PIPPENGER_KERNEL
#else
#define HALFSCALAR_MSM_PIPPENGER_KERNEL
#endif

#include <halfscalar/msm/buckets.kernel.hpp>
#include <halfscalar/msm/windows.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Bucket 0 takes the zero digits and is never summed.
constexpr size_t buckets_for(int width) noexcept { return (size_t{1} << (width - 1)) + 1; }

/// The width that takes the fewest additions among those whose buckets fit.
template <class G>
int pippenger_width(const MsmTerm<typename G::Curve>* terms, size_t count, int bits, size_t memory) noexcept {
  // Terms are mostly of two lengths: that of a batch's coefficients, and that of the order.
  size_t short_count = 0;
  int short_bits = 0;
  for (size_t i = 0; i < count; ++i) {
    const int length = bit_length(terms[i].scalar.magnitude);
    if (3 * length > 2 * bits) continue;
    ++short_count;
    short_bits = max(short_bits, length);
  }
  int best = 2;
  u64 lowest = ~u64{0};
  for (int width = best; width <= 14 && Buckets<G>::cost(buckets_for(width)) <= memory; ++width) {
    const int span = width * static_cast<int>(G::lanes);
    const auto passes = static_cast<u64>(bits / span + 1),
               short_passes = static_cast<u64>(short_bits / span + 1);
    const u64 cost =
        short_passes * short_count + passes * (count - short_count + (buckets_for(width) - 1) * 9 / 4);
    if (cost < lowest) best = width, lowest = cost;
  }
  return best;
}

/// Adds each term to the buckets of its windows from bit `start` on.
template <class G>
HALFSCALAR_NOINLINE void fill_buckets(Buckets<G>& buckets, const MsmTerm<typename G::Curve>* terms,
                                      size_t count, int start, int width) noexcept {
  buckets.clear();
  // Eight windows may not fit a word, so each half of the lanes reads its own.
  constexpr Mask upper_half = first_lanes(G::lanes) & ~first_lanes(4);
  u64 shifts[G::lanes];
  for (size_t j = 0; j < G::lanes; ++j) shifts[j] = j % 4 * static_cast<u64>(width);
  for (size_t i = 0; i < count; ++i) {
    const auto& [magnitude, negative] = terms[i].scalar;
    const u64 lower = bits_from_below(magnitude, start),
              upper = upper_half != 0 ? bits_from_below(magnitude, start + 4 * width) : 0;
    if ((lower | upper) == 0) continue;
    Vector bucket;
    const Mask minus = booth_digits(
        bucket, select(upper_half, Vector{} + upper, Vector{} + lower) >> load_lanes<Vector>(shifts), width);
    buckets.add(bucket, minus ^ static_cast<Mask>(negative) * first_lanes(G::lanes), *terms[i].point);
  }
  buckets.flush();
}

template <class Curve>
HALFSCALAR_NOINLINE Point<Curve> pippenger_sum(const MsmTerm<Curve>* terms, size_t count,
                                               Arena arena) noexcept {
  using G = WideGroup<Curve>;
  using Serial = SerialGroup<Curve>;
  int bits = 0;
  for (size_t i = 0; i < count; ++i) bits = max(bits, bit_length(terms[i].scalar.magnitude));
  const int width = pippenger_width<G>(terms, count, bits, arena.left()),
            span = width * static_cast<int>(G::lanes);
  Buckets<G> buckets(arena, buckets_for(width));

  typename Serial::Point total = Serial::identity();
  for (int start = top_window(bits, span); start >= 0; start -= span) {
    fill_buckets(buckets, terms, count, start, width);
    const typename G::Point windows = buckets.weighted_sum();
    for (size_t j = min(G::lanes, static_cast<size_t>((bits - start) / width + 1)); j-- > 0;) {
      const auto window = serial_point<Curve>(windows, j);
      const typename Serial::Addend addend = Serial::addend(window);
      double_point<Serial>(total, width);
      add_addend<Serial>(total, addend);
    }
  }
  return to_affine<Curve>(total);
}

}  // namespace HALFSCALAR_KERNELS

#endif
