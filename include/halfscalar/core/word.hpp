// Operations on 64-bit words, and the few standard helpers that must carry the ISA tag.
#pragma once

#include <type_traits>

#include <halfscalar/core/config.hpp>
#if !HALFSCALAR_X86_64
#include <halfscalar/core/other_words.hpp>
#endif

namespace HALFSCALAR_DETAIL {

template <class T>
HALFSCALAR_INLINE constexpr T min_of(T a, T b) noexcept {
  return b < a ? b : a;
}

template <class T>
HALFSCALAR_INLINE constexpr T max_of(T a, T b) noexcept {
  return a < b ? b : a;
}

template <class T>
HALFSCALAR_INLINE constexpr void exchange_values(T& a, T& b) noexcept {
  const T old_a = a;
  a = b;
  b = old_a;
}

template <class T>
HALFSCALAR_INLINE constexpr T ceil_div(T a, T b) noexcept {
  return (a + b - 1) / b;
}

/// 2^bits - 1, for 0 <= bits < 64.
HALFSCALAR_INLINE constexpr u64 low_mask(int bits) noexcept { return (u64{1} << bits) - 1; }

HALFSCALAR_INLINE constexpr bool is_power_of_two(u64 x) noexcept { return x != 0 && (x & (x - 1)) == 0; }

/// -1 / m modulo 2^64, for odd m. Each Newton step doubles the number of right bits, from 3.
constexpr u64 negated_word_inverse(u64 m) noexcept {
  u64 inverse = m;
  for (int step = 0; step < 5; ++step) inverse *= 2 - m * inverse;
  return 0 - inverse;
}

#if HALFSCALAR_X86_64
/// These two require x != 0.
HALFSCALAR_INLINE constexpr int leading_zeros(u64 x) noexcept { return __builtin_clzll(x); }
HALFSCALAR_INLINE constexpr int trailing_zeros(u64 x) noexcept { return __builtin_ctzll(x); }

/// a + b + carry. The carry, in and out, is 0 or 1.
HALFSCALAR_INLINE constexpr u64 add_carry(u64 a, u64 b, u8& carry) noexcept {
  if (std::is_constant_evaluated()) {
    const u128 whole = u128{a} + b + carry;
    return carry = static_cast<u8>(whole >> 64), static_cast<u64>(whole);
  }
  unsigned long long sum = 0;  // g++ would keep the computation of any other first value.
  carry = __builtin_ia32_addcarryx_u64(carry, a, b, &sum);
  return sum;
}

/// a - b - borrow. The borrow, in and out, is 0 or 1.
HALFSCALAR_INLINE constexpr u64 sub_borrow(u64 a, u64 b, u8& borrow) noexcept {
  if (std::is_constant_evaluated()) {
    const u128 whole = u128{a} - b - borrow;
    return borrow = static_cast<u8>(whole >> 127), static_cast<u64>(whole);
  }
  unsigned long long difference = 0;
#if defined(__clang__)
  borrow = __builtin_ia32_subborrow_u64(borrow, a, b, &difference);
#else
  borrow = __builtin_ia32_sbb_u64(borrow, a, b, &difference);
#endif
  return difference;
}

HALFSCALAR_INLINE constexpr Wide multiply_wide(u64 a, u64 b) noexcept {
  const u128 product = u128{a} * b;
  return {static_cast<u64>(product), static_cast<u64>(product >> 64)};
}

/// a + b modulo 2^128.
HALFSCALAR_INLINE constexpr Wide operator+(Wide a, Wide b) noexcept {
#if !defined(__clang__)
  // g++ moves and spills the halves of an __int128 in pairs. It cannot see that assembly adds zero.
  if (!std::is_constant_evaluated()) {
    if (__builtin_constant_p(a.low | a.high) != 0 && (a.low | a.high) == 0) return b;
    if (__builtin_constant_p(b.low | b.high) != 0 && (b.low | b.high) == 0) return a;
    __asm__("add {%2, %0|%0, %2}\n\tadc {%3, %1|%1, %3}"
            : "+&r"(a.low), "+r"(a.high)
            : "re"(b.low), "re"(b.high)
            : "cc");
    return a;
  }
#endif
  const u128 sum = (u128{a.high} << 64 | a.low) + (u128{b.high} << 64 | b.low);
  return {static_cast<u64>(sum), static_cast<u64>(sum >> 64)};
}

/// Requires: x.high < divisor, so that the quotient fits one word.
HALFSCALAR_INLINE constexpr WordDivision divide_wide(Wide x, u64 divisor) noexcept {
  if (!std::is_constant_evaluated()) {
    __asm__("div %2" : "+a"(x.low), "+d"(x.high) : "r"(divisor) : "cc");
    return {x.low, x.high};
  }
  const u64 quotient = static_cast<u64>((u128{x.high} << 64 | x.low) / divisor);
  return {quotient, x.low - quotient * divisor};
}
#endif

HALFSCALAR_INLINE constexpr int word_length(u64 x) noexcept { return x == 0 ? 0 : 64 - leading_zeros(x); }

/// a - b modulo 2^128.
HALFSCALAR_INLINE constexpr Wide operator-(Wide a, Wide b) noexcept {
  return {a.low - b.low, a.high - b.high - (a.low < b.low ? 1 : 0)};
}

/// A sum of products of words.
struct ColumnSum {
  u64 low, middle, high;
};

HALFSCALAR_INLINE constexpr void accumulate(ColumnSum& sum, u64 a, u64 b) noexcept {
#if HALFSCALAR_X86_64
  if (!std::is_constant_evaluated()) {
    if (__builtin_constant_p(b) != 0 && b == 0) return;
    u64 high = 0;
    __asm__("mul %5\n\tadd {%3, %0|%0, %3}\n\tadc {%4, %1|%1, %4}\n\tadc {$0, %2|%2, 0}"
            : "+r"(sum.low), "+r"(sum.middle), "+r"(sum.high), "+a"(a), "=d"(high)
            : "r"(b)
            : "cc");
    return;
  }
#endif
  const Wide product = multiply_wide(a, b);
  sum.low += product.low;
  const u64 high = product.high + (sum.low < product.low ? 1 : 0);
  sum.middle += high;
  sum.high += sum.middle < high ? 1 : 0;
}

/// The low word of x / 2^shift, for 0 <= shift < 64.
HALFSCALAR_INLINE constexpr u64 shift_down(Wide x, int shift) noexcept {
  return x.low >> shift | x.high << 1 << (63 - shift);
}

HALFSCALAR_INLINE constexpr Wide widen(u64 x) noexcept { return {x, 0}; }

/// For x in two's complement.
HALFSCALAR_INLINE constexpr Wide widen_signed(u64 x) noexcept { return {x, 0 - (x >> 63)}; }

/// x mod 2^bits, for bits < 64.
HALFSCALAR_INLINE constexpr u64 low_bits(Wide x, int bits) noexcept { return x.low & low_mask(bits); }

/// Stops the compiler from holding an array in registers across this point.
template <class T>
HALFSCALAR_INLINE void keep_in_memory([[maybe_unused]] T& array) noexcept {
#if HALFSCALAR_GNU
  __asm__("" : "+m"(array));
#endif
}

/// Starts loading every cache line of an object.
template <class T>
HALFSCALAR_INLINE void prefetch_object([[maybe_unused]] const T* object) noexcept {
#if HALFSCALAR_GNU
  const auto* const bytes = reinterpret_cast<const char*>(object);
  HALFSCALAR_UNROLL
  for (size_t offset = 0; offset < sizeof(T); offset += 64) __builtin_prefetch(bytes + offset);
  if constexpr (alignof(T) < 64 && sizeof(T) > 1) __builtin_prefetch(bytes + sizeof(T) - 1);
#endif
}

}  // namespace HALFSCALAR_DETAIL
