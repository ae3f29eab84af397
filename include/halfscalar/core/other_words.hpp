// The first operations of word.hpp, which states them, for any build but that of g++ or clang for x86-64.
// Each takes what the compiler offers: a 128-bit type, MSVC's intrinsics, or else nothing but standard C++.
#pragma once

#include <type_traits>

#include <halfscalar/core/config.hpp>

#if !HALFSCALAR_X86_64

#if defined(_MSC_VER) && !HALFSCALAR_GNU && !defined(HALFSCALAR_NO_EXTENSIONS) && \
    (defined(_M_X64) || defined(_M_ARM64))
#include <intrin.h>
#define HALFSCALAR_MSVC_64 1
#else
#define HALFSCALAR_MSVC_64 0
#endif

#if HALFSCALAR_MSVC_64 && defined(_M_X64) && !defined(_M_ARM64EC)
#define HALFSCALAR_MSVC_X64 1
#else
#define HALFSCALAR_MSVC_X64 0
#endif

namespace HALFSCALAR_DETAIL {

HALFSCALAR_INLINE constexpr int leading_zeros(u64 x) noexcept {
#if HALFSCALAR_GNU
  return __builtin_clzll(x);
#else
#if HALFSCALAR_MSVC_64
  if (!std::is_constant_evaluated()) {
    unsigned long highest = 0;
    _BitScanReverse64(&highest, x);
    return 63 - static_cast<int>(highest);
  }
#endif
  int count = 0;
  for (int step = 32; step > 0; step /= 2) {
    if (x >> (64 - step) == 0) x <<= step, count += step;
  }
  return count;
#endif
}

HALFSCALAR_INLINE constexpr int trailing_zeros(u64 x) noexcept {
#if HALFSCALAR_GNU
  return __builtin_ctzll(x);
#else
  return 63 - leading_zeros(x & (0 - x));
#endif
}

HALFSCALAR_INLINE constexpr u64 add_carry(u64 a, u64 b, u8& carry) noexcept {
#if HALFSCALAR_MSVC_X64
  if (!std::is_constant_evaluated()) {
    unsigned long long word = 0;
    carry = _addcarry_u64(carry, a, b, &word);
    return word;
  }
#endif
  const u64 partial = a + b, sum = partial + carry;
  carry = static_cast<u8>(u64{partial < a} + u64{sum < partial});
  return sum;
}

HALFSCALAR_INLINE constexpr u64 sub_borrow(u64 a, u64 b, u8& borrow) noexcept {
#if HALFSCALAR_MSVC_X64
  if (!std::is_constant_evaluated()) {
    unsigned long long word = 0;
    borrow = _subborrow_u64(borrow, a, b, &word);
    return word;
  }
#endif
  const u64 partial = a - b, difference = partial - borrow;
  borrow = static_cast<u8>(u64{a < b} + u64{partial < difference});
  return difference;
}

HALFSCALAR_INLINE constexpr Wide multiply_wide(u64 a, u64 b) noexcept {
#if HALFSCALAR_HAS_INT128
  const u128 product = u128{a} * b;
  return {static_cast<u64>(product), static_cast<u64>(product >> 64)};
#else
#if HALFSCALAR_MSVC_X64
  if (!std::is_constant_evaluated()) {
    unsigned long long high = 0;
    return {_umul128(a, b, &high), high};
  }
#elif HALFSCALAR_MSVC_64
  if (!std::is_constant_evaluated()) return {a * b, __umulh(a, b)};
#endif
  const u64 a0 = a & 0xffffffff, a1 = a >> 32, b0 = b & 0xffffffff, b1 = b >> 32;
  const u64 low = a0 * b0, cross = a1 * b0 + (low >> 32), middle = a0 * b1 + (cross & 0xffffffff);
  return {middle << 32 | (low & 0xffffffff), a1 * b1 + (cross >> 32) + (middle >> 32)};
#endif
}

HALFSCALAR_INLINE constexpr Wide operator+(Wide a, Wide b) noexcept {
#if HALFSCALAR_HAS_INT128
  const u128 sum = (u128{a.high} << 64 | a.low) + (u128{b.high} << 64 | b.low);
  return {static_cast<u64>(sum), static_cast<u64>(sum >> 64)};
#elif HALFSCALAR_MSVC_X64
  u8 carry = 0;
  return {add_carry(a.low, b.low, carry), add_carry(a.high, b.high, carry)};
#else
  const u64 low = a.low + b.low;
  return {low, a.high + b.high + (low < a.low ? 1 : 0)};
#endif
}

/// Long division in two digits of 32 bits (Knuth, TAOCP 4.3.1, Algorithm D). A 128-bit division would call a
/// helper, which Microsoft's runtime lacks.
constexpr WordDivision divide_wide(Wide x, u64 divisor) noexcept {
  if (x.high == 0) return {x.low / divisor, x.low % divisor};
  const int shift = leading_zeros(divisor);
  const u64 d = divisor << shift, d_high = d >> 32, d_low = d & 0xffffffff, low = x.low << shift;
  u64 rest = x.high << shift | x.low >> 1 >> (63 - shift), quotient = 0;
  for (int position = 32; position >= 0; position -= 32) {
    // The digit is at most 2 too large, and is right once digit * d <= rest * 2^32 + next.
    const u64 next = low >> position & 0xffffffff;
    u64 digit = rest / d_high;
    for (u64 left = rest % d_high; left >> 32 == 0 && digit * d_low > (left << 32 | next); left += d_high)
      --digit;
    rest = (rest << 32 | next) - digit * d;
    quotient = quotient << 32 | digit;
  }
  return {quotient, rest >> shift};
}

}  // namespace HALFSCALAR_DETAIL
#endif
