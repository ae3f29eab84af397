// Orders a chunk so that the entries of each key are neighbours.
#pragma once

#include <halfscalar/verify/batch/chunk.hpp>

namespace HALFSCALAR_DETAIL {

/// Finds the first of equal values, by open addressing. The hash is keyed by the chunk's seed, so that
/// inputs cannot be chosen to collide.
class FirstSeen {
 public:
  /// Requires: room for 4 * size slots.
  FirstSeen(u32* indices, size_t size, const Seed& seed) noexcept
      : slots_(indices),
        mask_(static_cast<size_t>(low_mask(word_length(2 * size - 1)))),
        start_(seed.limbs[0]),
        factor_(seed.limbs[1] | 1) {
    std::memset(indices, 0xff, (mask_ + 1) * sizeof *indices);
  }

  /// The earliest index that was offered with an equal value, as same(that index) tells; or else `index`.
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

/// Sets `order` and `signer` by a counting sort. Keys are numbered as they first appear, so the order depends
/// on the entries alone and not on the seed: the soundness of the search rests on that.
template <class E>
HALFSCALAR_NOINLINE void order_by_signer(const Chunk<E>& chunk) noexcept {
  FirstSeen keys(chunk.indices, chunk.size, chunk.seed);
  u32* const first_with_key = chunk.order;
  for (size_t i = 0; i < chunk.size; ++i) {
    prefetch_object(&chunk.entries[min_of(i + 12, chunk.size - 1)].claim.key);
    const auto& key = chunk.entries[i].claim.key;
    const auto is_same = [&](size_t other) { return is_same_form(chunk.entries[other].claim.key, key); };
    first_with_key[i] = static_cast<u32>(keys.offer(i, words_of(key), is_same));
  }

  u32 *const number = chunk.indices, *const next_place = chunk.indices + chunk.size;
  u32 signers = 0;
  for (size_t i = 0; i < chunk.size; ++i) {
    if (first_with_key[i] == i) next_place[signers] = 0;
    number[i] = first_with_key[i] == i ? signers++ : number[first_with_key[i]];
    ++next_place[number[i]];
  }
  for (u32 key = 0, place = 0; key < signers; ++key) {
    const u32 count = next_place[key];
    next_place[key] = place, place += count;
  }
  for (size_t i = 0; i < chunk.size; ++i) {
    const u32 position = next_place[number[i]]++;
    chunk.order[position] = static_cast<u32>(i), chunk.signer[position] = number[i];
  }
}

/// The positions from `first` on, and before `end`, that have its key.
template <class E>
HALFSCALAR_INLINE Range run_of_key(const Chunk<E>& chunk, size_t first, size_t end) noexcept {
  Range run{first, first + 1};
  while (run.end < end && chunk.signer[run.end] == chunk.signer[first]) ++run.end;
  return run;
}

}  // namespace HALFSCALAR_DETAIL
