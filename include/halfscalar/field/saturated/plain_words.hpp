// The six word routines under SaturatedShape, in plain C++. Each architecture's file gives the same words.
//
// z, a and b are numbers of four words, low first, unless a length is given. `wrap` is 2^256 mod p, and is
// below 2^48. "Congruent" is modulo p.
#pragma once

#include <halfscalar/core/word.hpp>

namespace HALFSCALAR_DETAIL {

struct PlainWords {
  /// Makes z congruent to z + b. A carry out of the top word comes back in as wrap, at most twice.
  HALFSCALAR_INLINE static void add_words(u64* z, const u64* b, u64 wrap) noexcept {
    const u64 wrapped[4] = {wrap, 0, 0, 0};
    if (add_exactly(z, b) && add_exactly(z, wrapped)) z[0] += wrap;
  }

  /// Makes z congruent to z - b, in the same way.
  HALFSCALAR_INLINE static void subtract_words(u64* z, const u64* b, u64 wrap) noexcept {
    const u64 wrapped[4] = {wrap, 0, 0, 0};
    if (subtract_exactly(z, b) && subtract_exactly(z, wrapped)) z[0] -= wrap;
  }

  /// z = x b, and returns the fifth word.
  HALFSCALAR_INLINE static u64 set_word_product(u64* z, u64 x, const u64* b) noexcept {
    z[0] = z[1] = z[2] = z[3] = 0;
    return add_word_product(z, x, b);
  }

  /// z += x b, and returns the fifth word.
  HALFSCALAR_INLINE static u64 add_word_product(u64* z, u64 x, const u64* b) noexcept {
    u64 carry = 0;
    for (size_t i = 0; i < 4; ++i) {
      const Wide sum = multiply_wide(x, b[i]) + widen(z[i]) + widen(carry);
      z[i] = sum.low, carry = sum.high;
    }
    return carry;
  }

  /// Makes z congruent to z + top * 2^256.
  HALFSCALAR_INLINE static void fold_top_word(u64* z, u64 top, u64 wrap) noexcept {
    const Wide folded = multiply_wide(top, wrap);
    const u64 addend[4] = {folded.low, folded.high, 0, 0};
    add_words(z, addend, wrap);
  }

  /// z, of eight words, = a^2.
  HALFSCALAR_INLINE static void square_words(u64* z, const u64* a) noexcept {
    z[4] = set_word_product(z, a[0], a);
    for (size_t i = 1; i < 4; ++i) z[4 + i] = add_word_product(z + i, a[i], a);
  }

 protected:
  /// Modulo 2^256. These two return the carry or borrow.
  HALFSCALAR_INLINE static bool add_exactly(u64* z, const u64* b) noexcept {
    u8 carry = 0;
    for (size_t i = 0; i < 4; ++i) z[i] = add_carry(z[i], b[i], carry);
    return carry != 0;
  }

  HALFSCALAR_INLINE static bool subtract_exactly(u64* z, const u64* b) noexcept {
    u8 borrow = 0;
    for (size_t i = 0; i < 4; ++i) z[i] = sub_borrow(z[i], b[i], borrow);
    return borrow != 0;
  }
};

#if !HALFSCALAR_X86_64 && !HALFSCALAR_AARCH64
using NativeWords = PlainWords;
#endif

}  // namespace HALFSCALAR_DETAIL
