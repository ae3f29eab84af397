// A verdict for each entry. The lanes of a vector must all do the same work, and that differs by the kind of
// key. So entries wait in a queue for their kind, and run when they fill a vector.
//
// The equations are elsewhere: check_claim and check_prepared for one entry, check_lanes for a vector. An
// encoding that does not give all of R overloads those three, and keeps all of this.
#ifndef HALFSCALAR_VERIFY_EACH_EACH_KERNEL
#define HALFSCALAR_VERIFY_EACH_EACH_KERNEL

#include <halfscalar/verify/each/equation_lanes.kernel.hpp>
#include <halfscalar/verify/prepared/prepared.kernel.hpp>
#include <halfscalar/verify/single/single.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Requires: either all the entries that are pushed have both points decoded, or none has R decoded.
template <class E, SingleMethod Method, class Halver>
class EachChecker {
  using Curve = typename E::Curve;
  using G = BulkGroup<Curve>;

 public:
  HALFSCALAR_INLINE EachChecker(Scope& scope, Tally& tally, bool cofactored) noexcept
      : scope_(scope), tally_(tally), cofactored_(cofactored) {}

  HALFSCALAR_NOINLINE void push(const Entry<E>& entry, size_t index) noexcept {
    if (is_key_fault(entry.claim.status)) return tally_.record(index, entry.claim.status);
    const Kind kind = !entry.has_table() ? raw : entry.table_kind == TableKind::compact ? compact : large;
    Queue& queue = queues_[kind];
    if (queue.size > 0 && queue.entries[0].table_kind != entry.table_kind) run(kind);
    queue.add(entry, index);
    if (queue.size == G::lanes) run(kind);
  }

  /// Prepared leftovers ride in the free lanes of raw ones, so that they never add a pass.
  HALFSCALAR_NOINLINE void flush() noexcept {
    Queue& host = queues_[raw];
    if (host.size > 0 && host.size + queues_[large].size + queues_[compact].size > few) {
      host.fill_from(queues_[large]);
      host.fill_from(queues_[compact]);
    }
    run(raw), run(large), run(compact);
  }

 private:
  /// The two kinds of large table seldom alternate, so they take turns in one queue. That saves stack.
  enum Kind : u8 { raw, large, compact, kinds };

  /// Up to this many entries are faster one at a time than in a vector.
  static constexpr size_t few = SerialGroup<Curve>::by_coordinates && Method == SingleMethod::fastest
                                    ? backend.costs.most_one_by_one
                                    : 1;

  struct Queue {
    Entry<E> entries[G::lanes];
    size_t indices[G::lanes];
    size_t size = 0;

    HALFSCALAR_INLINE void add(const Entry<E>& entry, size_t index) noexcept {
      entries[size] = entry, indices[size++] = index;
    }

    HALFSCALAR_INLINE void fill_from(Queue& other) noexcept {
      for (; other.size > 0 && size < G::lanes; --other.size)
        add(other.entries[other.size - 1], other.indices[other.size - 1]);
    }
  };

  /// Only check_lanes skips the square roots of a decoded entry, so on one lane it takes those.
  HALFSCALAR_INLINE bool is_faster_together(Kind kind) const noexcept {
    const Queue& queue = queues_[kind];
    if constexpr (G::lanes > 1) return queue.size > few;
    return queue.size > 0 && queue.entries[0].r_state == PointState::decoded;
  }

  HALFSCALAR_NOINLINE void run(Kind kind) noexcept {
    Queue& queue = queues_[kind];
    Verdict verdicts[G::lanes];
    if (is_faster_together(kind)) {
      const Entry<E>* entries[G::lanes];  // Spare lanes repeat the last entry.
      for (size_t j = 0; j < G::lanes; ++j) entries[j] = &queue.entries[min_of(j, queue.size - 1)];
      check_lanes<E, Halver>(scope_, verdicts, entries, kind != raw, cofactored_);
    } else {
      check_few(verdicts, kind);
    }
    for (size_t j = 0; j < queue.size; ++j) tally_.record(queue.indices[j], verdicts[j]);
    queue.size = 0;
  }

  HALFSCALAR_INLINE void check_few(Verdict* out, Kind kind) noexcept {
    const Queue& queue = queues_[kind];
    if constexpr (checks_by_coordinates<E>(Method)) {
      const Claim<E>* const pair[2] = {&queue.entries[0].claim, &queue.entries[1].claim};
      if (kind == raw && queue.size == 2) return check_by_coordinates<E, Halver, 2>(out, pair, cofactored_);
    }
    for (size_t j = 0; j < queue.size; ++j) {
      const Entry<E>& entry = queue.entries[j];
      out[j] = entry.has_table() ? check_prepared(scope_, entry.claim, entry.key_row,
                                                  key_comb<Curve>(entry.table_kind), cofactored_)
                                 : check_claim<E, Method, Halver>(scope_, entry.claim, cofactored_);
    }
  }

  Queue queues_[kinds];
  Scope& scope_;
  Tally& tally_;
  bool cofactored_;
};

template <class E, SingleMethod Method, class Halver>
void check_each(Scope& scope, const EntrySource<E>& source, size_t first, size_t count,
                Tally& tally) noexcept {
  EachChecker<E, Method, Halver> checker(scope, tally, source.policy.cofactored);
  for (size_t done = 0; done < count; done += entries_per_read<E>) {
    Entry<E> entries[entries_per_read<E>];
    const size_t size = min_of(entries_per_read<E>, count - done);
    source.read_outside(scope, first + done, size, entries);
    for (size_t j = 0; j < size; ++j) checker.push(entries[j], first + done + j);
  }
  checker.flush();
}

}  // namespace HALFSCALAR_KERNELS

#endif
