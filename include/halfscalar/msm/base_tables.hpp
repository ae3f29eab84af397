// The affine tables of the base point, which every back end reads. They are built on first use, always by the
// portable back end, so that all builders publish the same words: see core/once.hpp.
#pragma once

#include <halfscalar/core/once.hpp>
#include <halfscalar/msm/build_comb.kernel.hpp>
#include <halfscalar/msm/halves.hpp>

namespace HALFSCALAR_DETAIL {

/// Makes points affine on the stack, a few to an inversion, and publishes their rows.
template <class Curve>
class RowPublisher {
 public:
  void push(const portable::RowRun<Curve>& run,
            const typename portable::BulkGroup<Curve>::Point& p) noexcept {
    places_[size_] = run.first;
    normalizer_.push({rows_ + size_, 0, 1}, p);
    if (++size_ == capacity) flush();
  }

  HALFSCALAR_NOINLINE void flush() noexcept {
    while (size_ > 0) {
      normalizer_.pop({rows_ + --size_, 0, 1});
      publish(*places_[size_], rows_[size_]);
    }
    normalizer_ = {};
  }

 private:
  static constexpr size_t capacity = ceil_div<size_t>(4096, sizeof(AffineRow<Curve>));

  portable::Normalizer<Curve> normalizer_;
  AffineRow<Curve> rows_[capacity] = {}, *places_[capacity] = {};
  size_t size_ = 0;
};

template <class Curve>
struct BaseComb {
  AffineRow<Curve> rows[rows_of(base_comb<Curve>)];

  HALFSCALAR_INLINE static const AffineRow<Curve>* get() noexcept { return built_once(&build).rows; }

  HALFSCALAR_NOINLINE static void build(BaseComb& table) noexcept {
    RowPublisher<Curve> publisher;
    publish(table.rows[0], base_row<Curve>);
    portable::push_comb<Curve, base_comb<Curve>.teeth>(
        publisher, table.rows, base_comb<Curve>,
        portable::point_from_row<portable::BulkGroup<Curve>>(base_row<Curve>));
    publisher.flush();
  }
};

/// The multiples of B, and then those of B'.
template <class Curve, WindowTable Shape>
struct BaseHalves {
  AffineRow<Curve> rows[2 * multiples_of(Shape)];

  HALFSCALAR_INLINE static const AffineRow<Curve>* get() noexcept { return built_once(&build).rows; }

  HALFSCALAR_NOINLINE static void build(BaseHalves& table) noexcept {
    using G = portable::BulkGroup<Curve>;
    RowPublisher<Curve> publisher;
    for (int part = 0; part < 2; ++part) {
      typename G::Point multiple = portable::point_from_row<G>(base_row<Curve>);
      portable::double_point<G>(multiple, part * Shape.spacing);
      const typename G::Addend once = G::addend(multiple);
      for (size_t m = 0; m < multiples_of(Shape); ++m, portable::add_addend<G>(multiple, once))
        publisher.push({table.rows + static_cast<size_t>(part) * multiples_of(Shape) + m, 0, 1}, multiple);
    }
    publisher.flush();
  }
};

/// The same for points held by coordinates, which verify/single/by_coordinates.kernel.hpp builds. All back
/// ends with vectors have the same limbs.
template <class Curve, size_t Limbs, WindowTable Shape>
struct BaseFours {
  FourRow<Limbs> rows[2 * multiples_of(Shape)], neutral;
};

}  // namespace HALFSCALAR_DETAIL
