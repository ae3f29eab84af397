// The word routines of plain_words.hpp for x86-64 with BMI2. They are assembly because compilers do not keep
// a carry chain in the flags.
#pragma once

#include <halfscalar/core/config.hpp>

#if HALFSCALAR_X86_64
namespace HALFSCALAR_DETAIL {

// NOLINTBEGIN(readability-non-const-parameter): the assembly writes through them.
// clang-format off
#define HALFSCALAR_OP(op, from, to) #op " {%[" #from "], %[" #to "]|%[" #to "], %[" #from "]}\n\t"
#define HALFSCALAR_OP0(op, to) #op " {$0, %[" #to "]|%[" #to "], 0}\n\t"
#define HALFSCALAR_MULX(from, low, high) "mulx {%[" #from "], %[" #low "], %[" #high "]|%[" #high "], %[" #low "], %[" #from "]}\n\t"
#if defined(__clang__)
#define HALFSCALAR_SOURCE "r"
#else
#define HALFSCALAR_SOURCE "rm"
#endif
#define HALFSCALAR_WORDS(x) [x##0] "+&r"((x)[0]), [x##1] "+&r"((x)[1]), [x##2] "+&r"((x)[2]), [x##3] "+&r"((x)[3])
#define HALFSCALAR_SOURCES(x) \
  [x##0] HALFSCALAR_SOURCE((x)[0]), [x##1] HALFSCALAR_SOURCE((x)[1]), [x##2] HALFSCALAR_SOURCE((x)[2]), [x##3] HALFSCALAR_SOURCE((x)[3])

// z = z +- b. A carry comes back in as wrap. That rarely carries again, and a third carry is the last.
#define HALFSCALAR_WRAPPING(first, next)                                                                          \
  u64 t = 0;                                                                                                      \
  __asm__(HALFSCALAR_OP(first, b0, z0) HALFSCALAR_OP(next, b1, z1) HALFSCALAR_OP(next, b2, z2) HALFSCALAR_OP(next, b3, z3) \
          HALFSCALAR_OP(cmovc, wrap, t) HALFSCALAR_OP(first, t, z0) "jnc 1f\n\t"                                  \
          HALFSCALAR_OP0(next, z1) HALFSCALAR_OP0(next, z2) HALFSCALAR_OP0(next, z3) "jnc 1f\n\t"                 \
          HALFSCALAR_OP(first, t, z0) "1:"                                                                        \
          : HALFSCALAR_WORDS(z), [t] "+&r"(t) : HALFSCALAR_SOURCES(b), [wrap] "r"(wrap) : "cc")

struct X86Words {
  HALFSCALAR_INLINE static void add_words(u64* z, const u64* b, u64 wrap) noexcept { HALFSCALAR_WRAPPING(add, adc); }
  HALFSCALAR_INLINE static void subtract_words(u64* z, const u64* b, u64 wrap) noexcept { HALFSCALAR_WRAPPING(sub, sbb); }

  /// The even products do not overlap, and nor do the odd ones.
  HALFSCALAR_INLINE static u64 set_word_product(u64* z, u64 x, const u64* b) noexcept {
    u64 top = 0, t = 0;
    __asm__(HALFSCALAR_MULX(b0, z0, z1) HALFSCALAR_MULX(b2, z2, z3)
            HALFSCALAR_MULX(b1, t, top) HALFSCALAR_OP(add, t, z1) HALFSCALAR_OP(adc, top, z2)
            HALFSCALAR_MULX(b3, t, top) HALFSCALAR_OP(adc, t, z3) HALFSCALAR_OP0(adc, top)
            : [z0] "=&r"(z[0]), [z1] "=&r"(z[1]), [z2] "=&r"(z[2]), [z3] "=&r"(z[3]), [top] "=&r"(top), [t] "=&r"(t)
            : "d"(x), HALFSCALAR_SOURCES(b) : "cc");
    return top;
  }

  HALFSCALAR_INLINE static u64 add_word_product(u64* z, u64 x, const u64* b) noexcept {
    u64 top = 0, t = 0, u = 0;
    __asm__(HALFSCALAR_MULX(b0, t, u) HALFSCALAR_OP(add, t, z0) HALFSCALAR_OP(adc, u, z1)
            HALFSCALAR_MULX(b2, t, u) HALFSCALAR_OP(adc, t, z2) HALFSCALAR_OP(adc, u, z3) HALFSCALAR_OP0(adc, top)
            HALFSCALAR_MULX(b1, t, u) HALFSCALAR_OP(add, t, z1) HALFSCALAR_OP(adc, u, z2)
            HALFSCALAR_MULX(b3, t, u) HALFSCALAR_OP(adc, t, z3) HALFSCALAR_OP(adc, u, top)
            : HALFSCALAR_WORDS(z), [top] "+&r"(top), [t] "=&r"(t), [u] "=&r"(u) : "d"(x), HALFSCALAR_SOURCES(b) : "cc");
    return top;
  }

  /// A carry is rare and leaves z small, so its wrap ends in word 1.
  HALFSCALAR_INLINE static void fold_top_word(u64* z, u64 top, u64 wrap) noexcept {
    u64 u = 0;
    __asm__(HALFSCALAR_MULX(top, top, u) HALFSCALAR_OP(add, top, z0) HALFSCALAR_OP(adc, u, z1)
            HALFSCALAR_OP0(adc, z2) HALFSCALAR_OP0(adc, z3) "jnc 1f\n\t"
            HALFSCALAR_OP(add, wrap, z0) HALFSCALAR_OP0(adc, z1) "1:"
            : HALFSCALAR_WORDS(z), [top] "+&r"(top), [u] "=&r"(u) : [wrap] "d"(wrap) : "cc");
  }

  /// The products of distinct words, doubled, and then the squares.
  HALFSCALAR_INLINE static void square_words(u64* z, const u64* a) noexcept {
    u64 t = 0, u = 0, x = a[0];
    __asm__(HALFSCALAR_MULX(a1, z1, z2) HALFSCALAR_MULX(a3, z3, z4)
            HALFSCALAR_MULX(a2, t, z5) HALFSCALAR_OP(add, t, z2) HALFSCALAR_OP(adc, z5, z3)
            HALFSCALAR_OP(mov, a3, x) HALFSCALAR_MULX(a1, t, z5) HALFSCALAR_OP(adc, t, z4)
            HALFSCALAR_MULX(a2, t, z6) HALFSCALAR_OP(adc, t, z5) HALFSCALAR_OP0(adc, z6)
            HALFSCALAR_OP(mov, a1, x) HALFSCALAR_MULX(a2, t, x) HALFSCALAR_OP(add, t, z3) HALFSCALAR_OP(adc, x, z4)
            HALFSCALAR_OP0(adc, z5) HALFSCALAR_OP0(adc, z6)
            : [z1] "=&r"(z[1]), [z2] "=&r"(z[2]), [z3] "=&r"(z[3]), [z4] "=&r"(z[4]), [z5] "=&r"(z[5]), [z6] "=&r"(z[6]),
              [t] "=&r"(t), [x] "+&d"(x)
            : [a1] HALFSCALAR_SOURCE(a[1]), [a2] HALFSCALAR_SOURCE(a[2]), [a3] HALFSCALAR_SOURCE(a[3]) : "cc");
    z[7] = 0, z[0] = a[0];
    __asm__(HALFSCALAR_OP(add, z1, z1) HALFSCALAR_OP(adc, z2, z2) HALFSCALAR_OP(adc, z3, z3) HALFSCALAR_OP(adc, z4, z4)
            HALFSCALAR_OP(adc, z5, z5) HALFSCALAR_OP(adc, z6, z6) HALFSCALAR_OP0(adc, z7)
            HALFSCALAR_OP(mov, z0, x) HALFSCALAR_MULX(x, z0, x) HALFSCALAR_OP(add, x, z1)
            HALFSCALAR_OP(mov, a1, x) HALFSCALAR_MULX(x, u, x) HALFSCALAR_OP(adc, u, z2) HALFSCALAR_OP(adc, x, z3)
            HALFSCALAR_OP(mov, a2, x) HALFSCALAR_MULX(x, u, x) HALFSCALAR_OP(adc, u, z4) HALFSCALAR_OP(adc, x, z5)
            HALFSCALAR_OP(mov, a3, x) HALFSCALAR_MULX(x, u, x) HALFSCALAR_OP(adc, u, z6) HALFSCALAR_OP(adc, x, z7)
            : HALFSCALAR_WORDS(z), [z4] "+&r"(z[4]), [z5] "+&r"(z[5]), [z6] "+&r"(z[6]), [z7] "+&r"(z[7]), [u] "=&r"(u), [x] "=&d"(x)
            : [a1] HALFSCALAR_SOURCE(a[1]), [a2] HALFSCALAR_SOURCE(a[2]), [a3] HALFSCALAR_SOURCE(a[3]) : "cc");
  }
};

#undef HALFSCALAR_WRAPPING
// clang-format on
// NOLINTEND(readability-non-const-parameter)

using NativeWords = X86Words;

}  // namespace HALFSCALAR_DETAIL
#endif
