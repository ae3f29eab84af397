// The working memory of one chunk of a batch. Chunks are verified apart, so memory does not grow with n.
#pragma once

#include <halfscalar/msm/method.hpp>
#include <halfscalar/verify/entry.hpp>
#include <halfscalar/verify/halved_equation.hpp>
#include <halfscalar/verify/plan.hpp>

namespace HALFSCALAR_DETAIL {

/// The hash of everything that a chunk's equations depend on.
using Seed = FixedInt<8>;

inline constexpr size_t most_in_chunk = 8192;

/// A sum of products of a coefficient and a scalar, which is reduced only at the end.
template <class Curve, size_t CoefficientLimbs>
struct Accumulator {
  using C = CurveTraits<Curve>;
  static constexpr size_t limbs = CoefficientLimbs + C::scalar_limbs + 1;
  FixedInt<limbs> sum;

  /// Requires: scalar <= order.
  template <size_t N>
  HALFSCALAR_NOINLINE void add(const Signed<N>& coefficient, const typename C::Scalar& scalar) noexcept {
    const typename C::Scalar opposite = C::order - scalar;
    const typename C::Scalar* const either[2] = {&scalar, &opposite};  // The sign is a coin flip: no branch.
    sum = multiply_low<limbs>(coefficient.magnitude, *either[static_cast<size_t>(coefficient.negative)], sum);
  }

  HALFSCALAR_INLINE typename C::Scalar value() const noexcept { return C::Scalars::reduce(sum); }
};

template <class E, Combiner How>
struct Chunk {
  using Curve = typename E::Curve;
  using Sum = Accumulator<Curve, How == Combiner::independent ? 2 : 0>;

  size_t size;
  Entry<E>* entries;
  /// For each entry: the first entry with the same key, and 128 random bits.
  u32* signer;
  FixedInt<2>* random;
  /// Per signer, and zero between uses.
  Sum* key_sums;
  /// Room for R, A and one more point of each entry.
  AffineRow<Curve>*r_rows, *key_rows, *spare_rows;
  MsmTerm<Curve>* terms;
  u32* slots;
  Seed seed;

  /// For a pass over the entries in order. A large chunk does not fit the second cache.
  HALFSCALAR_INLINE Entry<E>& visit(size_t i) const noexcept {
    prefetch_object(entries + min(i + 12, size - 1));
    return entries[i];
  }

  /// Leaves in the arena what the multi-scalar multiplication needs. Requires: cost(msm, size) of it.
  static Chunk in(Arena& arena, size_t size) noexcept {
    return {size,
            arena.take<Entry<E>>(size),
            arena.take<u32>(size),
            arena.take<FixedInt<2>>(size),
            arena.take<Sum>(size),
            arena.take<AffineRow<Curve>>(size),
            arena.take<AffineRow<Curve>>(size),
            arena.take<AffineRow<Curve>>(size),
            arena.take<MsmTerm<Curve>>(2 * size + 1),
            arena.take<u32>(4 * size),
            {}};
  }

  static constexpr size_t cost(MsmMethod msm, size_t size) noexcept {
    return Arena::cost<Entry<E>>(size) + Arena::cost<u32>(size) + Arena::cost<FixedInt<2>>(size) +
           Arena::cost<Sum>(size) + 3 * Arena::cost<AffineRow<Curve>>(size) +
           Arena::cost<MsmTerm<Curve>>(2 * size + 1) + Arena::cost<u32>(4 * size) +
           msm_scratch<Curve>(msm, 2 * size + 1);
  }

  /// The largest chunk, of at most `count` entries, that fits `bytes`.
  static constexpr size_t largest(MsmMethod msm, size_t count, size_t bytes) noexcept {
    constexpr size_t most_bytes = (size_t{8} << 20) - (size_t{128} << 10);  // The stack counts too.
    size_t fitting = 0;
    for (size_t step = most_in_chunk; step > 0; step /= 2) {
      if (fitting + step <= min(count, most_in_chunk) && cost(msm, fitting + step) <= min(bytes, most_bytes))
        fitting += step;
    }
    return fitting;
  }

  /// The size of the equal chunks into which `count` entries are cut. 0 if nothing fits.
  static constexpr size_t size_for(MsmMethod msm, size_t count, size_t bytes) noexcept {
    const size_t fitting = largest(msm, count, bytes);
    return fitting == 0 ? 0 : (count - 1) / ((count - 1) / fitting + 1) + 1;
  }
};

/// Finds the first of equal values, by open addressing. The hash is keyed by the chunk's seed, so that
/// inputs cannot be chosen to collide.
class FirstSeen {
 public:
  /// Requires: room for 4 * size slots.
  FirstSeen(u32* slots, size_t size, const Seed& seed) noexcept
      : slots_(slots),
        mask_(static_cast<size_t>(low_mask(word_length(2 * size - 1)))),
        start_(seed.limbs[0]),
        factor_(seed.limbs[1] | 1) {
    std::memset(slots, 0xff, (mask_ + 1) * sizeof *slots);
  }

  /// The first index offered with this value that `same` accepts; or else this one.
  template <size_t N, class Same>
  size_t offer(size_t index, const FixedInt<N>& value, const Same& same) noexcept {
    u64 hash = start_;
    for (const u64 limb : value.limbs) {
      const Wide product = multiply_wide(hash ^ limb, factor_);
      hash = product.low ^ product.high;
    }
    for (;; ++hash) {
      u32& slot = slots_[hash & mask_];
      if (slot == ~u32{0}) slot = static_cast<u32>(index);
      if (slot == index || same(slot)) return slot;
    }
  }

 private:
  u32* slots_;
  size_t mask_;
  u64 start_, factor_;
};

template <class E, Combiner How>
void find_signers(Chunk<E, How>& chunk) noexcept {
  FirstSeen keys(chunk.slots, chunk.size, chunk.seed);
  for (size_t i = 0; i < chunk.size; ++i) {
    const typename E::Compressed& key = chunk.visit(i).claim.key;
    chunk.signer[i] = static_cast<u32>(keys.offer(
        i, words_of(key), [&](size_t other) { return is_same_form(chunk.entries[other].claim.key, key); }));
    chunk.key_sums[i] = {};
  }
}

/// Appends a term for each signer of the entries [first, end) whose sum is not zero, and clears that sum.
template <class E, Combiner How, class Curve = typename E::Curve>
MsmTerm<Curve>* append_key_terms(MsmTerm<Curve>* out, Chunk<E, How>& chunk, size_t first,
                                 size_t end) noexcept {
  for (size_t i = first; i < end; ++i) {
    auto& sum = chunk.key_sums[chunk.signer[i]];
    if (is_zero(sum.sum) || !chunk.entries[i].takes_part()) continue;
    *out++ = {chunk.visit(i).key_row, least_scalar<Curve>(sum.value(), false)};
    sum = {};
  }
  return out;
}

}  // namespace HALFSCALAR_DETAIL
