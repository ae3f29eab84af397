// Decodes an encoding's compressed points into curve points, one in each lane. That takes a square root or
// the like, which is too dear for the reader and is the same work in every lane.
#ifndef HALFSCALAR_SCHEME_DECODE_KERNEL
#define HALFSCALAR_SCHEME_DECODE_KERNEL

#include <halfscalar/group/decompress.kernel.hpp>
#include <halfscalar/scheme/encoding_of.hpp>

namespace HALFSCALAR_KERNELS {

/// Each encoding specialises this, with a function `decode` as below.
template <class E>
struct Decoder;

template <class Curve>
struct Decoder<ParityEncoding<Curve>> {
  template <size_t N>
  HALFSCALAR_INLINE static void decode(Decompressed<Curve, N>& out,
                                       const Compressed<Curve>* const* compressed) noexcept {
    decompress(out, compressed);
  }
};

/// Lane j of point k comes from *compressed[k * lanes + j].
template <class E, size_t N>
HALFSCALAR_INLINE void decode(Decompressed<typename E::Curve, N>& out,
                              const typename E::Compressed* const* compressed) noexcept {
  Decoder<E>::decode(out, compressed);
}

/// Every lane comes from the one point. Returns whether it is on the curve.
template <class E>
HALFSCALAR_INLINE bool decode_one(typename BulkGroup<typename E::Curve>::Point& point,
                                  const typename E::Compressed& compressed) noexcept {
  const typename E::Compressed* everywhere[BulkGroup<typename E::Curve>::lanes];
  for (auto& pointer : everywhere) pointer = &compressed;
  Decompressed<typename E::Curve, 1> out;
  decode<E>(out, everywhere);
  point = out.point[0];
  return out.on_curve[0] != 0;
}

}  // namespace HALFSCALAR_KERNELS

#endif
