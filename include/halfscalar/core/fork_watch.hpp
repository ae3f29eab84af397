// ForkWatch: for objects that own threads, which a child of fork() does not have.
#pragma once

#include <halfscalar/core/atomic.hpp>

#if !defined(_WIN32) && __has_include(<pthread.h>)
#include <pthread.h>
#endif

namespace halfscalar::detail {

/// Tells the process that made it from a child of fork(). A process id would not: ids are used again.
class ForkWatch {
 public:
  HALFSCALAR_TAGGED ForkWatch() noexcept : forks_(&forks()), forks_at_start_(*forks_) {}
  HALFSCALAR_TAGGED unsigned forks_since() const noexcept { return *forks_ - forks_at_start_; }
  HALFSCALAR_TAGGED bool in_child() const noexcept { return forks_since() != 0; }

 private:
  /// It changes only in a new child, which has one thread. Threads that come here together each register a
  /// handler, which does no harm. A lock could be inherited by a child, and never released.
  HALFSCALAR_TAGGED static const unsigned& forks() noexcept {
    static unsigned count = 0;
#if !defined(_WIN32) && __has_include(<pthread.h>)
    static size_t is_registered = 0;
    if (load_acquire(is_registered) == 0 && pthread_atfork(nullptr, nullptr, [] { ++count; }) == 0)
      compare_and_set(is_registered, 0, 1);
#endif
    return count;
  }

  const unsigned* forks_;
  unsigned forks_at_start_;
};

}  // namespace halfscalar::detail
