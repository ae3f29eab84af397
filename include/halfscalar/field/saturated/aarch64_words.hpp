// The word routines of plain_words.hpp for AArch64. Only the chains of carries are assembly, because
// compilers do not keep those in the flags. No product touches the flags, so the compiler places those.
#pragma once

#include <halfscalar/core/word.hpp>

#if HALFSCALAR_AARCH64
namespace HALFSCALAR_DETAIL {

// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through them.
// clang-format off
#define HALFSCALAR_OP(op, to, left, right) #op " %[" #to "], %[" #left "], %[" #right "]\n\t"
#define HALFSCALAR_OP0(op, to, left) #op " %[" #to "], %[" #left "], xzr\n\t"
#define HALFSCALAR_RESULTS(x) [x##0] "=&r"((x)[0]), [x##1] "=&r"((x)[1]), [x##2] "=&r"((x)[2]), [x##3] "=&r"((x)[3])
#define HALFSCALAR_WORDS(x) [x##0] "+&r"((x)[0]), [x##1] "+&r"((x)[1]), [x##2] "+&r"((x)[2]), [x##3] "+&r"((x)[3])
#define HALFSCALAR_SOURCES(name, x) [name##0] "r"((x)[0]), [name##1] "r"((x)[1]), [name##2] "r"((x)[2]), [name##3] "r"((x)[3])
#define HALFSCALAR_HALVES(x) [x##_low] "r"((x).low), [x##_high] "r"((x).high)
#define HALFSCALAR_CHAIN(first, next) \
  HALFSCALAR_OP(first, z0, a0, b0) HALFSCALAR_OP(next, z1, a1, b1) HALFSCALAR_OP(next, z2, a2, b2) HALFSCALAR_OP(next, z3, a3, b3)

// z = z +- b. A carry comes back in as wrap. That rarely carries again, and a third carry is the last.
// `carried` and `done` are conditions: Arm's flag is set by a carry, but cleared by a borrow.
#define HALFSCALAR_WRAPPING(first, next, carried, done)                                                          \
  u64 t = 0;                                                                                                     \
  __asm__(HALFSCALAR_CHAIN(first, next)                                                                          \
          "csel %[t], %[wrap], xzr, " #carried "\n\t" HALFSCALAR_OP(first, z0, z0, t) "b." #done " 1f\n\t"       \
          HALFSCALAR_OP0(next, z1, z1) HALFSCALAR_OP0(next, z2, z2) HALFSCALAR_OP0(next, z3, z3) "b." #done " 1f\n\t" \
          HALFSCALAR_OP(first, z0, z0, t) "1:"                                                                   \
          : HALFSCALAR_RESULTS(z), [t] "=r"(t) : HALFSCALAR_SOURCES(a, z), HALFSCALAR_SOURCES(b, b), [wrap] "r"(wrap) : "cc")

struct ArmWords {
  HALFSCALAR_INLINE static void add_words(u64* z, const u64* b, u64 wrap) noexcept { HALFSCALAR_WRAPPING(adds, adcs, cs, cc); }
  HALFSCALAR_INLINE static void subtract_words(u64* z, const u64* b, u64 wrap) noexcept { HALFSCALAR_WRAPPING(subs, sbcs, cc, cs); }

  /// The even products do not overlap, and nor do the odd ones.
  HALFSCALAR_INLINE static u64 set_word_product(u64* z, u64 x, const u64* b) noexcept {
    const Wide p0 = multiply_wide(x, b[0]), p2 = multiply_wide(x, b[2]);
    z[0] = p0.low, z[1] = p0.high, z[2] = p2.low, z[3] = p2.high;
    return add_odd_products(z, 0, x, b);
  }

  HALFSCALAR_INLINE static u64 add_word_product(u64* z, u64 x, const u64* b) noexcept {
    const Wide p0 = multiply_wide(x, b[0]), p2 = multiply_wide(x, b[2]);
    u64 top = 0;
    __asm__(HALFSCALAR_OP(adds, z0, z0, p0_low) HALFSCALAR_OP(adcs, z1, z1, p0_high)
            HALFSCALAR_OP(adcs, z2, z2, p2_low) HALFSCALAR_OP(adcs, z3, z3, p2_high) "cset %[top], cs"
            : HALFSCALAR_WORDS(z), [top] "=r"(top) : HALFSCALAR_HALVES(p0), HALFSCALAR_HALVES(p2) : "cc");
    return add_odd_products(z, top, x, b);
  }

  /// A carry out of word 1 is rare. One out of word 3 leaves z small, so its wrap ends in word 1.
  HALFSCALAR_INLINE static void fold_top_word(u64* z, u64 top, u64 wrap) noexcept {
    const Wide p = multiply_wide(top, wrap);
    __asm__(HALFSCALAR_OP(adds, z0, z0, p_low) "adcs %[z1], %[z1], %x[p_high]\n\tb.cc 1f\n\t"
            HALFSCALAR_OP0(adcs, z2, z2) HALFSCALAR_OP0(adcs, z3, z3) "b.cc 1f\n\t"
            HALFSCALAR_OP(adds, z0, z0, wrap) HALFSCALAR_OP0(adc, z1, z1) "1:"
            : HALFSCALAR_WORDS(z) : [p_low] "r"(p.low), [p_high] "rZ"(p.high), [wrap] "r"(wrap) : "cc");
  }

  /// The products of distinct words, doubled, and then the squares. pij is a[i] a[j]. The upper word of
  /// a product is at most 2^64 - 2, so it takes a carry without giving one.
  HALFSCALAR_INLINE static void square_words(u64* z, const u64* a) noexcept {
    const Wide p01 = multiply_wide(a[0], a[1]), p02 = multiply_wide(a[0], a[2]), p03 = multiply_wide(a[0], a[3]),
               p12 = multiply_wide(a[1], a[2]), p13 = multiply_wide(a[1], a[3]), p23 = multiply_wide(a[2], a[3]);
    z[1] = p01.low, z[2] = p01.high, z[3] = p03.low, z[4] = p03.high, z[5] = p13.high, z[6] = p23.high;
    __asm__(HALFSCALAR_OP(adds, z2, z2, p02_low) HALFSCALAR_OP(adcs, z3, z3, p02_high)
            HALFSCALAR_OP(adcs, z4, z4, p13_low) HALFSCALAR_OP0(adc, z5, z5)
            HALFSCALAR_OP(adds, z3, z3, p12_low) HALFSCALAR_OP(adcs, z4, z4, p12_high)
            HALFSCALAR_OP(adcs, z5, z5, p23_low) HALFSCALAR_OP0(adc, z6, z6)
            HALFSCALAR_OP(adds, z1, z1, z1) HALFSCALAR_OP(adcs, z2, z2, z2) HALFSCALAR_OP(adcs, z3, z3, z3)
            HALFSCALAR_OP(adcs, z4, z4, z4) HALFSCALAR_OP(adcs, z5, z5, z5) HALFSCALAR_OP(adcs, z6, z6, z6) "cset %[z7], cs"
            : [z1] "+&r"(z[1]), [z2] "+&r"(z[2]), [z3] "+&r"(z[3]), [z4] "+&r"(z[4]), [z5] "+&r"(z[5]), [z6] "+&r"(z[6]),
              [z7] "=r"(z[7])
            : HALFSCALAR_HALVES(p02), HALFSCALAR_HALVES(p12), [p13_low] "r"(p13.low), [p23_low] "r"(p23.low) : "cc");
    const Wide p00 = multiply_wide(a[0], a[0]), p11 = multiply_wide(a[1], a[1]), p22 = multiply_wide(a[2], a[2]),
               p33 = multiply_wide(a[3], a[3]);
    z[0] = p00.low;
    __asm__(HALFSCALAR_OP(adds, z1, z1, p00_high) HALFSCALAR_OP(adcs, z2, z2, p11_low) HALFSCALAR_OP(adcs, z3, z3, p11_high)
            HALFSCALAR_OP(adcs, z4, z4, p22_low) HALFSCALAR_OP(adcs, z5, z5, p22_high)
            HALFSCALAR_OP(adcs, z6, z6, p33_low) HALFSCALAR_OP(adc, z7, z7, p33_high)
            : [z1] "+&r"(z[1]), [z2] "+&r"(z[2]), [z3] "+&r"(z[3]), [z4] "+&r"(z[4]), [z5] "+&r"(z[5]), [z6] "+&r"(z[6]),
              [z7] "+&r"(z[7])
            : [p00_high] "r"(p00.high), HALFSCALAR_HALVES(p11), HALFSCALAR_HALVES(p22), HALFSCALAR_HALVES(p33) : "cc");
  }

 private:
  /// Adds x (b[1] 2^64 + b[3] 2^192) to z + top 2^256, and returns the new top.
  HALFSCALAR_INLINE static u64 add_odd_products(u64* z, u64 top, u64 x, const u64* b) noexcept {
    const Wide p1 = multiply_wide(x, b[1]), p3 = multiply_wide(x, b[3]);
    u64 sum = 0;
    __asm__(HALFSCALAR_OP(adds, z1, z1, p1_low) HALFSCALAR_OP(adcs, z2, z2, p1_high)
            HALFSCALAR_OP(adcs, z3, z3, p3_low) "adc %[sum], %[p3_high], %x[top]"
            : [z1] "+&r"(z[1]), [z2] "+&r"(z[2]), [z3] "+&r"(z[3]), [sum] "=r"(sum)
            : HALFSCALAR_HALVES(p1), HALFSCALAR_HALVES(p3), [top] "rZ"(top) : "cc");
    return sum;
  }
};

#undef HALFSCALAR_WRAPPING
// clang-format on
// NOLINTEND(readability-non-const-parameter)

using NativeWords = ArmWords;

}  // namespace HALFSCALAR_DETAIL
#endif
