// The vocabulary of lanes, and the one-lane word.
//
// A word type holds one 64-bit limb per lane: u64 itself, or the Vector of a back end. All offer
// + - & | ^ << >> (also with a u64 on the right) and the functions below; emulated.hpp states the rest.
// Limbs are two's complement numbers that no operation may overflow.
//
// The word type also decides what a comparison gives and a selection takes: its MaskOf, which converts to
// and from a Mask.
#pragma once

#include <halfscalar/core/word.hpp>

namespace HALFSCALAR_DETAIL {

/// What a fused multiplier adds to the halves of a product: the bits of the doubles 2^52 and 2^104.
inline constexpr u64 low_half_bias = u64{0x433} << 52, high_half_bias = u64{0x467} << 52;

/// Bit j speaks for lane j.
using Mask = unsigned;

template <class Word, class Scalar = u64>
inline constexpr size_t lanes_of = sizeof(Word) / sizeof(Scalar);

/// Lanes 0 to count - 1.
constexpr Mask first_lanes(size_t count) noexcept { return (Mask{1} << count) - 1; }
constexpr bool has_lane(Mask mask, size_t lane) noexcept { return (mask >> lane & 1) != 0; }
constexpr Mask lane_if(bool condition, size_t lane) noexcept { return static_cast<Mask>(condition) << lane; }

HALFSCALAR_INLINE constexpr u64 select(Mask mask, u64 if_set, u64 if_clear) noexcept {
  return if_clear ^ ((if_set ^ if_clear) & (0 - u64{mask}));
}

/// from - x in the lanes of the mask, x in the others.
HALFSCALAR_INLINE constexpr u64 subtract_where(Mask mask, u64 from, u64 x) noexcept {
  const u64 all = 0 - u64{mask};
  return (x ^ all) + ((from + 1) & all);
}

HALFSCALAR_INLINE constexpr Mask zero_lanes(u64 x) noexcept { return x == 0 ? 1 : 0; }
HALFSCALAR_INLINE constexpr Mask negative_lanes(u64 x) noexcept { return static_cast<Mask>(x >> 63); }

/// The arithmetic shift. Plain >> is for limbs that cannot be negative.
HALFSCALAR_INLINE constexpr u64 shift_signed(u64 x, int bits) noexcept {
  return static_cast<u64>(static_cast<i64>(x) >> bits);
}

HALFSCALAR_INLINE constexpr u64 times(u64 x, u64 factor) noexcept { return x * factor; }

/// x. In a vector, the compiler may not then regroup its terms with those of the sum that uses it.
template <class Word>
HALFSCALAR_INLINE constexpr Word bracketed(Word x) noexcept {
  return x;
}

/// sum + x * factor, for a product below 2^52. On a fused multiplier x must be below 2^32.
HALFSCALAR_INLINE constexpr u64 add_small_product(u64 sum, u64 x, u64 factor) noexcept {
  return sum + x * factor;
}

}  // namespace HALFSCALAR_DETAIL
