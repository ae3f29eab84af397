// Arithmetic in place on the low W limbs of integers that are too long for registers.
#pragma once

#include <halfscalar/integer/combine.hpp>

namespace HALFSCALAR_DETAIL {

template <size_t N>
HALFSCALAR_NOINLINE constexpr bool subtract_far_shifted(FixedInt<N>& x, const FixedInt<N>& y, int shift,
                                                        size_t width) noexcept {
  const FixedInt<N> term = y << shift;
  u8 borrow = 0;
  for (size_t i = 0; i < width; ++i) x.limbs[i] = sub_borrow(x.limbs[i], term.limbs[i], borrow);
  return borrow != 0;
}

/// x -= y * 2^shift. Returns the borrow, which means something only if y * 2^shift fits W limbs.
template <size_t W, size_t N>
HALFSCALAR_INLINE constexpr bool subtract_shifted(FixedInt<N>& x, const FixedInt<N>& y, int shift) noexcept {
  if (shift >= 64) [[unlikely]] {
    return subtract_far_shifted(x, y, shift, W);
  }
  const u64 factor = computed_now(u64{1} << shift);
  u64 owed = 0;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < W; ++i) {
    const Wide product = multiply_add(y.limbs[i], factor, owed);
    const u64 limb = x.limbs[i];
    x.limbs[i] = limb - product.low;
    owed = product.high + (limb < product.low ? 1 : 0);
  }
  return owed != 0;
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

/// x = -x if the mask is all ones. The carry nearly always ends in the lowest limb.
template <size_t W, size_t N>
HALFSCALAR_INLINE constexpr void negate_low_limbs_if(FixedInt<N>& x, u64 mask) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < W; ++i) x.limbs[i] = computed_now(x.limbs[i] ^ mask);
  for (size_t i = 0; i < W; ++i) {
    const bool carries = x.limbs[i] == mask;
    x.limbs[i] -= mask;
    if (!carries) break;
  }
}

}  // namespace HALFSCALAR_DETAIL
