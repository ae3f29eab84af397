// What the back ends of AVX-512 have in common, which is all but the multiplier.
//
// GNU vectors and a little assembly stand in for <immintrin.h>, which takes longer to parse than the
// whole library. emulated.hpp is the plain statement of what each function does.
#pragma once

#include <halfscalar/lanes/x86_vectors.hpp>

#if HALFSCALAR_HAS_AVX512
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_AVX512_FEATURES)
namespace HALFSCALAR_DETAIL::evex {

using Words8 = u64 __attribute__((vector_size(64)));
using HalfWords8 = u32 __attribute__((vector_size(32)));

/// A mask is a Mask, in a mask register.
template <class Word>
concept Register = sizeof(Word) == 32 || sizeof(Word) == 64;

template <class Word>
  requires(sizeof(Word) >= 16)
HALFSCALAR_INLINE Word bracketed(Word x) noexcept {
  __asm__("" : "+v"(x));
  return x;
}

/// In 512 bits it is one instruction, where compilers would choose several shifts and additions. That
/// instruction is slow to finish, so the narrow back end takes their choice.
template <Register Word>
HALFSCALAR_INLINE Word times(Word x, u64 factor) noexcept {
  if (is_power_of_two(factor)) return x << trailing_zeros(factor);
  if constexpr (sizeof(Word) == 32) {
    if (factor < 64) return x86::sum_of_shifts(x, factor);
  }
  __asm__("vpmullq {%2, %1, %0|%0, %1, %2}" : "=v"(x) : "v"(x), "v" HALFSCALAR_OR_MEMORY(Word{} + factor));
  return x;
}

template <Register Word>
HALFSCALAR_INLINE Word shift_signed(Word x, int bits) noexcept {
  using SignedWord = decltype(x < x);
  return reinterpret_cast<Word>(reinterpret_cast<SignedWord>(x) >> bits);
}

template <Register Word>
HALFSCALAR_INLINE Word shift_or_clear(Word x, Word bits) noexcept {
  __asm__("vpsllvq {%2, %1, %0|%0, %1, %2}" : "=v"(x) : "v"(x), "v" HALFSCALAR_OR_MEMORY(bits));
  return x;
}

template <Register Word>
HALFSCALAR_INLINE Word select(Mask mask, Word if_set, Word if_clear) noexcept {
  Word r;
  __asm__("vpblendmq {%2, %1, %0%{%3%}|%0%{%3%}, %1, %2}"
          : "=v"(r)
          : "v"(if_clear), "v" HALFSCALAR_OR_MEMORY(if_set), "Yk"(static_cast<u8>(mask)));
  return r;
}

template <Register Word>
HALFSCALAR_INLINE Word subtract_where(Mask mask, Word from, Word x) noexcept {
  __asm__("vpsubq {%0, %1, %0%{%2%}|%0%{%2%}, %1, %0}" : "+v"(x) : "v"(from), "Yk"(static_cast<u8>(mask)));
  return x;
}

template <Mask Lanes, Register Word>
HALFSCALAR_INLINE Word select(Word if_set, Word if_clear) noexcept {
  return select(Lanes, if_set, if_clear);
}

template <Mask Lanes, Register Word>
HALFSCALAR_INLINE Word subtract_where(Word from, Word x) noexcept {
  return subtract_where(Lanes, from, x);
}

template <Register Word>
HALFSCALAR_INLINE Mask zero_lanes(Word x) noexcept {
  u8 mask = 0;
  __asm__("vptestnmq {%1, %1, %0|%0, %1, %1}" : "=k"(mask) : "v"(x));
  return mask;
}

template <Register Word>
HALFSCALAR_INLINE Mask negative_lanes(Word x) noexcept {
  u8 mask = 0;
  __asm__("vpmovq2m {%1, %0|%0, %1}" : "=k"(mask) : "v"(x));
  return mask;
}

template <int... Picks, Register Word>
HALFSCALAR_INLINE Word shuffle(Word a, Word b) noexcept {
  return HALFSCALAR_SHUFFLE(decltype(a), a, b, Picks...);
}

using x86::load_halves, x86::store_halves;

HALFSCALAR_INLINE void load_halves(Words8& x, const u64* low, const u64* high) noexcept {
  x86::Words4 a, b;
  __builtin_memcpy(&a, low, sizeof a);
  __builtin_memcpy(&b, high, sizeof b);
  // "x" keeps `a` in the first 16 registers: for the others, clang 19 makes no zmm register of %g.
  __asm__("vinserti64x4 {$1, %2, %g1, %0|%0, %g1, %2, 1}" : "=v"(x) : "x"(a), "v" HALFSCALAR_OR_MEMORY(b));
}

HALFSCALAR_INLINE void store_halves(u64* low, u64* high, Words8 x) noexcept {
  const x86::Words4 a = HALFSCALAR_SHUFFLE(x86::Words4, x, x, 0, 1, 2, 3),
                    b = HALFSCALAR_SHUFFLE(x86::Words4, x, x, 4, 5, 6, 7);
  __builtin_memcpy(low, &a, sizeof a);
  __builtin_memcpy(high, &b, sizeof b);
}

}  // namespace HALFSCALAR_DETAIL::evex
HALFSCALAR_END_FEATURES
#endif
