// What the x86 back ends have in common. emulated.hpp states what each function does.
#pragma once

#include <halfscalar/lanes/portable.hpp>

// Ends an operand's constraint. Given the choice, clang always takes the operand from memory.
#if defined(__clang__)
#define HALFSCALAR_OR_MEMORY ""
#else
#define HALFSCALAR_OR_MEMORY "m"
#endif

#if HALFSCALAR_X86_VECTORS
// The listed lanes of a and then b, as a Result. g++ 11 can shuffle only to the same width.
#if defined(__clang__) || __GNUC__ >= 12
#define HALFSCALAR_SHUFFLE(Result, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define HALFSCALAR_SHUFFLE(Result, a, b, ...)                                 \
  __extension__({                                                             \
    const auto all_lanes = __builtin_shuffle(a, b, decltype(a){__VA_ARGS__}); \
    Result low_lanes;                                                         \
    __builtin_memcpy(&low_lanes, &all_lanes, sizeof low_lanes);               \
    low_lanes;                                                                \
  })
#endif

// A fused multiplier's product. Its operands are the low half, the high half, which starts as 2^104, then a,
// b and 2^104 + 2^52.
// Toward zero, ab + 2^104 is 2^104 + 2^52 floor(ab / 2^52), so its fraction is the high half. Taking that
// off ab + 2^104 + 2^52 leaves exactly 2^52 + (ab mod 2^52), whose fraction is the low half.
#define HALFSCALAR_BIASED_HALVES            \
  "vfmadd231pd {%3, %2, %1|%1, %2, %3}\n\t" \
  "vsubpd {%1, %4, %0|%0, %4, %1}\n\t"      \
  "vfmadd231pd {%3, %2, %0|%0, %2, %3}"

HALFSCALAR_BEGIN_FEATURES("avx2")
namespace HALFSCALAR_DETAIL::x86 {

using Words2 = u64 __attribute__((vector_size(16)));
using Words4 = u64 __attribute__((vector_size(32)));
using HalfWords4 = u32 __attribute__((vector_size(16)));

HALFSCALAR_INLINE void load_halves(Words4& x, const u64* low, const u64* high) noexcept {
  Words2 a, b;
  __builtin_memcpy(&a, low, sizeof a);
  __builtin_memcpy(&b, high, sizeof b);
  __asm__("vinserti128 {$1, %2, %t1, %0|%0, %t1, %2, 1}" : "=x"(x) : "x"(a), "x" HALFSCALAR_OR_MEMORY(b));
}

HALFSCALAR_INLINE void store_halves(u64* low, u64* high, Words4 x) noexcept {
  const Words2 a = HALFSCALAR_SHUFFLE(Words2, x, x, 0, 1);
  Words2 b;  // As a shuffle, g++ would make this with a slower instruction.
  __asm__("vextracti128 {$1, %1, %0|%0, %1, 1}" : "=x"(b) : "x"(x));
  __builtin_memcpy(low, &a, sizeof a);
  __builtin_memcpy(high, &b, sizeof b);
}

/// x * factor, for a constant factor below 64. The brackets keep compilers from making a product of it again.
HALFSCALAR_INLINE Words4 sum_of_shifts(Words4 x, u64 factor) noexcept {
  Words4 sum = {};
  HALFSCALAR_UNROLL
  for (int bit = 0; bit < 6; ++bit) {
    if ((factor >> bit & 1) == 0) continue;
    Words4 term = bit == 1 ? x + x : x << bit;
    if (bit > 0) __asm__("" : "+x"(term));
    sum += term;
  }
  return sum;
}

}  // namespace HALFSCALAR_DETAIL::x86
HALFSCALAR_END_FEATURES
#endif
