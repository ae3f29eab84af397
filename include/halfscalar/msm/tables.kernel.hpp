// Tables of a point's first multiples, so that a digit of several bits costs one addition. They serve a
// single product, so they stay projective: an inversion would cost more than it saves.
#ifndef HALFSCALAR_MSM_TABLES_KERNEL
#define HALFSCALAR_MSM_TABLES_KERNEL

#include <halfscalar/group/group.kernel.hpp>

namespace HALFSCALAR_KERNELS {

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
