// The bulk calls, once their items can be read: refusals of the whole, and the sharing out among threads.
#pragma once

#include <span>

#include <halfscalar/target/dispatch.hpp>

namespace HALFSCALAR_DETAIL {

inline constexpr size_t most_tasks = 256, fewest_per_task = 32;
/// A whole number of vectors on every target.
inline constexpr size_t share_unit = 8;

constexpr size_t task_count(size_t entries, size_t threads) noexcept {
  return max<size_t>(1, min(min(threads, most_tasks), entries / fewest_per_task));
}

constexpr size_t task_share(size_t entries, size_t tasks) noexcept {
  return tasks == 1 ? entries : (entries - 1) / (tasks * share_unit) * share_unit + share_unit;
}

/// Until a task has run its tally refuses, so an executor that skips one cannot make a call pass.
template <class Work>
HALFSCALAR_NOINLINE Verdict run_tasks(const Executor& executor, size_t tasks, const Work& work) noexcept {
  Tally tallies[most_tasks], total;
  for (size_t task = 0; task < tasks; ++task) tallies[task].record(0, Verdict{Reason::unchecked});
  const auto run = [&](size_t task) {
    if (task < tasks) tallies[task] = work(task);
  };
  executor(tasks, Task(run));
  for (size_t task = 0; task < tasks; ++task) total.merge(tallies[task]);
  return total.first();
}

inline void fill(const std::span<Verdict>* out, Verdict verdict) noexcept {
  for (size_t i = 0; out != nullptr && i < out->size(); ++i) (*out)[i] = verdict;
}

/// Unless the call is refused, calls check(first, count, tally, task, tasks) on the executor for each share
/// of the entries. `out` is null for the form that wants no culprits.
template <class Check>
Verdict run_shares(Verdict refusal, size_t count, const std::span<Verdict>* out, const Executor& executor,
                   const Check& check) noexcept {
  refusal = first_failure(refusal, unless(out == nullptr || out->size() == count, Reason::output_size));
  if (!refusal) {
    fill(out, refusal);
    return refusal;
  }
  const size_t tasks = task_count(count, executor.threads()), share = task_share(count, tasks);
  const auto run = [&](size_t task) {
    const size_t first = min(task * share, count);
    Tally tally(out != nullptr ? out->data() : nullptr);
    check(first, min(share, count - first), tally, task, tasks);
    return tally;
  };
  if (tasks == 1) return run(0).first();
  fill(out, Verdict{});  // What a skipped task leaves in the output must refuse too.
  return run_tasks(executor, tasks, run);
}

/// `refusal` is that of the options, or valid.
template <class E, class Plan>
Verdict run_each(Verdict refusal, const EntrySource<E>& source, size_t count, std::span<Verdict> out,
                 const Options& options) noexcept {
  const auto check = [&](size_t first, size_t size, Tally& tally, size_t /*task*/, size_t /*tasks*/) {
    on_target_for<typename E::Curve>(options.target, [&](auto& scope) {
      check_each<E, Plan::single, typename Plan::Halver>(scope, source, first, size, tally);
    });
  };
  return run_shares(refusal, count, &out, options.executor, check);
}

template <class E, class Plan>
Verdict run_batch(Verdict refusal, const EntrySource<E>& source, size_t count, const std::span<Verdict>* out,
                  const Options& options) noexcept {
  const auto check = [&](size_t first, size_t size, Tally& tally, size_t task, size_t tasks) {
    const size_t bytes = options.workspace.size() / tasks;
    std::byte* const memory = options.workspace.empty() ? nullptr : options.workspace.data() + task * bytes;
    on_target_for<typename E::Curve>(options.target, [&](auto& scope) {
      check_batch<E, Plan>(scope, source, first, size, tally, memory, bytes);
    });
  };
  refusal = first_failure(refusal, unless(count > 0, Reason::empty_batch));
  return run_shares(refusal, count, out, options.executor, check);
}

template <class E, class Plan>
constexpr size_t batch_workspace(size_t count, size_t threads) noexcept {
  using Memory = Chunk<E, Plan::combiner>;
  const size_t tasks = task_count(count, threads);
  return tasks * Memory::cost(Plan::msm, Memory::largest(Plan::msm, task_share(count, tasks), ~size_t{0}));
}

}  // namespace HALFSCALAR_DETAIL
