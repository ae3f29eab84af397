// Builds tables of multiples, so that a digit of several bits costs one addition. Those that last are affine,
// which makes each addition cheaper, and are combs (comb.hpp), which saves doublings too. Those for a single
// product stay projective, since an inversion would cost more than it saves.
#ifndef HALFSCALAR_MSM_TABLES_KERNEL
#define HALFSCALAR_MSM_TABLES_KERNEL

#include <halfscalar/group/normalize.kernel.hpp>
#include <halfscalar/msm/comb.hpp>

namespace HALFSCALAR_KERNELS {

/// Lanes are teeth. Every lane of `point` is P.
template <class Curve>
HALFSCALAR_NOINLINE void build_comb(AffineRow<Curve>* table, const Comb& comb,
                                    const typename WideGroup<Curve>::Point& point) noexcept {
  using G = WideGroup<Curve>;
  const size_t multiples = multiples_of(comb), teeth = static_cast<size_t>(comb.teeth);
  Normalizer<Curve> normalizer;
  auto next_tooth = serial_point<Curve>(point, 0);
  for (size_t first = 0; first < teeth; first += G::lanes) {
    typename G::Point multiple = G::identity();
    for (size_t j = 0; j < G::lanes && first + j < teeth; ++j) {
      if (first + j > 0) double_point<SerialGroup<Curve>>(next_tooth, comb.spacing);
      set_lanes<Curve>(multiple, lane_if(true, j), next_tooth);
    }
    const typename G::Addend once = G::addend(multiple);
    for (size_t m = 0; m < multiples; ++m) {
      if (m > 0) add_addend<G>(multiple, once);
      normalizer.push({table + first * multiples + m, multiples, teeth - first}, multiple);
    }
  }
  for (size_t first = ceil_div(teeth, G::lanes) * G::lanes; first > 0;) {
    first -= G::lanes;
    for (size_t m = multiples; m-- > 0;)
      normalizer.pop({table + first * multiples + m, multiples, teeth - first});
  }
}

/// A comb of the base point, built on first use.
template <class Curve, Comb Shape>
struct BaseComb {
  AffineRow<Curve> rows[rows_of(Shape)];

  HALFSCALAR_NOINLINE BaseComb() noexcept {
    build_comb<Curve>(rows, Shape, point_from_row<WideGroup<Curve>>(base_row<Curve>));
  }

  HALFSCALAR_INLINE static const AffineRow<Curve>* get() noexcept {
    static const BaseComb comb;
    return comb.rows;
  }
};

/// Row j * count + m gets (m + 1) P, or if Odd (2m + 1) P, for the point P in lane j.
template <Group G, bool Odd>
HALFSCALAR_NOINLINE void build_multiples(typename G::Row* rows, size_t count,
                                         const typename G::Point& point) noexcept {
  typename G::Point multiple = point;
  typename G::Addend addend = G::addend(point), step = addend;
  if constexpr (Odd) {
    typename G::Point twice = point;
    double_point<G>(twice, 1);
    step = G::addend(twice);
  }
  for (size_t m = 0; m < count; ++m) {
    if (m > 0) {
      add_addend<G>(multiple, step);
      addend = G::addend(multiple);
    }
    typename G::Row* targets[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) targets[j] = rows + j * count + m;
    G::store(targets, addend);
  }
}

/// For the point P in each lane: P, 2P, ..., Count * P; or, if Odd, P, 3P, ..., (2 Count - 1) * P.
template <class G, size_t Count, bool Odd = false>
struct Multiples {
  typename G::Row rows[G::lanes * Count];
  /// Only fixed windows have a digit 0, so this is not set if Odd.
  typename G::Row neutral;

  HALFSCALAR_INLINE const typename G::Row* of_lane(size_t lane) const noexcept { return rows + lane * Count; }

  HALFSCALAR_INLINE void build(const typename G::Point& point) noexcept {
    if constexpr (!Odd) {
      typename G::Row* targets[G::lanes];
      for (auto& target : targets) target = &neutral;
      G::store(targets, G::neutral_addend());
    }
    build_multiples<G, Odd>(rows, Count, point);
  }
};

}  // namespace HALFSCALAR_KERNELS

#endif
