// Fills the buckets of one window from many points.
//
// The points are first listed by bucket. Then each lane sums one list, beside others of about the same
// length. A bucket is written once, so there may be more of them than the caches hold.
#ifndef HALFSCALAR_MSM_BUCKET_LISTS_KERNEL
#define HALFSCALAR_MSM_BUCKET_LISTS_KERNEL

#include <halfscalar/msm/buckets.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class G>
class BucketLists {
  using Affine = AffineRow<typename G::Curve>;

 public:
  static constexpr size_t cost(size_t buckets, size_t points) noexcept {
    return Arena::cost<List>(buckets + 1) + Arena::cost<u32>(buckets + 2 * G::lanes) +
           Arena::cost<const Affine*>(points + 1) + Arena::cost<u32>(points + 1);
  }

  /// Requires: points < 2^31 - 1.
  HALFSCALAR_NOINLINE BucketLists(Arena& arena, const Buckets<G>& buckets, size_t points) noexcept
      : buckets_(buckets),
        lists_(arena.take<List>(buckets.count() + 1)),
        by_length_(arena.take<u32>(buckets.count() + 2 * G::lanes)),
        points_(arena.take<const Affine*>(points + 1)),
        links_(arena.take<u32>(points + 1)) {
    points_[0] = &neutral_row<typename G::Curve>, links_[0] = 0;
    std::memset(lists_, 0, (buckets.count() + 1) * sizeof(List));
    std::memset(by_length_ + buckets.count(), 0, 2 * G::lanes * sizeof(u32));  // Spare lanes get bucket 0.
  }

  HALFSCALAR_INLINE void set_point(size_t index, const Affine* point) noexcept { points_[index + 1] = point; }

  /// Lists a point, or its opposite, under a bucket. Each point may be put once in a window.
  HALFSCALAR_INLINE void put(size_t index, size_t bucket, bool negative) noexcept {
    const List list = lists_[bucket];
    links_[index + 1] = list.head;
    lists_[bucket] = {static_cast<u32>(2 * index + 2 + static_cast<size_t>(negative)), list.length + 1};
  }

  /// Sets one lane of every bucket to the sum of its list, and empties the lists for the next window.
  HALFSCALAR_NOINLINE void close_window(size_t lane) noexcept {
    lists_[0] = {};
    sort_by_length();
    for (size_t first = 0; first < buckets_.count(); first += G::lanes) {
      u32 cursors[G::lanes];
      typename G::Row* rows[G::lanes];
      for (size_t j = 0; j < G::lanes; ++j) {
        cursors[j] = lists_[by_length_[first + j]].head;
        rows[j] = buckets_.row(by_length_[first + j], lane);
        prefetch_object(rows[j]);
        prefetch_object(points_[lists_[by_length_[first + G::lanes + j]].head / 2]);
      }
      Buckets<G>::store(rows, sum_lists(cursors));
    }
    std::memset(lists_, 0, (buckets_.count() + 1) * sizeof(List));
  }

 private:
  /// A link is twice a place in points_, plus 1 to subtract. Link 0 ends a list: it leads to the neutral
  /// point and to itself.
  struct List {
    u32 head, length;
  };

  struct Step {
    const Affine* rows[G::lanes];
    Mask negative;
  };

  /// The rows are anywhere in memory, so they are looked up a step ahead.
  HALFSCALAR_INLINE typename G::Point sum_lists(u32 (&cursors)[G::lanes]) const noexcept {
    Step steps[2];
    advance(steps[0], cursors);
    bool more = advance(steps[1], cursors);
    typename G::Point sum = point_from_rows<G>(steps[0].rows, steps[0].negative);
    for (size_t turn = 1; more; turn ^= 1) {
      more = advance(steps[turn ^ 1], cursors);
      add_rows<G>(sum, steps[turn].rows, steps[turn].negative);
    }
    return sum;
  }

  /// Takes the next point of each list. False if all have ended.
  HALFSCALAR_INLINE bool advance(Step& step, u32 (&cursors)[G::lanes]) const noexcept {
    u32 any = 0;
    Mask negative = 0;
    HALFSCALAR_UNROLL
    for (size_t j = 0; j < G::lanes; ++j) {
      const u32 link = cursors[j];
      any |= link, negative |= (link & 1) << j;
      cursors[j] = links_[link / 2];
      step.rows[j] = points_[link / 2];
      prefetch_object(step.rows[j]);
    }
    step.negative = negative;
    return any != 0;
  }

  /// A counting sort, which takes all long lists as equal.
  HALFSCALAR_INLINE void sort_by_length() noexcept {
    constexpr u32 longest = 255;
    u32 next_place[longest + 2] = {};
    for (size_t m = 1; m <= buckets_.count(); ++m) ++next_place[min_of(lists_[m].length, longest) + 1];
    for (u32 length = 1; length <= longest; ++length) next_place[length] += next_place[length - 1];
    for (size_t m = 1; m <= buckets_.count(); ++m)
      by_length_[next_place[min_of(lists_[m].length, longest)]++] = static_cast<u32>(m);
  }

  Buckets<G> buckets_;
  List* lists_;
  u32* by_length_;
  const Affine** points_;
  u32* links_;
};

}  // namespace HALFSCALAR_KERNELS

#endif
