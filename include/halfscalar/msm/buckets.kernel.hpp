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

  /// The bucket that each lane picks for one point, and the lanes that subtract it.
  struct Choice {
    Row* rows[G::lanes];
    Mask negative;
  };

  static constexpr size_t cost(size_t count) noexcept { return Arena::cost<Row>(count * G::lanes); }

  HALFSCALAR_INLINE Buckets(Arena& arena, size_t count) noexcept
      : rows_(arena.take<Row>(count * G::lanes)), count_(count) {}

  HALFSCALAR_NOINLINE void clear() noexcept {
    set(0, G::identity());
    for (size_t i = G::lanes; i < count_ * G::lanes; ++i) rows_[i] = rows_[0];
  }

  HALFSCALAR_INLINE Row* row(size_t bucket, size_t lane) const noexcept {
    return rows_ + bucket * G::lanes + lane;
  }

  /// Large sets of buckets do not fit the first cache, so choose one point ahead and call this.
  HALFSCALAR_INLINE static void fetch(const Choice& choice) noexcept {
    HALFSCALAR_UNROLL
    for (size_t j = 0; j < G::lanes; ++j) prefetch_object(choice.rows[j]);
  }

  HALFSCALAR_NOINLINE static void add(const Choice& choice,
                                      const AffineRow<typename G::Curve>& point) noexcept {
    typename G::Point bucket = G::load_point(choice.rows);
    G::add(bucket, G::load_everywhere(point), choice.negative, Next::addition);
    G::store_point(choice.rows, bucket);
  }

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
  Row* rows_;
  size_t count_;
};

}  // namespace HALFSCALAR_KERNELS

#endif
