// The back end of AVX-512 without IFMA: the fused multiplier of avx2.hpp, in eight lanes. As there, products
// are right only in the target's Scope, and whatever rounds is volatile assembly.
#pragma once

#include <halfscalar/lanes/evex_reals.hpp>

#if HALFSCALAR_HAS_AVX512_FMA
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_AVX512_FMA_FEATURES)
namespace HALFSCALAR_DETAIL::avx512_fma {

using namespace evex;  // NOLINT(google-build-using-namespace): its vocabulary is that of AVX-512.
using Vector = Words8;

Words8 hash_lanes_of(u64);
HalfWords8 hash_lanes_of(u32);

using detail::add_small_product;

HALFSCALAR_INLINE void broadcast_from_memory(Vector& x, const u64& word) noexcept {
  __asm__("vpbroadcastq {%1, %0|%0, %1}" : "=v"(x) : "m"(word));
}

/// x as a double, which is exact. Requires: x < 2^52.
HALFSCALAR_INLINE Reals multiplicand(Vector x) noexcept { return to_reals(x); }

struct BiasedHalves {
  Vector low, high;
};

HALFSCALAR_INLINE BiasedHalves biased_halves(Reals a, Reals b) noexcept {
  Reals low, high = Reals{} + 0x1p104;
  __asm__ volatile(HALFSCALAR_BIASED_HALVES
                   : "=&v"(low), "+&v"(high)
                   : "v"(a), "v" HALFSCALAR_OR_MEMORY(b), "v"(Reals{} + (0x1p104 + 0x1p52)));
  return {reinterpret_cast<Vector>(low), reinterpret_cast<Vector>(high)};
}

HALFSCALAR_INLINE Vector add_low_product(Vector sum, Vector a, Vector b) noexcept {
  return sum + (biased_halves(multiplicand(a), multiplicand(b)).low - low_half_bias);
}

HALFSCALAR_INLINE Vector low_factor(Vector x) noexcept { return x & low_mask(52); }

HALFSCALAR_INLINE Vector add_small_product(Vector sum, Vector x, u64 factor) noexcept {
  if (is_power_of_two(factor) || factor >> 32 != 0) return sum + times(x, factor);
  __asm__("vpmuludq {%2, %1, %0|%0, %1, %2}" : "=v"(x) : "v"(x), "v" HALFSCALAR_OR_MEMORY(Vector{} + factor));
  return sum + x;
}

}  // namespace HALFSCALAR_DETAIL::avx512_fma
HALFSCALAR_END_FEATURES
#endif
