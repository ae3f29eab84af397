// Verifies one chunk of a batch. docs/batches.md says why these steps are sound.
//
//   read      parse and hash each entry, and hash them all into the seed; then order them by key
//   decode    decode the points, refuse malformed entries, and draw each coefficient z from the seed
//   combine   test c * sum z (R + h A - s B) = 0, for c the cofactor; if not, set the suspects aside
//   record    accept the entries that still take part, and verify one by one those set aside
//
// Cofactorless rules also need each carrier to lie in the prime-order subgroup. In a small chunk `decode`
// tests each, by sift_entries. In a large one `combine` runs the torsion test. Both set their suspects aside.
// The tasks of a team share each step, and each enters the target itself, so no kernel calls the executor.
#pragma once

#include <halfscalar/verify/batch/prices.hpp>
#include <halfscalar/verify/batch/search.hpp>
#include <halfscalar/verify/batch/terms.hpp>
#include <halfscalar/verify/plan.hpp>

namespace HALFSCALAR_DETAIL {

/// What a plan can do with an encoding.
template <class E, class Plan>
struct BatchMethods {
  using C = CurveTraits<typename E::Curve>;
  static constexpr bool is_independent = Plan::combiner == Combiner::independent;
  /// Whether prices may choose the method. A plan that names its combiner or its MSM always gets those.
  static constexpr bool is_tuned = is_independent && Plan::msm == MsmMethod::automatic;
  /// Distinct coefficients must differ modulo the order, so the order must exceed 2^128.
  static constexpr bool has_chunks = C::order_bits > int{coefficient_bits} && (gives_whole_r<E> || is_tuned);
  static constexpr bool tests_torsion = is_independent && gives_whole_r<E> && !E::is_quotient &&
                                        C::cofactor > 1 && is_power_of_two(C::cofactor);

  static constexpr size_t fewest_to_combine(const BatchCosts& costs, bool cofactored) noexcept {
    if (!gives_whole_r<E> || (!cofactored && !tests_torsion)) return ~size_t{0};
    if (!cofactored)
      return has_quick_subgroup_test<typename E::Curve> ? costs.fewest_cofactorless
                                                        : fewest_for_bit_sums<typename E::Curve>;
    if (!is_tuned) return 2;
    return C::edwards ? costs.fewest_to_combine : costs.fewest_on_weierstrass;
  }

  /// Fewer entries go straight to verify_each.
  static constexpr size_t fewest_in_chunk(const BatchCosts& costs, bool cofactored) noexcept {
    return min_of(fewest_to_combine(costs, cofactored), is_tuned ? fewest_for_table(costs) : ~size_t{0});
  }
};

/// `Enter` calls a function with the scope of the call's target.
template <class E, class Plan, class Enter>
class ChunkChecker {
  using Curve = typename E::Curve;
  using Methods = BatchMethods<E, Plan>;

 public:
  /// The chunk is for the source's entries from `first_index` on.
  ChunkChecker(const EntrySource<E>& source, size_t first_index, const Chunk<E>& chunk, Team& team,
               const Enter& enter, const BatchCosts& costs) noexcept
      : source_(source),
        first_index_(first_index),
        chunk_(chunk),
        team_(team),
        enter_(enter),
        costs_(costs),
        cofactored_(source.policy.cofactored),
        by_bit_sums_(!cofactored_ && Chunk<E>::has_bit_sums(chunk.size)),
        prices_(costs, chunk_, team, cofactored_) {}

  /// Records the failures, and the valid verdicts too if the tally wants culprits; unless the team breaks.
  void run(Tally& tally) noexcept {
    if (!read()) return;
    order_by_signer(chunk_);
    prices_.survey();
    if (chunk_.size < Methods::fewest_to_combine(costs_, cofactored_) ||
        (Methods::is_tuned && !prices_.is_worth_combining())) {
      for (size_t position = 0; position < chunk_.size; ++position) chunk_.verdicts[position] = aside_mark;
    } else if constexpr (gives_whole_r<E>) {
      if (!decode()) return;
      if (!combine(tally.wants_culprits())) tally.record(first_index_, Verdict{Reason::mismatch});
    }
    record(tally);
  }

  // For CulpritSearch.
  using Sum = Point<Curve>;

  Sum combination(Range range) noexcept {
    const size_t tasks = team_.tasks_for(range.size());
    team_.run(tasks, [&](size_t task) { write_run(task, share_of(range, task, tasks), Terms::all); });
    return sum_of_runs(tasks);
  }

  Sum difference(const Sum& a, const Sum& b) const noexcept { return add({{a}, {b, 0, true}}); }
  /// After multiplying by the cofactor.
  static bool vanishes(const Sum& sum) noexcept { return has_small_order(sum); }
  size_t price_of_sum(Range range) const noexcept { return prices_.sum(range); }
  size_t price_apart(Range range) const noexcept { return prices_.apart(range.size()); }

  void set_aside(Range range) const noexcept {
    for (size_t position = range.first; position < range.end; ++position) chunk_.set_aside(position);
  }

 private:
  /// Parses and hashes. The seed then covers every entry, before any coefficient is drawn.
  bool read() noexcept {
    const bool done = team_.run(team_.size(), [&](size_t task) {
      const Range share = share_of(chunk_.all(), task, team_.size());
      Entry<E>* const entries = chunk_.entries + share.first;
      source_.read(source_, first_index_ + share.first, share.size(), entries);
      chunk_.seeds[task] = enter_([&](auto& scope) {
        return hash_entries(scope, entries, share.size(), source_.context, source_.entropy);
      });
    });
    if (done) chunk_.seed = join_seeds(chunk_.seeds, team_.size());
    return done;
  }

  /// Decodes the points, refuses what is malformed, and writes the terms of the first sum.
  bool decode() noexcept {
    return team_.run(team_.size(), [&](size_t task) {
      const Range share = share_of(chunk_.all(), task, team_.size());
      enter_([&](auto& scope) {
        decode_positions(scope, chunk_, share);
        if constexpr (Methods::is_independent) expand_seed(scope, chunk_.random, share, chunk_.seed);
        if constexpr (Methods::tests_torsion) {
          if (by_bit_sums_) {
            find_carriers(scope, chunk_, share);
          } else if (!cofactored_) {
            sift_entries(scope, chunk_, share);
          }
        }
      });
      if constexpr (Methods::is_independent)
        write_run(task, share, by_bit_sums_ ? Terms::beside_carriers : Terms::all);
    });
  }

  /// Returns true once every entry that still takes part is valid. A call that wants no culprits skips the
  /// search, and gets false as soon as a test shows that some entry is invalid, or a task is skipped.
  bool combine(bool wants_culprits) noexcept {
    if constexpr (Methods::is_independent) {
      const Sum sum = first_sum();
      const bool holds = vanishes(sum);
      if (!holds) {
        if (!wants_culprits) return false;
        CulpritSearch(*this, Methods::is_tuned ? prices_.search_budget() : 0).run(chunk_.all(), sum);
      }
      if constexpr (Methods::tests_torsion) {
        if (by_bit_sums_ && !wants_culprits) return !shows_torsion(false);
        if (by_bit_sums_) exclude_torsion(holds);
      }
    } else {
      const bool holds = enter_([&](auto& scope) {
        return half_size_combination_holds<E, Plan::msm, typename Plan::Halver>(scope, chunk_);
      });
      if (!holds && !wants_culprits) return false;
      if (!holds) set_aside(chunk_.all());
    }
    return true;
  }

  /// The combination of the whole chunk. The torsion test's sums, if there are any, supply its part sum z Q.
  Sum first_sum() noexcept {
    const Sum sum = sum_of_runs(team_.size());
    if constexpr (Methods::tests_torsion) {
      if (!by_bit_sums_) return sum;
      const size_t tasks = min_of(team_.size(), coefficient_bytes);
      const Sum carriers = sum_over_tasks(tasks, [&](auto& scope, size_t task) {
        return sum_carriers(scope, chunk_, share_of({0, coefficient_bytes}, task, tasks, 1),
                            chunk_.arena(task));
      });
      return add({{sum}, {carriers}});
    }
    return sum;
  }

  /// Sets entries aside until the rest pass the torsion test. If `first_sum_held`, no search has run.
  /// This makes up to four tests, and stops at the first that passes:
  ///   1. on the sums that first_sum computed, which still include the search's suspects;
  ///   2. on new sums without those suspects, if there are any;
  ///   3. and 4. on new sums, each time after sift_groups has set aside the groups that show torsion.
  /// If none passes, or a test on new sums costs over half of a verdict each, all entries are set aside.
  void exclude_torsion(bool first_sum_held) noexcept {
    if (!first_sum_held && prices_.apart(count_taking_part()) <= prices_.torsion_test(0))
      return set_aside(chunk_.all());
    if (!shows_torsion(false)) return;

    const auto is_worth_testing = [&] {
      return prices_.apart(count_taking_part()) > 2 * prices_.torsion_test(chunk_.size);
    };
    if (!first_sum_held && is_worth_testing() && !shows_torsion(true)) return;
    for (const Grouping grouping : {Grouping::strided, Grouping::contiguous}) {
      if (!is_worth_testing()) break;
      const size_t tasks = min_of(team_.size(), sifted_groups / share_unit);
      team_.run(tasks, [&](size_t task) {
        enter_([&](auto& scope) {
          sift_groups(scope, chunk_, grouping, share_of({0, sifted_groups}, task, tasks));
        });
      });
      if (is_worth_testing() && !shows_torsion(true)) return;
    }
    set_aside(chunk_.all());
  }

  /// The torsion test, on sums that are first recomputed if `afresh`. A skipped task counts as a failure.
  bool shows_torsion(bool afresh) noexcept {
    const size_t tasks = min_of(team_.size(), coefficient_bytes);
    bool shown[coefficient_bytes] = {};
    bool any = !team_.run(tasks, [&](size_t task) {
      const Range bytes = share_of({0, coefficient_bytes}, task, tasks, 1);
      shown[task] = enter_(
          [&](auto& scope) { return sums_show_torsion(scope, chunk_, bytes, afresh, chunk_.arena(task)); });
    });
    for (const bool one : shown) any = any || one;
    return any;
  }

  /// Records what is known, and verifies the entries that were set aside. If `combine` has failed, the rest
  /// are unproved; but then no culprits are wanted, so no valid verdict is recorded.
  void record(Tally& tally) noexcept {
    u32* const aside = chunk_.indices;
    size_t count = 0;
    for (size_t position = 0; position < chunk_.size; ++position) {
      const Verdict verdict = chunk_.verdicts[position];
      if (chunk_.is_aside(position)) {
        aside[count++] = static_cast<u32>(position);
      } else if (!verdict || tally.wants_culprits()) {
        tally.record(first_index_ + chunk_.order[position], verdict);
      }
    }
    if (count == 0) return;
    team_.run_tallied({0, count}, tally, [&](size_t task, Range share, Tally& own) {
      enter_([&](auto& scope) {
        settle<E, Plan::single, typename Plan::Halver, Methods::is_tuned>(
            scope, chunk_, aside + share.first, share.size(), first_index_, cofactored_, own,
            chunk_.arena(task));
      });
    });
  }

  void write_run(size_t task, Range share, Terms which) const noexcept {
    chunk_.runs[task] = write_terms(chunk_.terms + 2 * share.first + task, chunk_, share, which);
  }

  Sum sum_of_runs(size_t tasks) noexcept {
    return sum_over_tasks(
        tasks, [&](auto& scope, size_t task) { return sum_share<E, Plan::msm>(scope, chunk_, task, tasks); });
  }

  /// If a task is skipped, the result is a point that does not vanish.
  template <class Part>
  Sum sum_over_tasks(size_t tasks, const Part& part) noexcept {
    PartialSum<Curve>* const parts = chunk_.partial_sums;
    const auto work = [&](size_t task) {
      parts[task] = {enter_([&](auto& scope) { return part(scope, task); })};
    };
    if (!team_.run(tasks, work)) return base_point<Curve>;
    return tasks == 1 ? parts[0].point : add(parts, tasks);
  }

  Sum add(const PartialSum<Curve>* parts, size_t count) const noexcept {
    return enter_([&](auto& scope) { return add_up(scope, parts, count); });
  }
  Sum add(const PartialSum<Curve> (&parts)[2]) const noexcept { return add(parts, 2); }

  size_t count_taking_part() const noexcept {
    size_t count = 0;
    for (size_t position = 0; position < chunk_.size; ++position)
      count += chunk_.takes_part(position) ? 1U : 0U;
    return count;
  }

  const EntrySource<E>& source_;
  size_t first_index_;
  Chunk<E> chunk_;
  Team& team_;
  const Enter& enter_;
  const BatchCosts& costs_;
  bool cofactored_, by_bit_sums_;
  Prices<E> prices_;
};

}  // namespace HALFSCALAR_DETAIL
