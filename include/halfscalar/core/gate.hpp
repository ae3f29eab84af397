// Gate: keeps a late run of a task, such as an executor's retry, away from a call that has moved on.
#pragma once

#include <halfscalar/core/atomic.hpp>

namespace halfscalar::detail {

/// A ticket to a word in static storage, which a late run may still read. The word is phase * step + runs,
/// where `runs` counts those inside. A phase of 0 modulo 4 is free, 1 is open and 2 is closing. Phases only
/// grow, so an old ticket does not fit a gate that has been opened again.
struct Gate {
  static constexpr int step = 1 << 12;
  static inline size_t words[256] = {};

  size_t* word;
  size_t ticket;

  /// Its word is null if all are in use.
  HALFSCALAR_TAGGED static Gate open() noexcept {
    for (size_t& candidate : words) {
      const size_t state = load_acquire(candidate);
      if (state % (size_t{4} * step) == 0 && compare_and_set(candidate, state, state + step))
        return {&candidate, state + step};
    }
    return {nullptr, 0};
  }

  HALFSCALAR_TAGGED bool enter() const noexcept {
    for (size_t state = load_acquire(*word); state - ticket < step - 1; state = load_acquire(*word)) {
      if (compare_and_set(*word, state, state + 1)) return true;
    }
    return false;
  }

  HALFSCALAR_TAGGED void leave() const noexcept { add_atomically(*word, -1); }

  /// Admits no more runs, and waits for those inside. An executor that keeps its contract leaves none.
  HALFSCALAR_TAGGED void close() const noexcept {
    for (size_t state = add_atomically(*word, step); state % step != 0;) state = load_acquire(*word);
    add_atomically(*word, 2 * step);
  }
};

}  // namespace halfscalar::detail
