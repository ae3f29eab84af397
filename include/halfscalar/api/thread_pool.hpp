// A small pool of threads for the bulk calls. No other header includes this one.
//
// Every caller works through its own tasks, and idle workers help. So a call waits only for tasks of its own
// that are already running, never for another call.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include <halfscalar/core/executor.hpp>
#include <halfscalar/core/fork_watch.hpp>

namespace halfscalar {
namespace detail {

/// The threads of a ThreadPool, and the calls that they may help.
class Workers {
 public:
  HALFSCALAR_TAGGED Workers() = default;

  HALFSCALAR_TAGGED ~Workers() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    work_ready_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  Workers(const Workers&) = delete;
  Workers(Workers&&) = delete;
  Workers& operator=(const Workers&) = delete;
  Workers& operator=(Workers&&) = delete;

  HALFSCALAR_TAGGED size_t count() const noexcept { return threads_.size(); }
  HALFSCALAR_TAGGED bool runs_this_thread() const noexcept { return serving == this; }

  HALFSCALAR_TAGGED void add() {
    threads_.emplace_back([this] {
      std::unique_lock lock(mutex_);
      for (;;) {
        work_ready_.wait(lock, [this] { return stopping_ || open_calls_ != nullptr; });
        if (stopping_) return;
        run_next_task(*open_calls_, lock);
      }
    });
  }

  /// Requires: count > 0.
  HALFSCALAR_TAGGED void run(size_t count, Task task) noexcept {
    Call call{task, count, count, nullptr, {}};
    std::unique_lock lock(mutex_);
    link_to(nullptr) = &call;
    lock.unlock();
    for (size_t woken = 0; woken + 1 < count && woken < threads_.size(); ++woken) work_ready_.notify_one();
    lock.lock();
    while (call.unclaimed > 0) run_next_task(call, lock);
    call.finished.wait(lock, [&] { return call.unfinished == 0; });
  }

 private:
  struct Call {
    Task task;
    size_t unclaimed, unfinished;
    Call* next;
    std::condition_variable finished;
  };

  HALFSCALAR_TAGGED Call*& link_to(const Call* call) noexcept {
    Call** link = &open_calls_;
    while (*link != call) link = &(*link)->next;
    return *link;
  }

  HALFSCALAR_TAGGED void run_next_task(Call& call, std::unique_lock<std::mutex>& lock) noexcept {
    const size_t index = --call.unclaimed;
    if (index == 0) link_to(&call) = call.next;
    lock.unlock();
    const Workers* const outer = serving;
    serving = this;
    call.task(index);
    serving = outer;
    lock.lock();
    if (--call.unfinished == 0) call.finished.notify_one();
  }

  /// Whose task this thread is in.
  static inline thread_local const Workers* serving = nullptr;

  std::mutex mutex_;
  std::condition_variable work_ready_;
  /// The calls with unclaimed tasks, oldest first. Each lies on its caller's stack.
  Call* open_calls_ = nullptr;
  bool stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace detail

/// `Ed25519::verify_batch(items, {.executor = pool.executor()})`. Threads may share a pool, and none waits
/// for another's call. A call from one of the pool's own tasks, or in a child of fork(), runs on the calling
/// thread.
class ThreadPool {
 public:
  /// `threads` counts the calling thread, which works too. If the system refuses a thread, the pool makes
  /// do with fewer; without exceptions, the standard library ends the program instead.
  HALFSCALAR_TAGGED explicit ThreadPool(std::size_t threads = std::thread::hardware_concurrency()) noexcept
      : workers_() {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
      start(threads);
    } catch (...) {  // NOLINT(bugprone-empty-catch): those that did start are the pool.
    }
#else
    start(threads);
#endif
  }

  /// A child has none of the threads, and their locks are in any state, so it leaves them alone.
  HALFSCALAR_TAGGED ~ThreadPool() {
    if (!fork_.in_child()) workers_.~Workers();
  }

  ThreadPool(const ThreadPool&) = delete;
  ThreadPool(ThreadPool&&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ThreadPool& operator=(ThreadPool&&) = delete;

  HALFSCALAR_TAGGED Executor executor() noexcept {
    return {*this, fork_.in_child() ? 1 : workers_.count() + 1};
  }

  /// The parallel-for.
  HALFSCALAR_TAGGED void operator()(std::size_t count, Task task) noexcept {
    if (count > 1 && !fork_.in_child() && !workers_.runs_this_thread()) return workers_.run(count, task);
    for (std::size_t i = 0; i < count; ++i) task(i);
  }

 private:
  HALFSCALAR_TAGGED void start(std::size_t threads) {
    while (workers_.count() + 1 < threads) workers_.add();
  }

  detail::ForkWatch fork_;
  union {                      // So that the destructor may skip it.
    detail::Workers workers_;  // NOLINT(readability-identifier-naming): it is private.
  };
};

}  // namespace halfscalar
