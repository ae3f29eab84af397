// Turns ECDSA's keys, and its R where that is known, into curve points (SEC 1, section 2.3.4). The reader has
// checked only tags and ranges, so this is what refuses a point that is not on y^2 = x^3 + a x + b.
//
// A point that came with y needs only that test. For any other, y is the square root of the right side that
// has the given parity. Both kinds may share a vector, which takes the root only if some lane needs it.
#ifndef HALFSCALAR_VERIFY_ECDSA_SEC1_KERNEL
#define HALFSCALAR_VERIFY_ECDSA_SEC1_KERNEL

#include <halfscalar/scheme/decode.kernel.hpp>
#include <halfscalar/scheme/ecdsa/sec1.hpp>

namespace HALFSCALAR_KERNELS {

/// Decodes as if no point had its y.
template <size_t N, class Curve>
HALFSCALAR_INLINE void decode_from_x(Decompressed<Curve, N>& out,
                                     const Sec1Point<Curve>* const* points) noexcept {
  constexpr size_t count = N * BulkGroup<Curve>::lanes;
  Compressed<Curve> forms[count];
  const Compressed<Curve>* pointers[count];
  for (size_t i = 0; i < count; ++i)
    forms[i] = {points[i]->coordinate.x, points[i]->odd}, pointers[i] = forms + i;
  decompress(out, pointers);
}

/// One vector of points, with or without y. Returns the lanes that are on the curve.
template <class Curve>
HALFSCALAR_NOINLINE Mask decode_sec1(typename BulkGroup<Curve>::Point& out,
                                     const Sec1Point<Curve>* const* points) noexcept {
  using G = BulkGroup<Curve>;
  using F = typename G::F;
  const typename F::Int *xs[G::lanes], *ys[G::lanes];
  Mask with_y = 0;
  for (size_t j = 0; j < G::lanes; ++j) {
    const bool has_y = points[j]->has_y();
    xs[j] = &points[j]->coordinate.x, ys[j] = has_y ? &points[j]->coordinate.y : xs[j];
    with_y |= lane_if(has_y, j);
  }
  const typename F::Stored x = F::from_integers(xs), y = F::from_integers(ys);
  typename F::Stored right_side, one;
  G::solve_for_other(x, right_side, one);
  const Mask satisfied = with_y & F::zeros(F::mul(y, y) - right_side);
  out = G::from_affine(x, y);
  if (with_y == first_lanes(G::lanes)) return satisfied;

  Decompressed<Curve, 1> roots;
  decode_from_x(roots, points);
  out = G::blend(with_y, out, roots.point[0]);
  return satisfied | (roots.on_curve[0] & ~with_y);
}

template <class Curve, bool WholeR>
struct Decoder<Sec1Encoding<Curve, WholeR>> {
  /// Square roots are quicker several vectors at once, but are taken so only if no point has its y.
  template <size_t N>
  HALFSCALAR_NOINLINE static void decode(Decompressed<Curve, N>& out,
                                         const Sec1Point<Curve>* const* points) noexcept {
    constexpr size_t lanes = BulkGroup<Curve>::lanes;
    if constexpr (N > 1) {
      size_t without_y = 0;
      while (without_y < N * lanes && !points[without_y]->has_y()) ++without_y;
      if (without_y == N * lanes) return decode_from_x(out, points);
    }
    for (size_t k = 0; k < N; ++k) out.on_curve[k] = decode_sec1(out.point[k], points + k * lanes);
  }
};

/// One point, as integers. Returns whether it is on the curve.
template <class Curve>
HALFSCALAR_NOINLINE bool find_affine(Point<Curve>& out, const Sec1Point<Curve>& point) noexcept {
  using G = BulkGroup<Curve>;
  if constexpr (G::lanes > 1) {
    return scalar::find_affine(out, point);
  } else {
    out = {point.coordinate.x, point.coordinate.y, false};
    if (point.has_y()) return G::C::contains(out.x, out.y);
    const Sec1Point<Curve>* const lane = &point;
    Decompressed<Curve, 1> root;
    decode_from_x(root, &lane);
    out.y = G::F::canonical(carried(root.point[0].y)).integer(0);
    return root.on_curve[0] != 0;
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
