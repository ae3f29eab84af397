// Eight lanes in an AVX-512 register.
//
// GNU vectors and a little assembly stand in for <immintrin.h>, which takes longer to parse than the
// whole library. emulated.hpp is the plain statement of what each function does.
#pragma once

#include <halfscalar/lanes/portable.hpp>

#if HALFSCALAR_HAS_AVX512
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_IFMA_FEATURES)
namespace HALFSCALAR_DETAIL::avx512 {

using Vector = u64 __attribute__((vector_size(64)));
using SignedVector = i64 __attribute__((vector_size(64)));
using HalfVector = u64 __attribute__((vector_size(32)));
using Vector32 = u32 __attribute__((vector_size(32)));

/// Eight hash words, which wrap.
Vector hash_lanes_of(u64);
Vector32 hash_lanes_of(u32);

using detail::add_small_product, detail::negative_lanes, detail::select, detail::shift_signed;
using detail::subtract_where, detail::times, detail::zero_lanes;

// Given the choice, clang always takes the operand from memory.
#if defined(__clang__)
#define HALFSCALAR_VECTOR_OR_MEMORY "v"
#else
#define HALFSCALAR_VECTOR_OR_MEMORY "vm"
#endif

HALFSCALAR_INLINE Vector add_low_product(Vector sum, Vector a, Vector b) noexcept {
  __asm__("vpmadd52luq {%2, %1, %0|%0, %1, %2}" : "+v"(sum) : "v"(a), HALFSCALAR_VECTOR_OR_MEMORY(b));
  return sum;
}

HALFSCALAR_INLINE Vector add_high_product(Vector sum, Vector a, Vector b) noexcept {
  __asm__("vpmadd52huq {%2, %1, %0|%0, %1, %2}" : "+v"(sum) : "v"(a), HALFSCALAR_VECTOR_OR_MEMORY(b));
  return sum;
}

template <class Word>
HALFSCALAR_INLINE Word bracketed(Word x) noexcept {
  __asm__("" : "+v"(x));
  return x;
}

/// The multiplier reads only the low 52 bits of a factor, so nothing need be cleared.
HALFSCALAR_INLINE Vector low_factor(Vector x) noexcept { return x; }

HALFSCALAR_INLINE Vector add_small_product(Vector sum, Vector x, u64 factor) noexcept {
  return add_low_product(sum, x, Vector{} + factor);
}

/// One instruction, where compilers would choose several shifts and additions.
HALFSCALAR_INLINE Vector times(Vector x, u64 factor) noexcept {
  if (is_power_of_two(factor)) return x << trailing_zeros(factor);
  __asm__("vpmullq {%2, %1, %0|%0, %1, %2}"
          : "=v"(x)
          : "v"(x), HALFSCALAR_VECTOR_OR_MEMORY(Vector{} + factor));
  return x;
}

HALFSCALAR_INLINE Vector add_product_with_carry(Vector sum, Vector x, u64 factor, Vector& carry) noexcept {
  const Vector whole = (sum + times(x, factor)) + carry;
  carry = whole >> 52;
  return low_factor(whole);
}

HALFSCALAR_INLINE Vector shift_signed(Vector x, int bits) noexcept {
  return reinterpret_cast<Vector>(reinterpret_cast<SignedVector>(x) >> bits);
}

HALFSCALAR_INLINE Vector select(Mask mask, Vector if_set, Vector if_clear) noexcept {
  Vector r;
  __asm__("vpblendmq {%2, %1, %0%{%3%}|%0%{%3%}, %1, %2}"
          : "=v"(r)
          : "v"(if_clear), HALFSCALAR_VECTOR_OR_MEMORY(if_set), "Yk"(static_cast<u8>(mask)));
  return r;
}

HALFSCALAR_INLINE Vector subtract_where(Mask mask, Vector from, Vector x) noexcept {
  __asm__("vpsubq {%0, %1, %0%{%2%}|%0%{%2%}, %1, %0}" : "+v"(x) : "v"(from), "Yk"(static_cast<u8>(mask)));
  return x;
}

HALFSCALAR_INLINE Mask zero_lanes(Vector x) noexcept {
  u8 mask = 0;
  __asm__("vptestnmq {%1, %1, %0|%0, %1, %1}" : "=k"(mask) : "v"(x));
  return mask;
}

HALFSCALAR_INLINE Mask negative_lanes(Vector x) noexcept {
  u8 mask = 0;
  __asm__("vpmovq2m {%1, %0|%0, %1}" : "=k"(mask) : "v"(x));
  return mask;
}

template <int... Lanes>
HALFSCALAR_INLINE Vector shuffle(Vector a, Vector b) noexcept {
  return __builtin_shufflevector(a, b, Lanes...);
}

template <Mask Kept>
HALFSCALAR_INLINE Vector keep_lanes(Vector x) noexcept {
  constexpr Vector lane_bit = {1, 2, 4, 8, 16, 32, 64, 128};
  return x & reinterpret_cast<Vector>((lane_bit & Kept) != 0);
}

HALFSCALAR_INLINE void load_halves(Vector& x, const u64* low, const u64* high) noexcept {
  HalfVector a, b;
  __builtin_memcpy(&a, low, sizeof a);
  __builtin_memcpy(&b, high, sizeof b);
  __asm__("vinserti64x4 {$1, %2, %g1, %0|%0, %g1, %2, 1}" : "=v"(x) : "v"(a), HALFSCALAR_VECTOR_OR_MEMORY(b));
}

HALFSCALAR_INLINE void store_halves(u64* low, u64* high, Vector x) noexcept {
  const HalfVector a = __builtin_shufflevector(x, x, 0, 1, 2, 3),
                   b = __builtin_shufflevector(x, x, 4, 5, 6, 7);
  __builtin_memcpy(low, &a, sizeof a);
  __builtin_memcpy(high, &b, sizeof b);
}

}  // namespace HALFSCALAR_DETAIL::avx512
HALFSCALAR_END_FEATURES
#endif
