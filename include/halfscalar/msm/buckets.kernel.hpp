// Buckets for Pippenger's method. Lanes are windows of one scalar: a point goes to one bucket in each lane.
// Each lane owns its buckets, so they never conflict and nothing is sorted.
#if defined(HALFSCALAR_MSM_BUCKETS_KERNEL) == defined(HALFSCALAR_TOGGLE)
#ifdef HALFSCALAR_MSM_BUCKETS_KERNEL
#undef HALFSCALAR_MSM_BUCKETS_KERNEL
#else
#define HALFSCALAR_MSM_BUCKETS_KERNEL
#endif

#include <halfscalar/group/group.kernel.hpp>
#include <halfscalar/msm/method.hpp>

namespace HALFSCALAR_KERNELS {

template <class G>
class Buckets {
 public:
  using Row = typename G::Row;

  static constexpr size_t cost(size_t count) noexcept { return Arena::cost<Row>(count * G::lanes); }

  HALFSCALAR_INLINE Buckets(Arena& arena, size_t count) noexcept
      : rows_(arena.take<Row>(count * G::lanes)), count_(count) {}

  HALFSCALAR_NOINLINE void clear() noexcept {
    set(0, G::identity());
    for (size_t i = G::lanes; i < count_ * G::lanes; ++i) rows_[i] = rows_[0];
  }

  /// Lane j adds the point to its bucket[j], or subtracts it. The work is done one call later, or by
  /// `flush`, which gives the buckets time to reach the first cache.
  HALFSCALAR_INLINE void add(const Vector& bucket, Mask negative,
                             const AffineRow<typename G::Curve>& point) noexcept {
    Addition& next = additions_[turn_];
    store_lanes(next.offsets,
                add_small_product(load_lanes<Vector>(first_offsets), bucket, G::lanes * sizeof(Row)));
    next.negative = negative, next.point = &point;
    if (count_ * G::lanes * sizeof(Row) > first_cache) {
      HALFSCALAR_UNROLL
      for (size_t j = 0; j < G::lanes; ++j) prefetch_object(row_at(next.offsets[j]));
      prefetch_object(&point);
    }
    turn_ ^= 1;
    perform(additions_[turn_]);
  }

  HALFSCALAR_INLINE void flush() noexcept { perform(additions_[turn_ ^ 1]); }

  HALFSCALAR_NOINLINE typename G::Point get(size_t bucket) const noexcept {
    const Row* rows[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) rows[j] = row(bucket, j);
    return G::load_point(rows);
  }

  HALFSCALAR_NOINLINE void set(size_t bucket, const typename G::Point& point) noexcept {
    Row* rows[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) rows[j] = row(bucket, j);
    G::store_point(rows, point);
  }

  /// The sum of m * bucket[m], by running sums. One addend serves both additions of a step.
  HALFSCALAR_NOINLINE typename G::Point weighted_sum() const noexcept {
    typename G::Point total = get(count_ - 1);
    typename G::Addend running = G::addend(total);
    for (size_t m = count_ - 2; m > 0; --m) {
      typename G::Point bucket = get(m);
      add_addend<G>(bucket, running);
      running = G::addend(bucket);
      add_addend<G>(total, running);
    }
    return total;
  }

 private:
  struct Addition {
    alignas(sizeof(Vector)) u64 offsets[G::lanes];  // In bytes.
    Mask negative;
    const AffineRow<typename G::Curve>* point;  // Null once it is done.
  };

  static constexpr size_t first_cache = 32 << 10;
  static constexpr u64 first_offsets[8] = {0,
                                           sizeof(Row),
                                           2 * sizeof(Row),
                                           3 * sizeof(Row),
                                           4 * sizeof(Row),
                                           5 * sizeof(Row),
                                           6 * sizeof(Row),
                                           7 * sizeof(Row)};

  HALFSCALAR_INLINE Row* row(size_t bucket, size_t lane) const noexcept {
    return rows_ + bucket * G::lanes + lane;
  }
  HALFSCALAR_INLINE Row* row_at(u64 offset) const noexcept {
    return reinterpret_cast<Row*>(reinterpret_cast<u8*>(rows_) + offset);
  }

  HALFSCALAR_NOINLINE void perform(Addition& addition) noexcept {
    if (addition.point == nullptr) return;
    Row* rows[G::lanes];
    HALFSCALAR_UNROLL
    for (size_t j = 0; j < G::lanes; ++j) rows[j] = row_at(addition.offsets[j]);
    typename G::Point bucket = G::load_point(rows);
    G::add(bucket, G::load_everywhere(*addition.point), addition.negative, Next::addition);
    G::store_point(rows, bucket);
    addition.point = nullptr;
  }

  Addition additions_[2] = {};
  Row* rows_;
  size_t count_, turn_ = 0;
};

}  // namespace HALFSCALAR_KERNELS

#endif
