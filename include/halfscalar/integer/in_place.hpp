// Arithmetic in place on the low W limbs of integers that are too long for registers.
#pragma once

#include <halfscalar/integer/combine.hpp>

namespace HALFSCALAR_DETAIL {

/// The low W limbs of x * 2^shift. The shift is below 64 unless it is Far.
template <size_t W, bool Far, size_t N>
HALFSCALAR_INLINE constexpr FixedInt<W> times_power_of_two(const FixedInt<N>& x, int shift) noexcept {
  if constexpr (Far) {
    return resize<W>(x) << shift;
  } else {
    return shifted_up<W>(x, shift);
  }
}

/// Replaces the low W limbs of x, one by one: a wider store would stall the load that follows.
template <size_t W, size_t N>
HALFSCALAR_INLINE constexpr void store_low_limbs(FixedInt<N>& x, const FixedInt<W>& low) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < W; ++i) x.limbs[i] = opaque(low.limbs[i]);
}

template <size_t W, size_t N>
HALFSCALAR_INLINE constexpr bool is_less(const FixedInt<N>& a, const FixedInt<N>& b) noexcept {
  size_t i = W - 1;
  while (i > 0 && a.limbs[i] == b.limbs[i]) --i;
  return a.limbs[i] < b.limbs[i];
}

template <size_t W, size_t N>
HALFSCALAR_INLINE constexpr int length_within(const FixedInt<N>& x) noexcept {
  size_t i = W - 1;
  while (i > 0 && x.limbs[i] == 0) --i;
  return static_cast<int>(64 * i) + word_length(x.limbs[i]);
}

}  // namespace HALFSCALAR_DETAIL
