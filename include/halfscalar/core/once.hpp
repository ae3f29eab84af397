// Tables and values that are computed on first use, with no lock.
//
// A lock would hang a child of fork() whose parent's thread held it, or a signal handler that interrupted the
// holder. So nobody waits: every caller that finds a table unfinished builds all of it. Builders compute the
// same words, and only the first to reach a word writes it. A word thus changes once, from 0 to its value.
#pragma once

#include <cstring>

#include <halfscalar/core/atomic.hpp>

namespace HALFSCALAR_DETAIL {

/// Sets the word atomically, unless it is set already. Returns whether this call set it.
inline bool set_if_zero(size_t& word, size_t value) noexcept {
  return value != 0 && load_acquire(word) == 0 && compare_and_set(word, 0, value);
}

/// The only way in which a builder may touch its table. Requires: every builder gives the same value.
template <class Part>
void publish(Part& place, const Part& value) noexcept {
  static_assert(alignof(Part) >= sizeof(size_t));
  size_t words[sizeof(Part) / sizeof(size_t)];
  std::memcpy(words, &value, sizeof words);
  auto* next = reinterpret_cast<size_t*>(&place);
  for (const size_t word : words) set_if_zero(*next++, word);
}

/// The one Table of its type. `build` must publish every part of it.
template <class Table>
HALFSCALAR_INLINE const Table& built_once(void (*build)(Table&) noexcept) noexcept {
  static Table table;  // It has no constructor, so it starts as zeros and has no guard.
  static size_t is_built;
  if (load_acquire(is_built) == 0) build(table), set_if_zero(is_built, 1);
  return table;
}

template <auto Find>
struct Remembered {
  alignas(size_t) alignas(decltype(Find())) decltype(Find()) value;

  HALFSCALAR_NOINLINE static void build(Remembered& shared) noexcept { publish(shared, Remembered{Find()}); }
};

/// Find(), a plain value that is the same on every call, and is small enough for the stack.
template <auto Find>
HALFSCALAR_INLINE const auto& remembered() noexcept {
  return built_once(&Remembered<Find>::build).value;
}

}  // namespace HALFSCALAR_DETAIL
