// A thread that takes one short job at a time, and that its caller never has to wait for.
#pragma once

#include <atomic>
#include <chrono>
#include <new>
#include <thread>

#include <halfscalar/core/fork_watch.hpp>

namespace halfscalar::detail {

/// A Job is a plain value with two steps, `first()` and `second(what first gave)`, which depend on nothing
/// else. The thread shows the result of each step, so a caller that has skipped the first can afford to
/// wait that long for the second. One thread at a time may call the members. In a child of fork() the
/// thread is absent until `start` makes another.
template <class Job>
class Helper {
  using Clock = std::chrono::steady_clock;
  using Middle = decltype(Job{}.first());
  using Result = decltype(Job{}.second(Middle{}));

 public:
  struct Results {
    Result mine, theirs;
  };

  HALFSCALAR_TAGGED Helper() noexcept = default;
  HALFSCALAR_TAGGED ~Helper() { stop(); }
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;

  /// After each job the thread spins for this long, and then sleeps. It throws what std::thread does.
  HALFSCALAR_TAGGED void start(Clock::duration spin) {
    stop();
    fork_ = ForkWatch();
    thread_ = std::thread([this, spin] { serve(spin); });
    state_ = ready;
    state_.notify_one();
  }

  HALFSCALAR_TAGGED void stop() noexcept {
    if (!thread_.joinable()) return;
    if (fork_.in_child()) {
      ::new (&thread_) std::thread();  // The parent's thread can be neither joined nor detached here.
    } else {
      state_ = stopping;
      state_.notify_one();
      thread_.join();
    }
    state_ = absent;
  }

  /// Whether `share` may be called now. It wakes a sleeping thread, but only for later: that takes longer
  /// than a job.
  HALFSCALAR_TAGGED bool is_ready() noexcept {
    if (fork_.in_child()) return false;
    if (move(asleep, ready)) {
      state_.notify_one();
      return false;
    }
    return state_ == ready;
  }

  /// Does one job, and offers the thread the other. That one costs the caller no more than doing it would.
  HALFSCALAR_TAGGED Results share(const Job& mine, const Job& theirs) noexcept {
    job_ = theirs;
    const bool offered = move(ready, posted);
    const Clock::time_point begun = Clock::now();
    const Middle middle = mine.first();
    const Clock::duration first_step = Clock::now() - begun;
    const Result result = mine.second(middle);
    if (!offered || move(posted, ready) || state_ == in_first) return {result, theirs.second(theirs.first())};

    for (const auto deadline = Clock::now() + first_step; state_ == in_second; relax()) {
      if (Clock::now() >= deadline) return {result, theirs.second(middle_)};
    }
    return {result, result_};
  }

  HALFSCALAR_TAGGED bool is_asleep() const noexcept { return state_ == asleep; }

 private:
  /// The caller may write job_ when the state is ready or asleep. The thread writes middle_ while in_first,
  /// and result_ while in_second. It is an int so that waiting on it takes no lock.
  enum State : int { absent, ready, posted, in_first, in_second, asleep, stopping };

  HALFSCALAR_TAGGED bool move(int from, int to) noexcept { return state_.compare_exchange_strong(from, to); }

  HALFSCALAR_TAGGED static void relax() noexcept {
#if HALFSCALAR_X86_64
    __builtin_ia32_pause();
#endif
  }

  HALFSCALAR_TAGGED void serve(Clock::duration spin) noexcept {
    state_.wait(absent);
    for (Clock::time_point idle_since = Clock::now(); state_ != stopping; relax()) {
      if (state_ == posted && move(posted, in_first)) {
        middle_ = job_.first();
        move(in_first, in_second);
        result_ = job_.second(middle_);
        move(in_second, ready);
      } else if (Clock::now() - idle_since >= spin && move(ready, asleep)) {
        state_.wait(asleep);
      } else {
        continue;
      }
      idle_since = Clock::now();
    }
  }

  ForkWatch fork_;
  std::thread thread_;
  alignas(64) std::atomic<int> state_ = absent;  // Spinning on it disturbs nothing else.
  alignas(64) Job job_{};
  Middle middle_{};
  Result result_{};
};

}  // namespace halfscalar::detail
