// Decodes Ristretto elements, one in each lane, with one inverse square root (RFC 9496, section 4.3.1):
//
//   u1 = 1 - s^2,  u2 = 1 + s^2,  v = -d u1^2 - u2^2,  x = |2 s / sqrt(v)|,  y = u1 / u2
//
// An s is refused if v u2^2 is no square or is 0, if x y is odd, or if y is 0.
#ifndef HALFSCALAR_SCHEME_RISTRETTO_KERNEL
#define HALFSCALAR_SCHEME_RISTRETTO_KERNEL

#include <halfscalar/scheme/decode.kernel.hpp>
#include <halfscalar/scheme/ristretto.hpp>

namespace HALFSCALAR_KERNELS {

template <class Curve>
struct Decoder<RistrettoEncoding<Curve>> {
  using G = BulkGroup<Curve>;
  using F = typename G::F;
  using Stored = typename F::Stored;

  template <size_t N>
  HALFSCALAR_NOINLINE static void decode(Decompressed<Curve, N>& out,
                                         const Compressed<Curve>* const* compressed) noexcept {
    Stored s[N], u1[N], u2[N], v[N], ones[N], radicand[N], inverse_root[N];
    for (size_t k = 0; k < N; ++k) {
      s[k] = given_coordinates<F>(compressed + k * G::lanes);
      const Stored ss = F::mul(s[k], s[k]);
      ones[k] = F::one(), u1[k] = F::stored(F::one() - ss), u2[k] = F::stored(F::one() + ss);
      const Stored u2_squared = F::mul(u2[k], u2[k]);
      v[k] = F::stored(F::mul(F::mul(u1[k], u1[k]), F::template constant<minus_d>()) - u2_squared);
      radicand[k] = F::mul(v[k], u2_squared);
    }
    square_root_of_ratio<F>(inverse_root, out.on_curve, ones, radicand);
    for (size_t k = 0; k < N; ++k) {
      const Stored x_scale = F::mul(inverse_root[k], u2[k]);
      const Stored either_x = F::mul(F::stored(s[k] + s[k]), x_scale);
      const Stored x = F::stored(negate_where(F::canonical(either_x).odd_mask(), either_x));
      const Stored y = F::mul(F::mul(inverse_root[k], x_scale), F::mul(v[k], u1[k]));
      out.point[k] = G::from_affine(x, y);
      out.on_curve[k] &= ~(F::canonical(F::stored(out.point[k].t)).odd_mask() | F::zeros(y));
    }
  }

 private:
  static constexpr auto minus_d = G::C::Coordinates::negate(G::C::d_or_b);
};

}  // namespace HALFSCALAR_KERNELS

#endif
