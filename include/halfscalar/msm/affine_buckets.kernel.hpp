// Buckets for Pippenger's method on a Weierstrass curve, in affine coordinates.
//
// The chord through two affine points has the slope rise / run. If many additions share one inversion of
// their runs (Montgomery's trick), each takes six products, where a projective one takes eleven or more. So a
// bucket holds at most one point. When a second comes, the two leave it for a queue of pairs; a full queue is
// added up all at once, and each sum goes back to its bucket as a new arrival.
#ifndef HALFSCALAR_MSM_AFFINE_BUCKETS_KERNEL
#define HALFSCALAR_MSM_AFFINE_BUCKETS_KERNEL

#include <halfscalar/field/reciprocals.kernel.hpp>
#include <halfscalar/group/group.kernel.hpp>
#include <halfscalar/msm/method.hpp>

namespace HALFSCALAR_KERNELS {

/// It is used as Buckets is: lanes are windows, and each has buckets 1 to `count`.
template <LaneGroup G>
class AffineBuckets {
  using Curve = typename G::Curve;
  using F = typename G::F;
  using Stored = typename F::Stored;
  using T = TableLayoutOf<Curve>;
  /// x and y, laid out as at the start of an AffineRow.
  using Sum = Row<2 * T::n>;

  /// A point that is not neutral, or no point if `word` is null. It is a term's row, or else sums_[slot].
  struct Operand {
    static constexpr size_t size = Sum::size;
    const u64* word;
    u32 slot, negative;
  };

  struct Pair {
    Operand left, right;
    size_t bucket;
  };

  /// A vector of pairs, between the two sweeps. A sum takes the sign of its left operand.
  struct Chords {
    Stored x1, y1, x2, run;
    /// The rise; then that times all earlier runs; and at last the slope.
    Stored slope;
    u32 buckets[G::lanes];
    Mask negative, has_sum;
  };

  static constexpr size_t sum_bytes = sizeof(Sum) + sizeof(u32),
                          vector_bytes = sizeof(Chords) + G::lanes * (sizeof(Pair) + 2 * sum_bytes);
  /// By then the inversion is a small part of the work, and more would only spill the cache.
  static constexpr size_t most_vectors = 128;

 public:
  /// Without the queue, which takes what is left of the arena.
  static constexpr size_t cost(size_t count) noexcept {
    return count * G::lanes * (sizeof(Operand) + sum_bytes) + sum_bytes + sizeof(Pair) + 6 * cache_line;
  }

  /// What to leave for the queue, out of this much memory.
  static constexpr size_t queue_cost(size_t memory) noexcept {
    return min_of(memory / 2, most_vectors * vector_bytes);
  }

  HALFSCALAR_NOINLINE AffineBuckets(Arena& arena, size_t count) noexcept
      : count_(count),
        capacity_(min_of((arena.left() - cost(count)) / vector_bytes, most_vectors) * G::lanes) {
    HALFSCALAR_CHECK(arena.left() >= cost(count) + vector_bytes);
    waiting_ = arena.take<Operand>(count * G::lanes);
    pairs_ = arena.take<Pair>(capacity_ + 1);
    chords_ = arena.take<Chords>(capacity_ / G::lanes);
    sums_ = arena.take<Sum>(slot_count() + 1);
    free_slots_ = arena.take<u32>(slot_count() + 1);
  }

  HALFSCALAR_NOINLINE void clear() noexcept {
    for (size_t i = 0; i < count_ * G::lanes; ++i) waiting_[i] = {};
    for (free_count_ = 0; free_count_ < slot_count(); ++free_count_)
      free_slots_[free_count_] = static_cast<u32>(slot_count() - free_count_);
  }

  /// Lane j adds the point to its bucket[j], or subtracts it. The point must stay where it is.
  HALFSCALAR_INLINE void add(const u64* bucket, Mask negative, const AffineRow<Curve>& point) noexcept {
    if (G::is_neutral(point)) return;
    while (queued_ + G::lanes > capacity_) add_pairs();
    size_t queued = queued_;
    HALFSCALAR_UNROLL
    for (size_t j = 0; j < G::lanes; ++j) {
      if (bucket[j] != 0)
        queued += arrive(static_cast<size_t>(bucket[j] - 1) * G::lanes + j,
                         {point.word, 0, negative >> j & 1}, queued);
    }
    queued_ = queued;
  }

  /// The sum of m * bucket[m], by running sums.
  HALFSCALAR_NOINLINE typename G::Point weighted_sum() noexcept {
    while (queued_ > 0) add_pairs();
    const Operand nothing{neutral_row<Curve>.word, 0, 0};
    typename G::Point running = G::identity(), total = running;
    for (size_t m = count_; m-- > 0;) {
      const Operand* operands[G::lanes];
      typename G::Affine bucket{};
      Mask negative = 0;
      for (size_t j = 0; j < G::lanes; ++j) {
        const Operand& operand = waiting_[m * G::lanes + j];
        operands[j] = operand.word != nullptr ? &operand : &nothing;
        bucket.neutral |= lane_if(operand.word == nullptr, j), negative |= operand.negative << j;
      }
      load_rows<T>(operands, bucket.x, bucket.y);
      G::add(running, bucket, negative, Next::addition);
      add_point<G>(total, running);
    }
    return total;
  }

 private:
  /// No more sums are alive than the buckets and the queue hold. Slot 0 is besides, for sums that are not
  /// kept.
  HALFSCALAR_INLINE size_t slot_count() const noexcept { return count_ * G::lanes + 2 * capacity_; }

  /// Returns 1 if the point makes pair number `place`, and 0 if it waits. A branch would be a coin toss.
  HALFSCALAR_INLINE size_t arrive(size_t bucket, const Operand& point, size_t place) noexcept {
    const Operand there = waiting_[bucket];
    const size_t meets = there.word != nullptr ? 1 : 0;
    const u64* const stays[2] = {point.word, nullptr};
    pairs_[place] = {there, point, bucket};
    waiting_[bucket] = {stays[meets], point.slot, point.negative};
    return meets;
  }

  /// Replaces the queue by the pairs that its sums make. They are no more than it had.
  HALFSCALAR_NOINLINE void add_pairs() noexcept {
    const size_t vectors = ceil_div(queued_, G::lanes);
    Stored runs = F::one();
    // In both sweeps one step is a vector ahead of the other, so that neither waits for a result.
    for (size_t v = 0; v <= vectors; ++v) {
      if (v < vectors) draw_chords(chords_[v], v * G::lanes);
      if (v > 0) pass_runs(chords_[v - 1], runs);
    }
    queued_ = 0;
    runs = reciprocals<F, typename G::C::Coordinates>(runs);
    for (size_t v = vectors + 1; v-- > 0;) {
      if (v > 0) pass_runs(chords_[v - 1], runs);
      if (v < vectors) follow_chords(chords_[v]);
    }
  }

  /// On the way up, `runs` is the product of the earlier runs. On the way down it is 1 / the product of the
  /// runs up to these.
  HALFSCALAR_NOINLINE static void pass_runs(Chords& chords, Stored& runs) noexcept {
    const auto next = runs * chords.run, slope = runs * chords.slope;
    runs = F::stored(next), chords.slope = F::stored(slope);
  }

  /// Reads the pairs from `first` on, and frees their slots.
  HALFSCALAR_INLINE void draw_chords(Chords& chords, size_t first) noexcept {
    const size_t size = min_of(G::lanes, queued_ - first);
    const Operand *left[G::lanes], *right[G::lanes];
    Mask negative = 0, differ = 0;
    size_t free_count = free_count_;
    HALFSCALAR_UNROLL
    for (size_t j = 0; j < G::lanes; ++j) {
      const Pair& pair = pairs_[first + min_of(j, size - 1)];
      left[j] = &pair.left, right[j] = &pair.right, chords.buckets[j] = static_cast<u32>(pair.bucket);
      negative |= pair.left.negative << j, differ |= (pair.left.negative ^ pair.right.negative) << j;
      if (j >= size) continue;
      free_slots_[free_count] = pair.left.slot, free_count += pair.left.slot != 0 ? 1 : 0;
      free_slots_[free_count] = pair.right.slot, free_count += pair.right.slot != 0 ? 1 : 0;
    }
    free_count_ = free_count, chords.negative = negative, chords.has_sum = first_lanes(size);

    Stored y2;
    load_rows<T>(left, chords.x1, chords.y1);
    load_rows<T>(right, chords.x2, y2);
    chords.slope = F::stored(negate_where(differ, y2) - chords.y1);
    chords.run = F::stored(chords.x2 - chords.x1);
    if (may_be_zero(chords.run) != 0) [[unlikely]]
      draw_tangents(chords);
  }

  /// Points with one x are equal, and take the tangent, or are opposite, and have no sum. Its run 2y is not
  /// 0.
  HALFSCALAR_NOINLINE static void draw_tangents(Chords& chords) noexcept {
    const Mask same_x = F::zeros(chords.run);
    chords.has_sum &= ~same_x | F::zeros(chords.slope);
    const Stored xx = F::mul(chords.x1, chords.x1);
    chords.slope = choose(same_x, F::stored(xx + xx + xx + F::template constant<G::C::a>()), chords.slope);
    chords.run = choose(same_x, F::stored(chords.y1 + chords.y1), chords.run);
  }

  /// Sends the sums to their buckets.
  HALFSCALAR_INLINE void follow_chords(const Chords& chords) noexcept {
    const Stored x = F::stored(square(chords.slope) - (chords.x1 + chords.x2));
    const auto width = factor(chords.x1 - x);
    Sum* rows[G::lanes];
    size_t queued = queued_, free_count = free_count_;
    HALFSCALAR_UNROLL
    for (size_t j = 0; j < G::lanes; ++j) {
      const u32 slot = has_lane(chords.has_sum, j) ? free_slots_[--free_count] : 0;
      rows[j] = sums_ + slot;
      if (slot != 0)
        queued += arrive(chords.buckets[j], {rows[j]->word, slot, chords.negative >> j & 1}, queued);
    }
    queued_ = queued, free_count_ = free_count;
    store_rows<T>(rows, x, F::stored(chords.slope * width - chords.y1));
  }

  size_t count_, capacity_, queued_ = 0, free_count_ = 0;
  Operand* waiting_;
  Pair* pairs_;
  Chords* chords_;
  Sum* sums_;
  u32* free_slots_;
};

}  // namespace HALFSCALAR_KERNELS

#endif
