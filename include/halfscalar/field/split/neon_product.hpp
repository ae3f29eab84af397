// On NEON the columns of a product are made from one register of each limb and then from the other. Both at
// once would need more than the 32 registers. The fold is a chain of dependent steps, so it takes both
// together.
#pragma once

#include <halfscalar/field/shape.hpp>
#include <halfscalar/lanes/neon_reals.hpp>

#if HALFSCALAR_HAS_NEON
namespace HALFSCALAR_DETAIL::neon {

template <Pair Vector::* Half, size_t N>
HALFSCALAR_INLINE Limbs<Pair, N> half_of(const Vector (&x)[N]) noexcept {
  Limbs<Pair, N> half;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) half.limb[i] = x[i].*Half;
  return half;
}

template <size_t N>
HALFSCALAR_INLINE void join(Vector (&out)[N], const Pair (&low)[N], const Pair (&high)[N]) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) out[i] = {low[i], high[i]};
}

/// These two take the place of the kernels of their names for a Vector, and call them for each Pair.
template <int Spare, size_t N>
HALFSCALAR_INLINE void fused_columns(Vector (&column)[2 * N], const Vector (&a)[N],
                                     const Vector (&b)[N]) noexcept {
  Pair low[2 * N], high[2 * N];
  fused_columns<Spare>(low, half_of<&Vector::low>(a).limb, half_of<&Vector::low>(b).limb);
  fused_columns<Spare>(high, half_of<&Vector::high>(a).limb, half_of<&Vector::high>(b).limb);
  join(column, low, high);
}

template <int Spare, size_t N>
HALFSCALAR_INLINE void fused_square_columns(Vector (&column)[2 * N], const Vector (&a)[N]) noexcept {
  Pair low[2 * N], high[2 * N];
  fused_square_columns<Spare>(low, half_of<&Vector::low>(a).limb);
  fused_square_columns<Spare>(high, half_of<&Vector::high>(a).limb);
  join(column, low, high);
}

}  // namespace HALFSCALAR_DETAIL::neon
#endif
