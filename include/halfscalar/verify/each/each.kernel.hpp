// A verdict for each entry: sorts entries by their kind of key, and runs them a vector at a time.
#ifndef HALFSCALAR_VERIFY_EACH_EACH_KERNEL
#define HALFSCALAR_VERIFY_EACH_EACH_KERNEL

#include <halfscalar/verify/each/equation_lanes.kernel.hpp>
#include <halfscalar/verify/prepared/prepared.kernel.hpp>
#include <halfscalar/verify/single/single.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Either all entries have both their rows, or none has an r_row.
template <class Curve, SingleMethod Method, class Halver>
class EachChecker {
  using G = WideGroup<Curve>;

 public:
  HALFSCALAR_INLINE EachChecker(Scope& scope, Tally& tally, bool cofactored) noexcept
      : scope_(scope), tally_(tally), cofactored_(cofactored) {}

  HALFSCALAR_NOINLINE void push(const Entry<Curve>& entry, size_t index) noexcept {
    if (is_key_fault(entry.claim.status)) return tally_.record(index, entry.claim.status);
    Queue& queue = entry.prepared ? prepared_[entry.size == KeySize::compact ? 1 : 0] : raw_;
    queue.add(entry, index);
    if (queue.size == G::lanes) run(queue);
  }

  /// Prepared leftovers ride in the free lanes of raw ones, so that they never add a pass.
  HALFSCALAR_NOINLINE void flush() noexcept {
    if (raw_.size > 0 && raw_.size + prepared_[0].size + prepared_[1].size > few) {
      for (Queue& queue : prepared_) {
        for (; queue.size > 0 && raw_.size < G::lanes; --queue.size)
          raw_.add(queue.entries[queue.size - 1], queue.indices[queue.size - 1]);
      }
    }
    run(raw_);
    for (Queue& queue : prepared_) run(queue);
  }

 private:
  /// Up to this many entries are faster one at a time than in a vector.
  static constexpr size_t few =
      has_pair_group<Curve> && Method == SingleMethod::fastest ? costs.most_one_by_one : 1;

  struct Queue {
    Entry<Curve> entries[G::lanes];
    size_t indices[G::lanes];
    size_t size = 0;

    HALFSCALAR_INLINE void add(const Entry<Curve>& entry, size_t index) noexcept {
      entries[size] = entry, indices[size++] = index;
    }
  };

  /// Only run_together skips the square roots of a decoded entry, so on one lane it takes those.
  HALFSCALAR_INLINE static bool is_faster_together(const Queue& queue, bool prepared) noexcept {
    if constexpr (G::lanes > 1) return queue.size > few;
    return queue.size > 0 && !prepared && queue.entries[0].r_row != nullptr;
  }

  HALFSCALAR_NOINLINE void run(Queue& queue) noexcept {
    const bool prepared = &queue != &raw_;
    if (is_faster_together(queue, prepared)) {
      run_together(queue, prepared);
    } else {
      for (size_t j = 0; j < queue.size; ++j) {
        const Entry<Curve>& entry = queue.entries[j];
        tally_.record(queue.indices[j],
                      entry.prepared ? check_prepared(scope_, entry.claim, entry.key_row,
                                                      key_comb<Curve>(entry.size), cofactored_)
                                     : check_claim<Curve, Method, Halver>(scope_, entry.claim, cofactored_));
      }
    }
    queue.size = 0;
  }

  /// Spare lanes repeat the last entry.
  HALFSCALAR_INLINE void run_together(const Queue& queue, bool prepared) noexcept {
    const Entry<Curve>* entries[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) entries[j] = &queue.entries[min(j, queue.size - 1)];
    Decompressed<Curve, 2> points;
    find_points(points, entries, prepared);
    Mask holds = 0;
    if (!prepared) {
      holds = halved_equations_hold<Curve, Halver>(entries, points.point[0], points.point[1], cofactored_);
    } else if constexpr (G::lanes > 1) {
      holds = prepared_equations_hold<Curve>(entries, points.point[0], cofactored_);
    }
    for (size_t j = 0; j < queue.size; ++j) {
      tally_.record(queue.indices[j], conclude(entries[j]->claim, has_lane(points.on_curve[1], j),
                                               has_lane(points.on_curve[0], j), has_lane(holds, j)));
    }
  }

  /// R, and the key unless it is prepared.
  HALFSCALAR_NOINLINE static void find_points(Decompressed<Curve, 2>& points,
                                              const Entry<Curve>* const* entries, bool prepared) noexcept {
    const Compressed<Curve>* compressed[2 * G::lanes];
    const AffineRow<Curve>* rows[2 * G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) {
      compressed[j] = &entries[j]->claim.r, compressed[G::lanes + j] = &entries[j]->claim.key;
      rows[j] = entries[j]->r_row, rows[G::lanes + j] = entries[j]->key_row;
    }
    points.on_curve[0] = points.on_curve[1] = first_lanes(G::lanes);
    if (rows[0] != nullptr) {
      points.point[0] = point_from_rows<G>(rows);
      if (!prepared) points.point[1] = point_from_rows<G>(rows + G::lanes);
    } else if (prepared) {
      Decompressed<Curve, 1> r;
      decompress(r, compressed);
      points.point[0] = r.point[0], points.on_curve[0] = r.on_curve[0];
    } else {
      decompress(points, compressed);
    }
  }

  Queue raw_, prepared_[2];
  Scope& scope_;
  Tally& tally_;
  bool cofactored_;
};

template <class Curve, SingleMethod Method, class Halver>
void check_each(Scope& scope, const EntrySource<Curve>& source, size_t first, size_t count,
                Tally& tally) noexcept {
  constexpr size_t lanes = WideGroup<Curve>::lanes;
  EachChecker<Curve, Method, Halver> checker(scope, tally, source.policy.cofactored);
  for (size_t done = 0; done < count; done += lanes) {
    Entry<Curve> entries[lanes];
    const size_t size = min(lanes, count - done);
    source.read_outside(scope, first + done, size, entries);
    for (size_t j = 0; j < size; ++j) checker.push(entries[j], first + done + j);
  }
  checker.flush();
}

}  // namespace HALFSCALAR_KERNELS

#endif
