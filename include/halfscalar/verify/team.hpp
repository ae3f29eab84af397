// Team: the threads of one bulk call, and how a run of entries is shared out among them.
#pragma once

#include <halfscalar/core/executor.hpp>
#include <halfscalar/verify/entry.hpp>

namespace HALFSCALAR_DETAIL {

struct Range {
  size_t first, end;
  constexpr size_t size() const noexcept { return end - first; }
};

inline constexpr size_t most_tasks = 256, fewest_per_task = 32;
/// A whole number of vectors on every target.
inline constexpr size_t share_unit = 8;

constexpr size_t task_count(size_t entries, size_t threads) noexcept {
  return max_of<size_t>(1, min_of(min_of(threads, most_tasks), entries / fewest_per_task));
}

/// A task's part of the range. The parts are whole units, but for the range's end, and differ by at most one
/// unit, the longer ones first. So one more task never makes the longest part longer.
constexpr Range share_of(Range all, size_t task, size_t tasks, size_t unit = share_unit) noexcept {
  const size_t units = all.size() / unit + (all.size() % unit != 0 ? 1 : 0);
  const auto start = [&](size_t of) {
    const size_t before = units / tasks * of + min_of(of, units % tasks);
    return before == units ? all.end : all.first + before * unit;
  };
  return {start(task), start(task + 1)};
}

/// Sets the bit, and says whether it was clear.
inline bool claim_bit(size_t& word, size_t bit) noexcept {
  for (size_t before = load_acquire(word); (before >> bit & 1) == 0; before = load_acquire(word)) {
    if (compare_and_set(word, before, before | size_t{1} << bit)) return true;
  }
  return false;
}

/// Runs the steps of a call, each as one parallel-for. Only the first run of a task has an effect. If the
/// executor skips a task, the team is no longer intact: it runs nothing more, and the call must refuse.
class Team {
 public:
  /// The calling thread alone.
  Team() noexcept : size_(1) {}
  Team(const Executor& executor, size_t entries) noexcept
      : executor_(executor), size_(task_count(entries, executor.threads())) {}

  size_t size() const noexcept { return size_; }
  size_t tasks_for(size_t entries) const noexcept { return task_count(entries, size_); }
  bool is_intact() const noexcept { return intact_; }

  /// Calls work(task) for each task below `tasks`, and returns is_intact(). Requires: tasks <= size().
  template <class Work>
  bool run(size_t tasks, const Work& work) noexcept {
    return run_erased(tasks, Task(work));
  }

  /// Calls work(task, share, own tally) for each share of the range, and merges the tallies.
  template <class Work>
  HALFSCALAR_INLINE void run_tallied(Range range, Tally& tally, const Work& work) noexcept {
    if (tasks_for(range.size()) > 1) {
      run_with_tallies(range, tally, work);
    } else if (intact_) {
      work(size_t{0}, range, tally);
    }
  }

 private:
  HALFSCALAR_NOINLINE bool run_erased(size_t tasks, Task work) noexcept {
    if (!intact_) return false;
    const Gate gate = tasks > 1 ? Gate::open() : Gate{};
    if (gate.word == nullptr) {
      for (size_t task = 0; task < tasks; ++task) work(task);
      return true;
    }
    constexpr size_t word_bits = 8 * sizeof(size_t);
    size_t begun[most_tasks / word_bits] = {}, begun_count = 0;
    const auto run_once = [&](size_t task) {
      if (task >= tasks || !claim_bit(begun[task / word_bits], task % word_bits)) return;
      add_atomically(begun_count, 1);
      work(task);
    };
    executor_(tasks, Task(run_once, gate));
    gate.close();  // Every task that has begun has now ended.
    intact_ = begun_count == tasks;
    return intact_;
  }

  template <class Work>
  HALFSCALAR_NOINLINE void run_with_tallies(Range range, Tally& tally, const Work& work) noexcept {
    const size_t tasks = tasks_for(range.size());
    Tally tallies[most_tasks];
    run(tasks, [&](size_t task) {
      Tally own = tally;
      work(task, share_of(range, task, tasks), own);
      tallies[task] = own;
    });
    for (size_t task = 0; task < tasks; ++task) tally.merge(tallies[task]);
  }

  Executor executor_;
  size_t size_;
  bool intact_ = true;
};

}  // namespace HALFSCALAR_DETAIL
