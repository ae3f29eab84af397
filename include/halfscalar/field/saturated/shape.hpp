// GF(P) in four full words, for primes just below a power of two, on CPUs with mulx.
//
// It takes little more than half the instructions of five 51-bit limbs. An element is any 256-bit number.
// Nothing can overflow, because every carry out of the top word comes back in as `wrap` = 2^256 mod P.
// This is assembly because compilers do not keep a carry chain in the flags.
#pragma once

#include <halfscalar/field/layout.hpp>

namespace HALFSCALAR_DETAIL {

template <auto P>
struct SaturatedShape;

template <auto P>
inline constexpr LimbBounds limb_bounds<SaturatedShape<P>> = {};

template <auto P>
inline constexpr bool can_saturate =
    P.limbs.size() == 4 && bit_length(P) >= 250 && fold_of<P> == Fold::sparse &&
    bit_length(remainder(power_of_two<5>(256), P)) <= 48;

#if HALFSCALAR_X86_64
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

HALFSCALAR_INLINE void add_words(u64* z, const u64* b, u64 wrap) noexcept { HALFSCALAR_WRAPPING(add, adc); }
HALFSCALAR_INLINE void subtract_words(u64* z, const u64* b, u64 wrap) noexcept { HALFSCALAR_WRAPPING(sub, sbb); }

/// z[0..4) = x * b, and returns the fifth word. The even products do not overlap, and nor do the odd ones.
HALFSCALAR_INLINE u64 set_word_product(u64* z, u64 x, const u64* b) noexcept {
  u64 top = 0, t = 0;
  __asm__(HALFSCALAR_MULX(b0, z0, z1) HALFSCALAR_MULX(b2, z2, z3)
          HALFSCALAR_MULX(b1, t, top) HALFSCALAR_OP(add, t, z1) HALFSCALAR_OP(adc, top, z2)
          HALFSCALAR_MULX(b3, t, top) HALFSCALAR_OP(adc, t, z3) HALFSCALAR_OP0(adc, top)
          : [z0] "=&r"(z[0]), [z1] "=&r"(z[1]), [z2] "=&r"(z[2]), [z3] "=&r"(z[3]), [top] "=&r"(top), [t] "=&r"(t)
          : "d"(x), HALFSCALAR_SOURCES(b) : "cc");
  return top;
}

/// z[0..4) += x * b, and returns the fifth word.
HALFSCALAR_INLINE u64 add_word_product(u64* z, u64 x, const u64* b) noexcept {
  u64 top = 0, t = 0, u = 0;
  __asm__(HALFSCALAR_MULX(b0, t, u) HALFSCALAR_OP(add, t, z0) HALFSCALAR_OP(adc, u, z1)
          HALFSCALAR_MULX(b2, t, u) HALFSCALAR_OP(adc, t, z2) HALFSCALAR_OP(adc, u, z3) HALFSCALAR_OP0(adc, top)
          HALFSCALAR_MULX(b1, t, u) HALFSCALAR_OP(add, t, z1) HALFSCALAR_OP(adc, u, z2)
          HALFSCALAR_MULX(b3, t, u) HALFSCALAR_OP(adc, t, z3) HALFSCALAR_OP(adc, u, top)
          : HALFSCALAR_WORDS(z), [top] "+&r"(top), [t] "=&r"(t), [u] "=&r"(u) : "d"(x), HALFSCALAR_SOURCES(b) : "cc");
  return top;
}

/// z += top * wrap, which is below 2^127. A carry is rare and leaves z small, so its wrap ends in word 1.
HALFSCALAR_INLINE void fold_top_word(u64* z, u64 top, u64 wrap) noexcept {
  u64 u = 0;
  __asm__(HALFSCALAR_MULX(top, top, u) HALFSCALAR_OP(add, top, z0) HALFSCALAR_OP(adc, u, z1)
          HALFSCALAR_OP0(adc, z2) HALFSCALAR_OP0(adc, z3) "jnc 1f\n\t"
          HALFSCALAR_OP(add, wrap, z0) HALFSCALAR_OP0(adc, z1) "1:"
          : HALFSCALAR_WORDS(z), [top] "+&r"(top), [u] "=&r"(u) : [wrap] "d"(wrap) : "cc");
}

/// z[0..8) = a^2: the products of distinct words, doubled, and then the squares.
HALFSCALAR_INLINE void square_words(u64* z, const u64* a) noexcept {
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

#undef HALFSCALAR_OP
#undef HALFSCALAR_OP0
#undef HALFSCALAR_MULX
#undef HALFSCALAR_SOURCE
#undef HALFSCALAR_WORDS
#undef HALFSCALAR_SOURCES
#undef HALFSCALAR_WRAPPING
// clang-format on
// NOLINTEND(readability-non-const-parameter)

/// What a Shape is to the other fields, with its arithmetic. Requires: can_saturate<P>, and a CPU with BMI2.
template <auto P>
struct SaturatedShape {
  using Int = FixedInt<4>;
  using Words = u64[4];
  static constexpr auto p = P;
  static constexpr Multiplier multiplier = Multiplier::saturated;
  static constexpr bool montgomery = false, lowers_quickly = false;
  static constexpr size_t n = 4;
  static constexpr int radix = 64;
  static constexpr u64 room = 0;
  static constexpr u64 wrap = remainder(power_of_two<5>(256), P).limbs[0];

  HALFSCALAR_INLINE static constexpr Limbs<u64, 4> represent(const Int& x) noexcept {
    return {{x.limbs[0], x.limbs[1], x.limbs[2], x.limbs[3]}};
  }

  HALFSCALAR_INLINE static void add(Words& out, const Words& a, const Words& b) noexcept {
    Words z = {a[0], a[1], a[2], a[3]};
    add_words(z, b, wrap);
    copy(out, z);
  }

  HALFSCALAR_INLINE static void subtract(Words& out, const Words& a, const Words& b) noexcept {
    Words z = {a[0], a[1], a[2], a[3]};
    subtract_words(z, b, wrap);
    copy(out, z);
  }

  HALFSCALAR_INLINE static void scale(Words& out, const Words& a, u64 factor) noexcept {
    Words z = {};
    fold_top_word(z, set_word_product(z, factor, a), wrap);
    copy(out, z);
  }

  template <bool Square>
  HALFSCALAR_INLINE static void multiply(Words& out, const Words& a, const Words& b) noexcept {
    u64 z[8] = {};
    if constexpr (Square) {
      square_words(z, a);
    } else {
      z[4] = set_word_product(z, a[0], b);
      z[5] = add_word_product(z + 1, a[1], b);
      z[6] = add_word_product(z + 2, a[2], b);
      z[7] = add_word_product(z + 3, a[3], b);
    }
    fold_top_word(z, add_word_product(z, wrap, z + 4), wrap);
    copy(out, z);
  }

  /// The integer in [0, P).
  HALFSCALAR_INLINE static Int reduce(const Words& x) noexcept {
    constexpr int spare = 256 - bit_length(P);
    Int r{{x[0], x[1], x[2], x[3] << spare >> spare}};
    add_to(r, Int{{(x[3] >> 1 >> (63 - spare)) * (wrap >> spare)}});  // Now below 2P.
    Int less = r;
    return subtract_from(less, P) ? r : less;
  }

  /// From the carried limbs of the shape T.
  template <class T>
  HALFSCALAR_INLINE static void from_limbs(Words& out, const u64 (&limbs)[T::n]) noexcept {
    // A limb may exceed its radix by a bit, so neighbours are added rather than merged.
    FixedInt<5> parts[2] = {};
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < T::n; ++i) {
      const size_t word = i * T::radix / 64, bit = i * T::radix % 64;
      parts[i % 2].limbs[word] |= limbs[i] << bit;
      if (bit + T::radix >= 64) parts[i % 2].limbs[word + 1] |= limbs[i] >> (64 - bit);
    }
    add_to(parts[0], parts[1]);
    Words z = {parts[0].limbs[0], parts[0].limbs[1], parts[0].limbs[2], parts[0].limbs[3]};
    if constexpr (T::n * T::radix >= 256) fold_top_word(z, parts[0].limbs[4], wrap);
    copy(out, z);
  }

 private:
  HALFSCALAR_INLINE static void copy(Words& out, const u64* z) noexcept {
    out[0] = z[0], out[1] = z[1], out[2] = z[2], out[3] = z[3];
  }
};
#endif

}  // namespace HALFSCALAR_DETAIL
