// The Decoders of custom_encodings.hpp, and decoding to integers.
#ifndef HALFSCALAR_SCHEME_CUSTOM_DECODERS_KERNEL
#define HALFSCALAR_SCHEME_CUSTOM_DECODERS_KERNEL

#include <halfscalar/scheme/custom_encodings.hpp>
#include <halfscalar/scheme/decode.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class Curve, class Rule>
struct Decoder<SignEncoding<Curve, Rule>> {
  template <size_t N, class Form>
  HALFSCALAR_INLINE static void decode(Decompressed<Curve, N>& out, const Form* const* compressed) noexcept {
    decompress<std::conditional_t<HasSignRule<Rule, Curve>, Decoder, void>>(out, compressed);
  }

  template <class Canonical>
  HALFSCALAR_INLINE static Mask negative_lanes(const Canonical& x) noexcept {
    Mask negative = 0;
    for (size_t j = 0; j < vector_lanes; ++j)
      negative |= lane_if(ask_caller(&SignEncoding<Curve, Rule>::is_negative, x.integer(j)), j);
    return negative;
  }
};

template <class Curve>
struct Decoder<AffineEncoding<Curve>> {
  template <size_t N, class Form>
  HALFSCALAR_INLINE static void decode(Decompressed<Curve, N>& out, const Form* const* points) noexcept {
    using G = BulkGroup<Curve>;
    for (size_t k = 0; k < N; ++k, points += G::lanes) {
      const typename G::C::Coordinate *x[G::lanes], *y[G::lanes];
      for (size_t j = 0; j < G::lanes; ++j) x[j] = &points[j]->coordinate.x, y[j] = &points[j]->coordinate.y;
      out.point[k] = G::from_affine(G::F::from_integers(x), G::F::from_integers(y));
      out.on_curve[k] = first_lanes(G::lanes);
    }
  }
};

template <class Given>
struct Decoder<DecodedEncoding<Given>> : Decoder<AffineEncoding<typename Given::Curve>> {};

/// One point, as integers. Returns whether it is on the curve.
template <class E, class Curve = typename E::Curve>
HALFSCALAR_NOINLINE bool decode_affine(Point<Curve>& out, const typename E::Compressed& compressed) noexcept {
  using F = typename BulkGroup<Curve>::F;
  typename BulkGroup<Curve>::Point point;
  const bool on_curve = decode_one<E>(point, compressed);
  out = {F::canonical(carried(point.x)).integer(0), F::canonical(carried(point.y)).integer(0), false};
  return on_curve;
}

}  // namespace HALFSCALAR_KERNELS

#endif
