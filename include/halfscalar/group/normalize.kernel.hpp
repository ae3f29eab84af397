// Writes many points as affine rows, with one inversion a lane (Montgomery's trick) and no other memory.
#ifndef HALFSCALAR_GROUP_NORMALIZE_KERNEL
#define HALFSCALAR_GROUP_NORMALIZE_KERNEL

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
/// Weierstrass rows are projective, so there a push is all that it takes.
template <class Curve>
class Normalizer {
  using G = WideGroup<Curve>;
  using F = typename G::F;
  using T = TableLayoutOf<Curve>;

 public:
  HALFSCALAR_INLINE Normalizer() noexcept : product_(F::one()) {}

  /// Until its pop, a row holds Z, and X and Y times the product of its lane's earlier Z.
  HALFSCALAR_NOINLINE void push(const RowRun<Curve>& run, const typename G::Point& p) noexcept {
    AffineRow<Curve>* rows[G::lanes];
    list_rows(rows, run, spare_);
    if constexpr (G::C::edwards) {
      const typename F::Stored z = carried(p.z);
      store_rows<T>(rows, F::mul(carried(p.x), product_), F::mul(carried(p.y), product_), z);
      include(run, z);
    } else {
      G::store_affine(rows, p);
    }
  }

  HALFSCALAR_NOINLINE void pop([[maybe_unused]] const RowRun<Curve>& run) noexcept {
    if constexpr (G::C::edwards) {
      if (!inverted_) invert();
      AffineRow<Curve>* rows[G::lanes];
      list_rows(rows, run, spare_);
      typename F::Stored x, y, z;
      load_rows<T>(rows, x, y, z);
      G::store_affine(rows, G::from_affine(F::mul(x, product_), F::mul(y, product_)));
      include(run, z);
    }
  }

 private:
  HALFSCALAR_INLINE void include(const RowRun<Curve>& run, const typename F::Stored& z) noexcept {
    product_ = choose(first_lanes(min(run.count, G::lanes)), F::mul(product_, z), product_);
  }

  /// Z is never 0 on a complete Edwards curve.
  HALFSCALAR_NOINLINE void invert() noexcept {
    const auto product = F::canonical(product_);
    typename F::Int inverses[G::lanes];
    const typename F::Int* pointers[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) {
      inverses[j] = G::C::Coordinates::inverse(product.integer(j));
      pointers[j] = &inverses[j];
    }
    product_ = F::from_integers(pointers);
    inverted_ = true;
  }

  typename F::Stored product_;
  AffineRow<Curve> spare_{};
  bool inverted_ = false;
};

}  // namespace HALFSCALAR_KERNELS

#endif
