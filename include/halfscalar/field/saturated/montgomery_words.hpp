// The three word routines that MontgomeryShape adds to those of plain_words.hpp: in plain C++, and with the
// same words for each architecture.
//
// They are for p = 2^256 - 2^224 + 2^192 + 2^96 - 1. z and b are any numbers of four words, low first.
// wrap = 2^256 - p has the words 1, 2^64 - 2^32, 2^64 - 1 and 2^32 - 2.
#pragma once

#include <halfscalar/field/saturated/plain_words.hpp>
#include <halfscalar/field/saturated/shape.hpp>

namespace HALFSCALAR_DETAIL {

/// p + 1 = 2^96 + top_prime_word * 2^192.
inline constexpr u64 top_prime_word = four_word_montgomery_prime.limbs[3];

struct PlainMontgomeryWords : PlainWords {
  /// Makes z congruent to z + b. A carry out of the top word comes back in as wrap, at most twice.
  HALFSCALAR_INLINE static void add_modulo(u64* z, const u64* b) noexcept {
    if (add_exactly(z, b) && add_exactly(z, wrap)) add_exactly(z, wrap);
  }

  /// Makes z congruent to z - b, in the same way.
  HALFSCALAR_INLINE static void subtract_modulo(u64* z, const u64* b) noexcept {
    if (subtract_exactly(z, b) && subtract_exactly(z, wrap)) subtract_exactly(z, wrap);
  }

  /// One round of Montgomery's reduction: z = (z + m p) / 2^64, with m = z[0]. The result is below
  /// p + 2^192, so it fits. Taking m off z clears its low word, and what is left to add is m (p + 1).
  HALFSCALAR_INLINE static void drop_low_word(u64* z) noexcept {
    const Wide top = multiply_wide(z[0], top_prime_word);
    const u64 addend[4] = {z[0] << 32, z[0] >> 32, top.low, top.high};
    z[0] = z[1], z[1] = z[2], z[2] = z[3], z[3] = 0;
    add_exactly(z, addend);
  }

 private:
  static constexpr u64 wrap[4] = {1, ~u64{0} << 32, ~u64{0}, 0xfffffffe};
};

// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through them.
// clang-format off
// In the sums and differences, w1 to w3 are the upper words of wrap if there was a carry, and otherwise 0.
// Its low word is the carry itself. The loop runs a second time for about one sum in 2^32, and never a third.
#if HALFSCALAR_X86_64
#define HALFSCALAR_WRAPPING(first, next)                                                                          \
  u64 w1 = 0, w2 = 0, w3 = 0;                                                                                     \
  __asm__(HALFSCALAR_OP(first, b0, z0) HALFSCALAR_OP(next, b1, z1) HALFSCALAR_OP(next, b2, z2) HALFSCALAR_OP(next, b3, z3) \
          HALFSCALAR_OP(sbb, w2, w2) HALFSCALAR_OP(mov, w2, w1) "shl {$32, %[w1]|%[w1], 32}\n\t"                  \
          "mov {%k[w2], %k[w3]|%k[w3], %k[w2]}\n\tadd %k[w3], %k[w3]\n" /* That sum restores the carry. */        \
          "2:\t" HALFSCALAR_OP0(next, z0) HALFSCALAR_OP(next, w1, z1) HALFSCALAR_OP(next, w2, z2) HALFSCALAR_OP(next, w3, z3) \
          "jc 2b" /* In Intel's syntax, 1b would be a number. */                                                  \
          : HALFSCALAR_WORDS(z), [w1] "=r"(w1), [w2] "+r"(w2), [w3] "=r"(w3) : HALFSCALAR_SOURCES(b) : "cc")

struct NativeMontgomeryWords : NativeWords {
  HALFSCALAR_INLINE static void add_modulo(u64* z, const u64* b) noexcept { HALFSCALAR_WRAPPING(add, adc); }
  HALFSCALAR_INLINE static void subtract_modulo(u64* z, const u64* b) noexcept { HALFSCALAR_WRAPPING(sub, sbb); }

  HALFSCALAR_INLINE static void drop_low_word(u64* z) noexcept {
    u64 m = z[0], low = 0, t = m;
    z[0] = z[1], z[1] = z[2], z[2] = z[3];
    __asm__(HALFSCALAR_MULX(p3, low, z3) "shl {$32, %[t]|%[t], 32}\n\tshr {$32, %[m]|%[m], 32}\n\t"
            HALFSCALAR_OP(add, t, z0) HALFSCALAR_OP(adc, m, z1) HALFSCALAR_OP(adc, low, z2) HALFSCALAR_OP0(adc, z3)
            : [z0] "+&r"(z[0]), [z1] "+&r"(z[1]), [z2] "+&r"(z[2]), [z3] "=&r"(z[3]), [low] "=&r"(low), [t] "+&r"(t), [m] "+&d"(m)
            : [p3] "m"(top_prime_word) : "cc");
  }
};
#elif HALFSCALAR_AARCH64
#define HALFSCALAR_WRAPPING(first, next, carried)                                                                \
  u64 w1 = 0, w2 = 0, w3 = 0;                                                                                    \
  __asm__(HALFSCALAR_CHAIN(first, next)                                                                          \
          "csetm %[w2], " #carried "\n\tlsl %[w1], %[w2], #32\n\tand %[w3], %[w2], #0xfffffffe\n"                \
          "1:\t" HALFSCALAR_OP0(next, z0, z0) HALFSCALAR_OP(next, z1, z1, w1) HALFSCALAR_OP(next, z2, z2, w2)    \
          HALFSCALAR_OP(next, z3, z3, w3) "b." #carried " 1b"                                                    \
          : HALFSCALAR_RESULTS(z), [w1] "=r"(w1), [w2] "=r"(w2), [w3] "=r"(w3)                                   \
          : HALFSCALAR_SOURCES(a, z), HALFSCALAR_SOURCES(b, b) : "cc")

struct NativeMontgomeryWords : NativeWords {
  HALFSCALAR_INLINE static void add_modulo(u64* z, const u64* b) noexcept { HALFSCALAR_WRAPPING(adds, adcs, cs); }
  HALFSCALAR_INLINE static void subtract_modulo(u64* z, const u64* b) noexcept { HALFSCALAR_WRAPPING(subs, sbcs, cc); }

  /// With shifted = m 2^32, m top_prime_word is m 2^64 + m - shifted.
  HALFSCALAR_INLINE static void drop_low_word(u64* z) noexcept {
    const u64 m = z[0];
    const Wide shifted = {m << 32, m >> 32};
    u64 low = 0;
    z[0] = z[1], z[1] = z[2], z[2] = z[3];
    __asm__(HALFSCALAR_OP(subs, low, m, shifted_low) HALFSCALAR_OP(sbc, z3, m, shifted_high)
            HALFSCALAR_OP(adds, z0, z0, shifted_low) HALFSCALAR_OP(adcs, z1, z1, shifted_high)
            HALFSCALAR_OP(adcs, z2, z2, low) HALFSCALAR_OP0(adc, z3, z3)
            : [z0] "+&r"(z[0]), [z1] "+&r"(z[1]), [z2] "+&r"(z[2]), [z3] "=&r"(z[3]), [low] "=&r"(low)
            : [m] "r"(m), HALFSCALAR_HALVES(shifted) : "cc");
  }
};
#else
struct NativeMontgomeryWords : PlainMontgomeryWords {};
#endif
#undef HALFSCALAR_WRAPPING
// clang-format on
// NOLINTEND(readability-non-const-parameter)

}  // namespace HALFSCALAR_DETAIL
