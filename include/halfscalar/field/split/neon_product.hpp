// On NEON a product runs on one register of each limb and then on the other. Both at once would need more
// than the 32 registers.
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
template <class S, bool Square, Schedule When, size_t N>
HALFSCALAR_INLINE void split_product(Vector (&out)[N], const Vector (&a)[N], const Vector (&b)[N]) noexcept {
  constexpr auto first = &Vector::low, second = &Vector::high;
  Pair low[N], high[N];
  split_product<S, Square, When>(low, half_of<first>(a).limb, half_of<first>(b).limb);
  split_product<S, Square, When>(high, half_of<second>(a).limb, half_of<second>(b).limb);
  join(out, low, high);
}

template <class S, size_t N>
HALFSCALAR_INLINE void split_product_sum(Vector (&out)[N], const Vector (&a)[N], const Vector (&b)[N],
                                         const Vector (&c)[N], const Vector (&d)[N]) noexcept {
  constexpr auto first = &Vector::low, second = &Vector::high;
  Pair low[N], high[N];
  split_product_sum<S>(low, half_of<first>(a).limb, half_of<first>(b).limb, half_of<first>(c).limb,
                       half_of<first>(d).limb);
  split_product_sum<S>(high, half_of<second>(a).limb, half_of<second>(b).limb, half_of<second>(c).limb,
                       half_of<second>(d).limb);
  join(out, low, high);
}

}  // namespace HALFSCALAR_DETAIL::neon
#endif
