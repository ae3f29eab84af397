// The bulk calls, once their items can be read: refusals of the whole, memory, and the use of threads.
#pragma once

#include <halfscalar/target/dispatch.hpp>
#include <halfscalar/verify/batch/checker.hpp>

namespace HALFSCALAR_DETAIL {

/// Calls a function within a target's scope, on the thread that asks.
template <class Curve>
struct EnterTarget {
  Target target;

  template <class Work>
  auto operator()(const Work& work) const noexcept {
    return on_target_for<Curve>(target, work);
  }
};

/// Unless the call is refused, runs work(team, tally). `refusal` is that of the options, or valid.
template <class Work>
Verdict run_call(Verdict refusal, size_t count, const Output& out, const Executor& executor,
                 const Work& work) noexcept {
  refusal = first_failure(refusal, unless(out.fits(count), Reason::output_size));
  if (!refusal) return out.refuse(refusal);
  Team team(executor, count);
  Tally tally(out);
  work(team, tally);
  return team.is_intact() ? tally.first() : out.refuse(Verdict{Reason::unchecked});
}

/// The same for work that needs no sharing: check(share, tally) for each task's share of the entries.
template <class Check>
Verdict run_shares(Verdict refusal, size_t count, const Output& out, const Executor& executor,
                   const Check& check) noexcept {
  return run_call(refusal, count, out, executor, [&](Team& team, Tally& tally) {
    team.run_tallied({0, count}, tally, [&](size_t /*task*/, Range share, Tally& own) { check(share, own); });
  });
}

template <class E, class Plan>
void check_range(const EntrySource<E>& source, Range range, Tally& tally, Target target) noexcept {
  on_target_for<typename E::Curve>(target, [&](auto& scope) {
    check_each<E, Plan::single, typename Plan::Halver>(scope, source, range.first, range.size(), tally);
  });
}

template <class E, class Plan>
Verdict run_each(Verdict refusal, const EntrySource<E>& source, size_t count, const Output& out,
                 const Options& options, Target target) noexcept {
  return run_shares(refusal, count, out, options.executor,
                    [&](Range share, Tally& tally) { check_range<E, Plan>(source, share, tally, target); });
}

/// Up to these counts of entries the threads share one chunk, as a chunk each would be too small to be fast.
/// Beyond them each has its own chunks, and waits neither for the others nor for the one that sorts by key.
inline constexpr size_t most_shared_per_task = 2048, most_shared = 16384;

/// The memory of a chunk that these tasks share, or 0 if they work apart.
template <class E, class Plan>
constexpr size_t shared_chunk_cost(size_t count, size_t tasks) noexcept {
  if (!BatchMethods<E, Plan>::is_tuned || tasks == 1 ||
      count > min_of(most_shared, tasks * most_shared_per_task))
    return 0;
  const size_t bytes = Chunk<E>::cost(Plan::msm, count, tasks);
  return bytes <= tasks * most_chunk_bytes ? bytes : 0;
}

/// Enough for any batch of up to `count` entries, whether the threads share a chunk or not.
template <class E, class Plan>
constexpr size_t batch_workspace(size_t count, size_t threads) noexcept {
  const size_t tasks = task_count(count, threads), share = share_of({0, count}, 0, tasks).size();
  const size_t apart = tasks * Chunk<E>::cost(Plan::msm, Chunk<E>::largest(Plan::msm, share, ~size_t{0}), 1);
  return max_of(apart, shared_chunk_cost<E, Plan>(
                           min_of(count, min_of(most_shared, tasks * most_shared_per_task)), tasks));
}

/// One call of verify_batch, whose options have been accepted.
template <class E, class Plan>
class BatchCall {
  using Enter = EnterTarget<typename E::Curve>;

 public:
  BatchCall(const EntrySource<E>& source, const Options& options, Target target) noexcept
      : source_(source),
        workspace_(options.workspace),
        enter_{target},
        costs_(*enter_([](auto& scope) { return batch_costs(scope); })),
        fewest_(BatchMethods<E, Plan>::fewest_in_chunk(costs_, source.policy.cofactored)) {}

  void run(size_t count, Team& team, Tally& tally) const noexcept {
    const size_t bytes = count < fewest_ ? 0 : shared_chunk_cost<E, Plan>(count, team.size());
    if (bytes > 0 && (workspace_.empty() || bytes <= workspace_.size())) {
      const Allocation heap(workspace_.empty() ? bytes : 0);
      void* const memory = workspace_.empty() ? heap.data() : workspace_.data();
      if (memory != nullptr) return check_chunk({0, count}, Arena(memory, bytes), team, tally);
    }
    const size_t each_has = workspace_.size() / team.size();
    team.run_tallied({0, count}, tally, [&](size_t task, Range share, Tally& own) {
      run_alone(share, workspace_.subspan(task * each_has, each_has), own);
    });
  }

 private:
  /// Cuts the range into equal chunks that fit the memory. What is too short for one runs verify_each.
  void run_alone(Range range, std::span<std::byte> workspace, Tally& tally) const noexcept {
    const size_t room = workspace_.empty() ? most_chunk_bytes : workspace.size();
    const size_t largest = range.size() < fewest_ ? 0 : Chunk<E>::largest(Plan::msm, range.size(), room);
    if (largest >= fewest_) {
      const size_t size = (range.size() - 1) / ((range.size() - 1) / largest + 1) + 1;
      const size_t bytes = Chunk<E>::cost(Plan::msm, size, 1);
      const Allocation heap(workspace_.empty() ? bytes : 0);
      void* const memory = workspace_.empty() ? heap.data() : workspace.data();
      for (Team alone; memory != nullptr && min_of(size, range.size()) >= fewest_;) {
        const Range chunk{range.first, range.first + min_of(size, range.size())};
        check_chunk(chunk, Arena(memory, bytes), alone, tally);
        range.first = chunk.end;
      }
    }
    if (range.size() > 0) check_range<E, Plan>(source_, range, tally, enter_.target);
  }

  HALFSCALAR_NOINLINE void check_chunk(Range range, Arena memory, Team& team, Tally& tally) const noexcept {
    const Chunk<E> chunk = Chunk<E>::in(memory, Plan::msm, range.size(), team.size());
    ChunkChecker<E, Plan, Enter>(source_, range.first, chunk, team, enter_, costs_).run(tally);
  }

  const EntrySource<E>& source_;
  std::span<std::byte> workspace_;
  Enter enter_;
  const BatchCosts& costs_;
  size_t fewest_;
};

template <class E, class Plan>
Verdict run_batch(Verdict refusal, const EntrySource<E>& source, size_t count, const Output& out,
                  const Options& options, Target target) noexcept {
  refusal = first_failure(refusal, unless(count > 0, Reason::empty_batch));
  if constexpr (BatchMethods<E, Plan>::has_chunks) {
    return run_call(refusal, count, out, options.executor, [&](Team& team, Tally& tally) {
      BatchCall<E, Plan>(source, options, target).run(count, team, tally);
    });
  } else {
    return run_each<E, Plan>(refusal, source, count, out, options, target);
  }
}

}  // namespace HALFSCALAR_DETAIL
