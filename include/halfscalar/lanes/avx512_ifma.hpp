// The back ends of AVX-512 IFMA: eight lanes in 512 bits, and four in 256. emulated.hpp is the plain
// statement of what each function does.
#pragma once

#include <halfscalar/lanes/evex_reals.hpp>

#if HALFSCALAR_HAS_AVX512_IFMA
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_IFMA_FEATURES)
namespace HALFSCALAR_DETAIL::ifma {

using namespace evex;  // NOLINT(google-build-using-namespace): these back ends share their vocabulary.

template <Register Word>
HALFSCALAR_INLINE Word add_low_product(Word sum, Word a, Word b) noexcept {
  __asm__("vpmadd52luq {%2, %1, %0|%0, %1, %2}" : "+v"(sum) : "v"(a), "v" HALFSCALAR_OR_MEMORY(b));
  return sum;
}

template <Register Word>
HALFSCALAR_INLINE Word add_high_product(Word sum, Word a, Word b) noexcept {
  __asm__("vpmadd52huq {%2, %1, %0|%0, %1, %2}" : "+v"(sum) : "v"(a), "v" HALFSCALAR_OR_MEMORY(b));
  return sum;
}

/// The multiplier reads only the low 52 bits of a factor, so nothing need be cleared.
template <Register Word>
HALFSCALAR_INLINE Word low_factor(Word x) noexcept {
  return x;
}

template <Register Word>
HALFSCALAR_INLINE Word add_small_product(Word sum, Word x, u64 factor) noexcept {
  return add_low_product(sum, x, Word{} + factor);
}

template <Register Word>
HALFSCALAR_INLINE Word add_product_with_carry(Word sum, Word x, u64 factor, Word& carry) noexcept {
  const Word whole = (sum + times(x, factor)) + carry;
  carry = whole >> 52;
  return low_factor(whole);
}

}  // namespace HALFSCALAR_DETAIL::ifma

namespace HALFSCALAR_DETAIL::ifma256 {

using namespace ifma;  // NOLINT(google-build-using-namespace)
using Vector = x86::Words4;

x86::Words4 hash_lanes_of(u64);
x86::HalfWords4 hash_lanes_of(u32);

}  // namespace HALFSCALAR_DETAIL::ifma256

namespace HALFSCALAR_DETAIL::avx512_ifma {

using namespace ifma;  // NOLINT(google-build-using-namespace)
using Vector = Words8;

/// Eight hash words, which wrap.
Words8 hash_lanes_of(u64);
HalfWords8 hash_lanes_of(u32);

}  // namespace HALFSCALAR_DETAIL::avx512_ifma
HALFSCALAR_END_FEATURES
#endif
