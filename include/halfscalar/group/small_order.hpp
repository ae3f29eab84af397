// The points whose order divides the cofactor, found on first use, so that a test is a few comparisons.
#pragma once

#include <halfscalar/group/decompress.kernel.hpp>

namespace HALFSCALAR_DETAIL {

/// The y of each such point of an Edwards curve. P and -P share y, so y alone decides the order.
template <class Curve>
class SmallOrderPoints {
  using C = CurveTraits<Curve>;
  using G = portable::BulkGroup<Curve>;

 public:
  static const SmallOrderPoints& get() noexcept { return built_once(&build); }

  bool contains(const typename C::Coordinate& y) const noexcept {
    for (size_t i = 0; i < size_; ++i) {
      if (rarely_equal(y_[i], y)) return true;
    }
    return false;
  }

 private:
  static constexpr size_t capacity = C::cofactor / 2 + 1;

  static typename C::Coordinate affine_y(const typename G::Point& p) noexcept {
    using F = typename G::F;
    const auto z_inverse = C::Coordinates::inverse(F::canonical(carried(p.z)).integer(0));
    return C::Coordinates::multiply(F::canonical(carried(p.y)).integer(0), z_inverse);
  }

  /// For any point P, [order]P has small order. So this tries y = 2, 3, ... and collects the multiples of
  /// each [order]P, until it has all cofactor / 2 + 1 values of y.
  HALFSCALAR_NOINLINE static void build(SmallOrderPoints& shared) noexcept {
    SmallOrderPoints found{};
    constexpr u64 search_limit = 256 * C::cofactor;
    for (Compressed<Curve> candidate{{{2}}, false}; found.size_ < capacity && candidate.coordinate < C::p &&
                                                    candidate.coordinate.limbs[0] < search_limit;
         ++candidate.coordinate.limbs[0]) {
      portable::Decompressed<Curve, 2> decompressed;
      const Compressed<Curve>* const twice[2] = {&candidate, &candidate};
      portable::decompress(decompressed, twice);
      if (decompressed.on_curve[0] == 0) continue;
      typename G::Point& torsion = decompressed.point[0];
      portable::multiply_point<G>(torsion, C::order);
      typename G::Point multiple = G::identity();
      for (size_t k = 0; k < capacity && found.size_ < capacity; ++k) {
        const auto y = affine_y(multiple);
        if (!found.contains(y)) found.y_[found.size_++] = y;
        portable::add_point<G>(multiple, torsion);
      }
    }
    publish(shared, found);
  }

  typename C::Coordinate y_[capacity];
  size_t size_;
};

/// Whether [k]point is neutral.
template <class Curve, size_t N>
bool is_killed_by(const Point<Curve>& point, const FixedInt<N>& k) noexcept {
  using G = portable::BulkGroup<Curve>;
  if (point.neutral) return true;
  auto multiple = portable::point_from_row<G>(affine_row(point));
  portable::multiply_point<G>(multiple, k);
  return G::identity_lanes(multiple) != 0;
}

template <class Curve>
bool order_kills_base() noexcept {
  return is_killed_by(base_point<Curve>, CurveTraits<Curve>::order);
}

template <class Curve>
bool base_has_given_order() noexcept {
  return remembered<&order_kills_base<Curve>>();
}

/// Whether a point with this compressed form exists and has small order.
template <class Curve>
bool has_small_order([[maybe_unused]] const Compressed<Curve>& point) noexcept {
  if constexpr (CurveTraits<Curve>::edwards) {
    return SmallOrderPoints<Curve>::get().contains(point.coordinate);
  } else {
    return false;
  }
}

template <class Curve>
bool has_small_order(const Point<Curve>& point) noexcept {
  using C = CurveTraits<Curve>;
  if constexpr (C::over_prime) {
    return point.neutral || has_small_order(compress(point));
  } else {
    return point.neutral || (C::edwards && is_killed_by(point, FixedInt<1>{{C::cofactor}}));
  }
}

}  // namespace HALFSCALAR_DETAIL
