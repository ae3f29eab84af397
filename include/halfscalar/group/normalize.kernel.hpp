// Writes many points as affine rows, with one inversion (Montgomery's trick) and no other memory.
#ifndef HALFSCALAR_GROUP_NORMALIZE_KERNEL
#define HALFSCALAR_GROUP_NORMALIZE_KERNEL

#include <halfscalar/field/reciprocals.kernel.hpp>
#include <halfscalar/group/group.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// The rows first, first + stride, ... for the first `count` lanes of a vector.
template <class Curve>
struct RowRun {
  AffineRow<Curve>* first;
  size_t stride, count;
};

/// One pointer for each lane. Those beyond the run's end get `spare`.
template <class Curve, size_t Lanes>
HALFSCALAR_INLINE void list_rows(AffineRow<Curve>* (&rows)[Lanes], const RowRun<Curve>& run,
                                 AffineRow<Curve>& spare) noexcept {
  for (size_t j = 0; j < Lanes; ++j) rows[j] = j < run.count ? run.first + j * run.stride : &spare;
}

/// Call push for each vector of points, and then pop with the same runs in the opposite order.
template <class Curve>
class Normalizer {
  using G = BulkGroup<Curve>;
  using F = typename G::F;
  using T = TableLayoutOf<Curve>;

 public:
  HALFSCALAR_INLINE Normalizer() noexcept : product_(F::one()) {}

  /// Until its pop, a row holds Z, and X and Y times the product of its lane's earlier Z.
  HALFSCALAR_NOINLINE void push(const RowRun<Curve>& run, const typename G::Point& p) noexcept {
    AffineRow<Curve>* rows[G::lanes];
    list_rows(rows, run, spare_);
    typename F::Stored z = carried(p.z);
    if constexpr (!G::C::edwards) {
      if (may_be_zero(z) != 0) z = choose(F::zeros(z), F::zero(), z);
    }
    store_rows<T>(rows, F::mul(carried(p.x), product_), F::mul(carried(p.y), product_), z);
    include(run, z);
  }

  HALFSCALAR_NOINLINE void pop(const RowRun<Curve>& run) noexcept {
    if (!inverted_) product_ = reciprocals<F, typename G::C::Coordinates>(product_), inverted_ = true;
    AffineRow<Curve>* rows[G::lanes];
    list_rows(rows, run, spare_);
    typename F::Stored x, y, z;
    load_rows<T>(rows, x, y, z);
    auto affine = G::from_affine(F::mul(x, product_), F::mul(y, product_));
    if (neutral_lanes(z) != 0) affine = G::blend(neutral_lanes(z), G::identity(), affine);
    G::store_affine(rows, affine);
    include(run, z);
  }

 private:
  /// Z is never 0 on a complete Edwards curve. On a Weierstrass curve, push has made such a Z blank.
  HALFSCALAR_INLINE static Mask neutral_lanes(const typename F::Stored& z) noexcept {
    return G::C::edwards ? 0 : blank_lanes(z);
  }

  HALFSCALAR_INLINE void include(const RowRun<Curve>& run, const typename F::Stored& z) noexcept {
    product_ =
        choose(first_lanes(min_of(run.count, G::lanes)) & ~neutral_lanes(z), F::mul(product_, z), product_);
  }

  typename F::Stored product_;
  AffineRow<Curve> spare_{};
  bool inverted_ = false;
};

}  // namespace HALFSCALAR_KERNELS

#endif
