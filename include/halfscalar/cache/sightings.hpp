// Sightings: how much each key without a table has been used, in a few bytes for each.
#pragma once

#include <atomic>

#include <halfscalar/core/config.hpp>

namespace halfscalar::detail {

/// The counts of the keys that hash to one cache line, by Misra and Gries's method: a key that finds no room
/// takes a point from every other. So a count is never too high, and keys that come once cannot hide one that
/// comes often. Threads that race may lose a point.
class Sightings {
 public:
  /// Adds to the count of the key whose hash has this tag, and returns the count, which stops at 255.
  HALFSCALAR_TAGGED u32 add(u32 tag, u32 points) noexcept {
    std::atomic<u32>* place = find(tag);
    const u32 count = points + (place != nullptr ? place->load(std::memory_order_relaxed) & most : 0);
    for (auto& word : words_) {
      if (place == nullptr && (word.load(std::memory_order_relaxed) & most) == 0) place = &word;
    }
    if (place != nullptr) {
      place->store((tag & ~most) | (count < most ? count : most), std::memory_order_relaxed);
    } else {
      for (auto& word : words_) {
        const u32 other = word.load(std::memory_order_relaxed);
        if ((other & most) != 0) word.store(other - 1, std::memory_order_relaxed);
      }
    }
    return count;
  }

  HALFSCALAR_TAGGED void forget(u32 tag) noexcept {
    if (std::atomic<u32>* const place = find(tag)) place->store(0, std::memory_order_relaxed);
  }

 private:
  /// A word is 24 bits of a tag, above 8 of a count.
  static constexpr u32 most = 0xff;

  HALFSCALAR_TAGGED std::atomic<u32>* find(u32 tag) noexcept {
    for (auto& word : words_) {
      if ((word.load(std::memory_order_relaxed) ^ tag) <= most) return &word;
    }
    return nullptr;
  }

  alignas(64) std::atomic<u32> words_[16];
};

}  // namespace halfscalar::detail
