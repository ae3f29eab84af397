// Buckets for Pippenger's method. Bucket m holds the sum of the points whose digit is m, so the window's sum
// is that of m * bucket[m]. Lanes are windows, and each owns its buckets, so they never conflict.
#ifndef HALFSCALAR_MSM_BUCKETS_KERNEL
#define HALFSCALAR_MSM_BUCKETS_KERNEL

#include <halfscalar/group/group.kernel.hpp>
#include <halfscalar/msm/method.hpp>

namespace HALFSCALAR_KERNELS {

/// Buckets 1 to `count`, and bucket 0, which takes the points whose digit is zero and is never summed.
/// G must also have load_point, store_point and load_everywhere, as the Edwards group has.
template <LaneGroup G>
class Buckets {
  using Row = typename G::Row;

 public:
  static constexpr size_t cost(size_t count) noexcept { return Arena::cost<Row>((count + 1) * G::lanes); }

  HALFSCALAR_INLINE Buckets(Arena& arena, size_t count) noexcept
      : rows_(arena.take<Row>((count + 1) * G::lanes)), count_(count) {}

  HALFSCALAR_INLINE size_t count() const noexcept { return count_; }
  HALFSCALAR_INLINE Row* row(size_t bucket, size_t lane) const noexcept {
    return rows_ + bucket * G::lanes + lane;
  }

  HALFSCALAR_NOINLINE static void store(Row* const* rows, const typename G::Point& point) noexcept {
    G::store_point(rows, point);
  }

  HALFSCALAR_NOINLINE typename G::Point get(size_t bucket) const noexcept {
    const Row* rows[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) rows[j] = row(bucket, j);
    return G::load_point(rows);
  }

  HALFSCALAR_INLINE void set(size_t bucket, const typename G::Point& point) noexcept {
    Row* rows[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) rows[j] = row(bucket, j);
    store(rows, point);
  }

  HALFSCALAR_NOINLINE void clear() noexcept {
    set(0, G::identity());
    for (size_t i = G::lanes; i < (count_ + 1) * G::lanes; ++i) rows_[i] = rows_[0];
  }

  /// Lane j adds the point to its bucket[j], or subtracts it.
  HALFSCALAR_NOINLINE void add(const u64* bucket, Mask negative,
                               const AffineRow<typename G::Curve>& point) noexcept {
    Row* rows[G::lanes];
    HALFSCALAR_UNROLL
    for (size_t j = 0; j < G::lanes; ++j) rows[j] = row(static_cast<size_t>(bucket[j]), j);
    typename G::Point sum = G::load_point(rows);
    G::add(sum, G::load_everywhere(point), negative, Next::addition);
    G::store_point(rows, sum);
  }

  /// The sum of m * bucket[m], by running sums. One addend serves both additions of a step.
  HALFSCALAR_NOINLINE typename G::Point weighted_sum() const noexcept {
    typename G::Point total = get(count_);
    typename G::Addend running = G::addend(total);
    for (size_t m = count_ - 1; m > 0; --m) {
      typename G::Point bucket = get(m);
      for (size_t j = 0; j < G::lanes; ++j) prefetch_object(row(m - 1, j));
      add_addend<G>(bucket, running);
      running = G::addend(bucket);
      add_addend<G>(total, running);
    }
    return total;
  }

 private:
  Row* rows_;
  size_t count_;
};

/// Horner's rule: total = total * 2^(count * width) + the sum of lane j * 2^(j * width), for j < count.
template <class Curve>
HALFSCALAR_NOINLINE void append_windows(typename SerialGroup<Curve>::Point& total,
                                        const typename BulkGroup<Curve>::Point& windows, size_t count,
                                        int width) noexcept {
  using Serial = SerialGroup<Curve>;
  for (size_t j = count; j-- > 0;) {
    const typename Serial::Addend addend = Serial::addend(serial_point<Curve>(windows, j));
    double_point<Serial>(total, width);
    add_addend<Serial>(total, addend);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
