// Recovers points from one coordinate and the parity of the other. The curve's equation gives the other's
// square as a ratio u / v. If that has a root, one of the two roots has the parity asked for.
#ifndef HALFSCALAR_GROUP_DECOMPRESS_KERNEL
#define HALFSCALAR_GROUP_DECOMPRESS_KERNEL

#include <halfscalar/field/square_root.kernel.hpp>
#include <halfscalar/group/group.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class Curve, size_t N>
struct Decompressed {
  /// With Z = 1. A lane that is not on the curve holds some pair of field elements, which is harmless.
  typename WideGroup<Curve>::Point point[N];
  Mask on_curve[N];
};

/// Lane j of point k comes from *compressed[k * lanes + j].
template <size_t N, class Curve>
HALFSCALAR_NOINLINE void decompress(Decompressed<Curve, N>& out,
                                    const Compressed<Curve>* const* compressed) noexcept {
  using G = WideGroup<Curve>;
  using F = typename G::F;
  typename F::Stored given[N], other[N], u[N], v[N];
  Mask odd[N] = {};
  for (size_t k = 0; k < N; ++k) {
    const typename F::Int* coordinates[G::lanes];
    for (size_t j = 0; j < G::lanes; ++j) {
      coordinates[j] = &compressed[k * G::lanes + j]->coordinate;
      odd[k] |= lane_if(compressed[k * G::lanes + j]->odd, j);
    }
    given[k] = F::from_integers(coordinates);
    G::solve_for_other(given[k], u[k], v[k]);
  }
  square_root_of_ratio<F>(other, out.on_curve, u, v);
  for (size_t k = 0; k < N; ++k) {
    other[k] = carried(negate_where(F::canonical(other[k]).odd_mask() ^ odd[k], other[k]));
    out.point[k] = G::C::edwards ? G::from_affine(other[k], given[k]) : G::from_affine(given[k], other[k]);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
