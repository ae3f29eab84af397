// Atomic operations on a plain word. With g++ and clang they spare every caller the parsing of <atomic>.
#pragma once

#include <halfscalar/core/config.hpp>

#if !HALFSCALAR_GNU
#include <atomic>
#endif

namespace HALFSCALAR_DETAIL {

HALFSCALAR_INLINE size_t load_acquire(size_t& word) noexcept {
#if HALFSCALAR_GNU
  return __atomic_load_n(&word, __ATOMIC_ACQUIRE);
#else
  return std::atomic_ref(word).load(std::memory_order_acquire);
#endif
}

/// Sets the word to `value` if it is `expected`, and says whether it was.
inline bool compare_and_set(size_t& word, size_t expected, size_t value) noexcept {
#if HALFSCALAR_GNU
  return __atomic_compare_exchange_n(&word, &expected, value, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
#else
  return std::atomic_ref(word).compare_exchange_strong(expected, value);
#endif
}

/// Returns the sum, which wraps.
inline size_t add_atomically(size_t& word, int amount) noexcept {
  size_t before = load_acquire(word);
  while (!compare_and_set(word, before, before + static_cast<size_t>(amount))) before = load_acquire(word);
  return before + static_cast<size_t>(amount);
}

}  // namespace HALFSCALAR_DETAIL
