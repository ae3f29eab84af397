// A batch, chunk by chunk: when to combine equations, and what to do when the combination fails.
#ifndef HALFSCALAR_VERIFY_BATCH_BATCH_KERNEL
#define HALFSCALAR_VERIFY_BATCH_BATCH_KERNEL

#include <halfscalar/verify/batch/combine.kernel.hpp>
#include <halfscalar/verify/batch/decode_chunk.kernel.hpp>
#include <halfscalar/verify/batch/torsion.kernel.hpp>
#include <halfscalar/verify/each/each.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class E, class Plan>
class BatchChecker {
  using Curve = typename E::Curve;
  using C = CurveTraits<Curve>;
  using Halver = typename Plan::Halver;
  using Each = EachChecker<E, Plan::single, Halver>;
  static constexpr bool independent = Plan::combiner == Combiner::independent;
  static constexpr bool tests_torsion = independent && C::cofactor > 1 && is_power_of_two(C::cofactor);
  static constexpr bool is_tuned = independent && Plan::msm == MsmMethod::automatic;

 public:
  /// The fewest entries that are combined. A plan that names its methods gets them wherever they are exact.
  static constexpr size_t fewest(bool cofactored) noexcept {
    if (!cofactored) return tests_torsion ? fewest_for_torsion_test : ~size_t{0};
    if (!is_tuned) return 2;
    return costs.fewest_to_combine;
  }

  HALFSCALAR_INLINE BatchChecker(Scope& scope, const EntrySource<E>& source, Tally& tally, size_t first,
                                 size_t size, Arena arena) noexcept
      : scope_(scope),
        source_(source),
        tally_(tally),
        first_(first),
        arena_(arena),
        chunk_(Chunk<E, Plan::combiner>::in(arena_, size)),
        each_(scope, tally, source.policy.cofactored) {}

  HALFSCALAR_NOINLINE void run() noexcept {
    source_.read_outside(scope_, first_, chunk_.size, chunk_.entries);
    chunk_.seed = hash_entries(chunk_.entries, chunk_.size, source_.context, source_.entropy);
    find_signers(chunk_);
    if (is_worth_combining()) {
      combine();
    } else {
      for (size_t i = 0; i < chunk_.size; ++i) each_.push(chunk_.entries[i], first_ + i);
    }
    each_.flush();
  }

 private:
  /// Prepared keys are quick one by one, and repeated keys are quick in a batch. The costs are measured
  /// ones, in hundredths of a raw entry of verify_each.
  HALFSCALAR_INLINE bool is_worth_combining() const noexcept {
    if (!is_tuned || chunk_.size >= 2048) return true;
    size_t apart = 0, together = !source_.policy.cofactored ? 14000 : costs.combination;
    for (size_t i = 0; i < chunk_.size; ++i) {
      const Entry<E>& entry = chunk_.entries[i];
      apart += !entry.prepared ? 100 : entry.size == KeySize::compact ? 85 : 50;
      together += chunk_.signer[i] != i ? 28 : entry.prepared ? 46 : 60;
    }
    return together < apart;
  }

  HALFSCALAR_INLINE void combine() noexcept {
    if constexpr (independent) expand_seed(chunk_.random, chunk_.size, chunk_.seed);
    decode_chunk(chunk_);
    for (size_t i = 0; i < chunk_.size; ++i) tally_.record(first_ + i, chunk_.entries[i].claim.status);
    if constexpr (!independent) set_aside_weak_challenges();

    if (source_.policy.cofactored ? holds(0, chunk_.size) : holds_exactly()) return;
    if (tally_.wants_culprits()) {
      find_culprits();
    } else {
      tally_.record(first_, Verdict{Reason::mismatch});
    }
  }

  HALFSCALAR_INLINE bool holds(size_t first, size_t end) noexcept {
    return combination_holds<E, Plan::msm, Halver>(chunk_, first, end, arena_);
  }

  HALFSCALAR_INLINE bool holds_exactly() noexcept {
    if constexpr (tests_torsion) {
      return exact_combination_holds<E, Plan::msm>(chunk_, arena_);
    } else {
      return false;  // Not reached: see `fewest`.
    }
  }

  /// Entries with equal challenges would get equal coefficients, and their errors could cancel. So could
  /// those of challenges in a small ratio, which a birthday search finds among short ones of either sign.
  HALFSCALAR_INLINE void set_aside_weak_challenges() noexcept {
    FirstSeen challenges(chunk_.slots, chunk_.size, chunk_.seed);
    for (size_t i = 0; i < chunk_.size; ++i) {
      Entry<E>& entry = chunk_.entries[i];
      if (!entry.claim.status) continue;
      const bool is_short =
          bit_length(least_scalar<Curve>(entry.claim.h, false).magnitude) < C::order_bits - 24;
      if (!is_short && challenges.offer(i, entry.claim.h, SameChallenge{chunk_.entries, entry}) == i)
        continue;
      each_.push(entry, first_ + i);
      entry.set_aside = true;
    }
  }

  struct SameChallenge {
    const Entry<E>* entries;
    const Entry<E>& entry;
    bool operator()(size_t other) const noexcept { return entries[other].claim.h == entry.claim.h; }
  };

  /// Tests the chunk in eighths while that pays, so that few culprits cost little and many cost no more
  /// than a verdict each. The points stay decoded.
  HALFSCALAR_NOINLINE void find_culprits() noexcept {
    const size_t part = ceil_div<size_t>(chunk_.size, 64) * 8;
    int credit = source_.policy.cofactored && is_tuned && part >= 128 ? 2 : 0;
    for (size_t first = 0; first < chunk_.size; first += part) {
      const size_t end = min(first + part, chunk_.size);
      if (credit > 0) {
        const bool passed = holds(first, end);
        credit += passed ? 1 : -1;
        if (passed) continue;
      }
      for (size_t i = first; i < end; ++i) {
        if (chunk_.entries[i].takes_part()) each_.push(chunk_.entries[i], first_ + i);
      }
    }
  }

  Scope& scope_;
  const EntrySource<E>& source_;
  Tally& tally_;
  size_t first_;
  Arena arena_;
  Chunk<E, Plan::combiner> chunk_;
  Each each_;
};

/// Works in `workspace`, or on the heap if that is null. Without enough memory it needs none.
template <class E, class Plan>
void check_batch(Scope& scope, const EntrySource<E>& source, size_t first, size_t count, Tally& tally,
                 void* workspace, size_t workspace_size) noexcept {
  using Curve = typename E::Curve;
  size_t done = 0;
  // A coefficient of 128 bits must not wrap around the order.
  if constexpr (gives_whole_r<E> && CurveTraits<Curve>::order_bits > 128) {
    using Checker = BatchChecker<E, Plan>;
    using Memory = Chunk<E, Plan::combiner>;
    const size_t fewest = Checker::fewest(source.policy.cofactored);
    const size_t size = count < fewest ? 0
                                       : Memory::size_for(Plan::msm, count,
                                                          workspace != nullptr ? workspace_size : ~size_t{0});
    if (size >= fewest) {
      const size_t bytes = Memory::cost(Plan::msm, size);
      const Allocation heap(workspace != nullptr ? 0 : bytes);
      void* const memory = workspace != nullptr ? workspace : heap.data();
      for (; memory != nullptr && count - done >= fewest; done += min(size, count - done)) {
        Checker(scope, source, tally, first + done, min(size, count - done), Arena(memory, bytes)).run();
      }
    }
  }
  check_each<E, Plan::single, typename Plan::Halver>(scope, source, first + done, count - done, tally);
}

}  // namespace HALFSCALAR_KERNELS

#endif
