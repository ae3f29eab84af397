// Executor: the caller's parallel-for, borrowed.
#pragma once

#include <concepts>
#include <type_traits>

#include <halfscalar/core/gate.hpp>

namespace halfscalar {

/// Work that is split by index. Copy it freely, and call it from any thread.
class Task {
 public:
  template <class Function>
    requires(!std::same_as<Function, Task>)
  HALFSCALAR_TAGGED explicit Task(const Function& function, detail::Gate gate = {}) noexcept
      : function_(&function), call_(&call<Function>), gate_(gate) {}

  HALFSCALAR_TAGGED void operator()(std::size_t index) const noexcept {
    if (gate_.word != nullptr && !gate_.enter()) return;
    call_(function_, index);
    if (gate_.word != nullptr) gate_.leave();
  }

 private:
  template <class Function>
  HALFSCALAR_TAGGED static void call(const void* function, std::size_t index) noexcept {
    (*static_cast<const Function*>(function))(index);
  }

  const void* function_;
  void (*call_)(const void*, std::size_t) noexcept;
  detail::Gate gate_;
};

/// Borrows a callable `parallel_for(count, task)`, which must call task(i) for each i below count,
/// return when all have returned, and throw nothing. A bulk call makes at most `threads` tasks.
class Executor {
 public:
  /// Runs on the calling thread.
  HALFSCALAR_TAGGED constexpr Executor() noexcept : parallel_for_(nullptr), run_(nullptr), threads_(1) {}

  template <class ParallelFor>
    requires std::is_object_v<ParallelFor> && std::invocable<ParallelFor&, std::size_t, Task>
  HALFSCALAR_TAGGED Executor(ParallelFor& parallel_for, std::size_t threads) noexcept
      : parallel_for_(&parallel_for), run_(&run<ParallelFor>), threads_(threads == 0 ? 1 : threads) {}

  template <class ParallelFor>
  Executor(const ParallelFor&& temporary, std::size_t threads) = delete;

  HALFSCALAR_TAGGED constexpr std::size_t threads() const noexcept { return threads_; }

  HALFSCALAR_TAGGED void operator()(std::size_t count, Task task) const noexcept {
    if (run_ != nullptr && count > 1) {
      run_(parallel_for_, count, task);
    } else {
      for (std::size_t i = 0; i < count; ++i) task(i);
    }
  }

 private:
  template <class ParallelFor>
  HALFSCALAR_TAGGED static void run(const void* parallel_for, std::size_t count, Task task) noexcept {
    (*static_cast<ParallelFor*>(const_cast<void*>(parallel_for)))(count, task);
  }

  const void* parallel_for_;
  void (*run_)(const void*, std::size_t, Task) noexcept;
  std::size_t threads_;
};

}  // namespace halfscalar
