// Recovers points from one coordinate and the parity of the other. The curve's equation gives the other's
// square as a ratio u / v. If that has a root, one of the two roots has the parity asked for.
#ifndef HALFSCALAR_GROUP_DECOMPRESS_KERNEL
#define HALFSCALAR_GROUP_DECOMPRESS_KERNEL

#include <halfscalar/field/square_root.kernel.hpp>
#include <halfscalar/group/group.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class Curve, size_t N>
struct Decompressed {
  /// With Z = 1. A lane that is not on the curve holds arbitrary elements: no formula traps on them.
  typename BulkGroup<Curve>::Point point[N];
  Mask on_curve[N];
};

/// Lane j takes the coordinate of *compressed[j].
template <class F, class Form>
HALFSCALAR_INLINE typename F::Stored given_coordinates(const Form* const* compressed) noexcept {
  const typename F::Int* coordinates[F::lanes];
  for (size_t j = 0; j < F::lanes; ++j) coordinates[j] = &compressed[j]->coordinate;
  return F::from_integers(coordinates);
}

/// Lane j of point k comes from *compressed[k * lanes + j], which is a Compressed or derives from one.
/// Its `odd` stands for the parity of the other coordinate, or else for what Sign::negative_lanes says of it.
template <class Sign = void, size_t N, class Curve, class Form>
HALFSCALAR_NOINLINE void decompress(Decompressed<Curve, N>& out, const Form* const* compressed) noexcept {
  using G = BulkGroup<Curve>;
  using F = typename G::F;
  typename F::Stored given[N], other[N], u[N], v[N];
  Mask odd[N] = {};
  for (size_t k = 0; k < N; ++k) {
    for (size_t j = 0; j < G::lanes; ++j) odd[k] |= lane_if(compressed[k * G::lanes + j]->odd, j);
    given[k] = given_coordinates<F>(compressed + k * G::lanes);
    G::solve_for_other(given[k], u[k], v[k]);
  }
  square_root_of_ratio<F>(other, out.on_curve, u, v);
  for (size_t k = 0; k < N; ++k) {
    if constexpr (std::is_void_v<Sign>) {
      odd[k] ^= F::canonical(other[k]).odd_mask();
    } else {
      odd[k] ^= Sign::negative_lanes(F::canonical(other[k]));
    }
    other[k] = carried(negate_where(odd[k], other[k]));
    out.point[k] = G::C::edwards ? G::from_affine(other[k], given[k]) : G::from_affine(given[k], other[k]);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
