// The back end of AVX2: four lanes, with two fused multiply-adds of doubles in place of each pair of IFMA
// instructions (Emmart, Zheng and Weems, "Faster Modular Exponentiation Using Double Precision Floating Point
// Arithmetic on the GPU", 2018). emulated.hpp is the plain statement of what each function does.
//
// Products are right only in the target's Scope, which rounds toward zero. Whatever rounds is volatile
// assembly, so no compiler option folds it, regroups it or moves it out of that scope.
#pragma once

#include <halfscalar/lanes/x86_vectors.hpp>

#if HALFSCALAR_HAS_AVX2
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_AVX2_FEATURES)
namespace HALFSCALAR_DETAIL::avx2 {

using Vector = x86::Words4;
using Reals = double __attribute__((vector_size(32)));

x86::Words4 hash_lanes_of(u64);
x86::HalfWords4 hash_lanes_of(u32);

using detail::add_small_product, detail::negative_lanes, detail::select, detail::shift_signed;
using detail::subtract_where, detail::times, detail::zero_lanes, x86::load_halves, x86::store_halves;

/// AVX2 has no mask registers: a lane that is set has every bit set. It converts to and from a Mask.
class VectorMask {
 public:
  VectorMask() = default;
  HALFSCALAR_INLINE explicit VectorMask(Vector lanes) noexcept : lanes_(lanes) {}
  HALFSCALAR_INLINE VectorMask(Mask mask) noexcept
      : lanes_(reinterpret_cast<Vector>(((Vector{} + mask) & Vector{1, 2, 4, 8}) == Vector{1, 2, 4, 8})) {}

  HALFSCALAR_INLINE operator Mask() const noexcept {
    return static_cast<Mask>(__builtin_ia32_movmskpd256(reinterpret_cast<Reals>(lanes_)));
  }
  HALFSCALAR_INLINE Vector lanes() const noexcept { return lanes_; }

 private:
  Vector lanes_;
};

template <class Word>
  requires(sizeof(Word) >= 16)
HALFSCALAR_INLINE Word bracketed(Word x) noexcept {
  __asm__("" : "+x"(x));
  return x;
}

/// Given a constant, g++ 12 would spend two vector operations to make it in a register.
HALFSCALAR_INLINE void broadcast_from_memory(Vector& x, const u64& word) noexcept {
  __asm__("vpbroadcastq {%1, %0|%0, %1}" : "=x"(x) : "m"(word));
}

/// x as a double, which is exact. Requires: x < 2^52.
HALFSCALAR_INLINE Reals multiplicand(Vector x) noexcept {
  return reinterpret_cast<Reals>(x | low_half_bias) - 0x1p52;
}

/// The two halves of a product, each plus its bias.
struct BiasedHalves {
  Vector low, high;
};

HALFSCALAR_INLINE BiasedHalves biased_halves(Reals a, Reals b) noexcept {
  Reals low, high = Reals{} + 0x1p104;
  __asm__ volatile(HALFSCALAR_BIASED_HALVES
                   : "=&x"(low), "+&x"(high)
                   : "x"(a), "x" HALFSCALAR_OR_MEMORY(b), "x"(Reals{} + (0x1p104 + 0x1p52)));
  return {reinterpret_cast<Vector>(low), reinterpret_cast<Vector>(high)};
}

HALFSCALAR_INLINE Vector add_low_product(Vector sum, Vector a, Vector b) noexcept {
  return sum + (biased_halves(multiplicand(a), multiplicand(b)).low - low_half_bias);
}

HALFSCALAR_INLINE Vector low_factor(Vector x) noexcept { return x & low_mask(52); }

/// The product of the low 32 bits of each.
HALFSCALAR_INLINE Vector product32(Vector x, u64 factor) noexcept {
  __asm__("vpmuludq {%2, %1, %0|%0, %1, %2}" : "=x"(x) : "x"(x), "x" HALFSCALAR_OR_MEMORY(Vector{} + factor));
  return x;
}

HALFSCALAR_INLINE Vector times(Vector x, u64 factor) noexcept {
  if (is_power_of_two(factor)) return x << trailing_zeros(factor);
  if (factor < 64) return x86::sum_of_shifts(x, factor);
  const Vector cross = factor >> 32 == 0 ? Vector{} : product32(x, factor >> 32);
  return product32(x, factor) + ((product32(x >> 32, factor) + cross) << 32);
}

HALFSCALAR_INLINE Vector add_small_product(Vector sum, Vector x, u64 factor) noexcept {
  if (is_power_of_two(factor)) return sum + times(x, factor);
  const u64 upper = factor >> 32;
  sum += product32(x, factor);
  if (is_power_of_two(upper)) return sum + times(x, upper << 32);
  return upper == 0 ? sum : sum + (product32(x, upper) << 32);
}

/// There is no such instruction, so the sign is shifted as an offset of 2^63.
HALFSCALAR_INLINE Vector shift_signed(Vector x, int bits) noexcept {
  constexpr u64 sign = u64{1} << 63;
  return ((x ^ sign) >> bits) - (sign >> bits);
}

HALFSCALAR_INLINE Vector shift_or_clear(Vector x, Vector bits) noexcept {
  __asm__("vpsllvq {%2, %1, %0|%0, %1, %2}" : "=x"(x) : "x"(x), "x" HALFSCALAR_OR_MEMORY(bits));
  return x;
}

HALFSCALAR_INLINE Vector select(VectorMask mask, Vector if_set, Vector if_clear) noexcept {
  Vector r;
  __asm__("vblendvpd {%3, %2, %1, %0|%0, %1, %2, %3}"
          : "=x"(r)
          : "x"(if_clear), "x" HALFSCALAR_OR_MEMORY(if_set), "x"(mask.lanes()));
  return r;
}

HALFSCALAR_INLINE Vector subtract_where(VectorMask mask, Vector from, Vector x) noexcept {
  return (x ^ mask.lanes()) + ((from + 1) & mask.lanes());
}

HALFSCALAR_INLINE VectorMask zero_lanes(Vector x) noexcept {
  return VectorMask(reinterpret_cast<Vector>(x == 0));
}

HALFSCALAR_INLINE VectorMask negative_lanes(Vector x) noexcept {
  using SignedVector = decltype(x == 0);
  return VectorMask(reinterpret_cast<Vector>(reinterpret_cast<SignedVector>(x) < 0));
}

template <int... Picks>
HALFSCALAR_INLINE Vector shuffle(Vector a, Vector b) noexcept {
  return HALFSCALAR_SHUFFLE(decltype(a), a, b, Picks...);
}

template <Mask Lanes>
HALFSCALAR_INLINE Vector select(Vector if_set, Vector if_clear) noexcept {
  return shuffle<(Lanes & 1) * 4, 1 + (Lanes & 2) * 2, 2 + (Lanes & 4), 3 + (Lanes & 8) / 2>(if_clear,
                                                                                             if_set);
}

template <Mask Lanes>
HALFSCALAR_INLINE Vector subtract_where(Vector from, Vector x) noexcept {
  return select<Lanes>(from - x, x);
}

}  // namespace HALFSCALAR_DETAIL::avx2
HALFSCALAR_END_FEATURES
#endif
