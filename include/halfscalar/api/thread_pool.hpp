// A small pool of threads for the bulk calls. No other header includes this one.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include <halfscalar/core/executor.hpp>

namespace halfscalar {

/// `Ed25519::verify_batch(items, {.executor = pool.executor()})`. Threads may share a pool: their calls
/// take turns. A task must not use the pool that runs it.
class ThreadPool {
 public:
  /// `threads` counts the calling thread, which works too. If the system refuses a thread, the pool makes
  /// do with fewer; without exceptions, the standard library ends the program instead.
  HALFSCALAR_TAGGED explicit ThreadPool(std::size_t threads = std::thread::hardware_concurrency()) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    try {
      start(threads);
    } catch (...) {  // NOLINT(bugprone-empty-catch): those that did start are the pool.
    }
#else
    start(threads);
#endif
  }

  HALFSCALAR_TAGGED ~ThreadPool() {
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
    }
    work_ready_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  ThreadPool(const ThreadPool&) = delete;
  ThreadPool(ThreadPool&&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ThreadPool& operator=(ThreadPool&&) = delete;

  HALFSCALAR_TAGGED Executor executor() noexcept { return {*this, workers_.size() + 1}; }

  /// The parallel-for.
  HALFSCALAR_TAGGED void operator()(std::size_t count, Task task) noexcept {
    const std::lock_guard turn(turn_);
    std::unique_lock lock(mutex_);
    task_ = &task;
    unclaimed_ = unfinished_ = count;
    work_ready_.notify_all();
    work(lock);
    all_done_.wait(lock, [this] { return unfinished_ == 0; });
  }

 private:
  HALFSCALAR_TAGGED void start(std::size_t threads) {
    while (workers_.size() + 1 < threads) {
      workers_.emplace_back([this] {
        std::unique_lock lock(mutex_);
        while (!stopping_) {
          work(lock);
          work_ready_.wait(lock, [this] { return stopping_ || unclaimed_ > 0; });
        }
      });
    }
  }

  HALFSCALAR_TAGGED void work(std::unique_lock<std::mutex>& lock) noexcept {
    while (unclaimed_ > 0) {
      const std::size_t index = --unclaimed_;
      const Task task = *task_;
      lock.unlock();
      task(index);
      lock.lock();
      if (--unfinished_ == 0) all_done_.notify_one();
    }
  }

  std::mutex turn_, mutex_;
  std::condition_variable work_ready_, all_done_;
  const Task* task_ = nullptr;
  std::size_t unclaimed_ = 0, unfinished_ = 0;
  bool stopping_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace halfscalar
