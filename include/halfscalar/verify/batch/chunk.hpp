// The working memory of one chunk of a batch. Chunks are verified apart, so memory does not grow with n.
#pragma once

#include <halfscalar/msm/method.hpp>
#include <halfscalar/verify/batch/seed.hpp>
#include <halfscalar/verify/team.hpp>

namespace HALFSCALAR_DETAIL {

/// For one thread. The stack counts toward the limit of 8 MiB too.
inline constexpr size_t most_in_chunk = 8192, most_chunk_bytes = (size_t{8} << 20) - (size_t{128} << 10);

/// From this many entries on, the torsion test checks 128 sums (torsion.kernel.hpp). A smaller chunk checks
/// each entry's Q by the quick subgroup test, or runs verify_each if the curve has none.
template <class Curve>
inline constexpr size_t fewest_for_bit_sums = has_quick_subgroup_test<Curve> ? 320 : 512;

inline constexpr size_t coefficient_bits = 128, coefficient_bytes = coefficient_bits / 8;

/// When the torsion test fails, the positions are dealt into this many groups, in one way and then the other.
inline constexpr size_t sifted_groups = 32;
enum class Grouping : bool { strided, contiguous };

/// The verdict so far of an entry that is set aside, to be verified on its own. No caller sees it.
inline constexpr Verdict aside_mark{Reason::unchecked};

/// One task's terms of a sum. The first `short_count` have a coefficient as their scalar.
template <class Curve>
struct TermRun {
  const MsmTerm<Curve>* terms;
  size_t short_count, count;
};

/// 2^shift * point, or its opposite.
template <class Curve>
struct PartialSum {
  Point<Curve> point;
  int shift = 0;
  bool negative = false;
};

/// An entry has an index, which is the caller's order, and a position, at which equal keys are neighbours.
/// A range of positions therefore has its own keys, and costs in proportion to its length.
template <class E>
struct Chunk {
  using Curve = typename E::Curve;

  size_t size = 0, tasks = 0;
  Seed seed{};

  /// By index.
  Entry<E>* entries;

  /// By position: the index, the number of the key, and 128 random bits.
  u32 *order, *signer;
  FixedInt<2>* random;
  /// By position, once decoded. An entry is in one of three states, and only ever moves from the first to the
  /// second: it takes part in the sums (`valid`), is set aside (aside_mark), or is refused (any other).
  Verdict* verdicts;
  /// By position: room for R, A, and the torsion test's Q.
  AffineRow<Curve>*r_rows, *key_rows, *carrier_rows;

  MsmTerm<Curve>* terms;
  /// Scratch, four for each entry: hash slots while ordering by key, and at the end the positions set aside.
  u32* indices;
  /// The torsion test's sums, as a target's rows.
  LargestRow<Curve>* bit_sums;

  /// By task: what it leaves for the next step, and its own memory.
  Seed* seeds;
  TermRun<Curve>* runs;
  PartialSum<Curve>* partial_sums;
  u8* scratch;
  size_t scratch_size;

  Range all() const noexcept { return {0, size}; }
  bool takes_part(size_t position) const noexcept { return static_cast<bool>(verdicts[position]); }
  bool is_aside(size_t position) const noexcept { return verdicts[position].reason() == aside_mark.reason(); }
  Entry<E>& at(size_t position) const noexcept { return entries[order[position]]; }
  Arena arena(size_t task) const noexcept { return {scratch + task * scratch_size, scratch_size}; }

  /// at(position), with a prefetch for a pass in order: a large chunk does not fit the L2 cache.
  HALFSCALAR_INLINE Entry<E>& visit(size_t position) const noexcept {
    prefetch_object(&at(min_of(position + 12, size - 1)));
    return at(position);
  }

  void set_aside(size_t position) const noexcept {
    if (takes_part(position)) verdicts[position] = aside_mark;
  }

  /// The most terms that a task sums at once, when several share a sum.
  static constexpr size_t most_in_piece(size_t size, size_t tasks) noexcept {
    return min_of<size_t>(4096, (CurveTraits<Curve>::scalar_limbs + 2) * (size / tasks + fewest_per_task));
  }

  /// Requires: `memory` has cost(msm, size, tasks) bytes.
  static Chunk in(Arena memory, MsmMethod msm, size_t size, size_t tasks) noexcept {
    Chunk chunk{};
    chunk.lay_out(msm, size, tasks, [&]<class T>(T*& array, size_t count) { array = memory.take<T>(count); });
    return chunk;
  }

  static constexpr size_t cost(MsmMethod msm, size_t size, size_t tasks) noexcept {
    size_t bytes = 0;
    Chunk{}.lay_out(msm, size, tasks, [&]<class T>(T*&, size_t count) { bytes += Arena::cost<T>(count); });
    return bytes;
  }

  /// The largest chunk for one task, of at most `count` entries, that fits `bytes`.
  static constexpr size_t largest(MsmMethod msm, size_t count, size_t bytes) noexcept {
    const auto fits = [&](size_t trial) {
      return trial <= min_of(count, most_in_chunk) && cost(msm, trial, 1) <= min_of(bytes, most_chunk_bytes);
    };
    if (fits(count)) return count;
    size_t fitting = 0;
    for (size_t step = most_in_chunk; step > 0; step /= 2) fitting += fits(fitting + step) ? step : 0;
    return fitting;
  }

  template <class Place>
  constexpr void lay_out(MsmMethod msm, size_t n, size_t task_total, const Place& place) noexcept {
    size = n, tasks = task_total;
    scratch_size = scratch_for(msm, n, tasks);
    const bool tests_torsion = has_bit_sums(n);
    place(entries, n), place(order, n), place(signer, n), place(random, n), place(verdicts, n);
    place(r_rows, n), place(key_rows, n), place(carrier_rows, tests_torsion ? n : 0);
    place(terms, 2 * n + tasks), place(indices, 4 * n), place(bit_sums, tests_torsion ? coefficient_bits : 0);
    place(seeds, tasks), place(runs, tasks), place(partial_sums, tasks), place(scratch, tasks * scratch_size);
  }

  static constexpr bool has_bit_sums(size_t n) noexcept {
    return CurveTraits<Curve>::cofactor > 1 && n >= fewest_for_bit_sums<Curve>;
  }

  /// A task's own memory: for the whole sum or a piece of it, or for the torsion test's lists of all entries.
  static constexpr size_t scratch_for(MsmMethod msm, size_t n, size_t task_total) noexcept {
    if (task_total == 1) return msm_scratch<Curve>(msm, 2 * n + 1);
    const size_t piece = most_in_piece(n, task_total), lists = n * (sizeof(void*) + sizeof(u32));
    return msm_scratch<Curve>(msm, piece) +
           max_of(Arena::cost<MsmTerm<Curve>>(piece), has_bit_sums(n) ? lists : 0);
  }
};

}  // namespace HALFSCALAR_DETAIL
