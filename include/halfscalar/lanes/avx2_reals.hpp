// Four doubles in an AVX2 register, for estimates. They are used only in the target's Scope, which masks
// every exception. emulated_reals.hpp states what each function does.
#pragma once

#include <halfscalar/lanes/avx2.hpp>

#if HALFSCALAR_HAS_AVX2
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_AVX2_FEATURES)
namespace HALFSCALAR_DETAIL::avx2 {

Reals reals_of(Vector);

HALFSCALAR_INLINE void fill_lanes(Reals& lanes, double x) noexcept { lanes = Reals{x, x, x, x}; }

HALFSCALAR_INLINE Vector signed_product32(Vector a, Vector b) noexcept {
  Vector r;
  __asm__("vpmuldq {%2, %1, %0|%0, %1, %2}" : "=x"(r) : "x"(a), "x"(b));
  return r;
}

/// Near 1.5 * 2^52, whose bits these are, a double's last place is 1.
inline constexpr u64 integer_offset = u64{0x4338} << 48;

HALFSCALAR_INLINE Reals to_reals(Vector x) noexcept {
  return bracketed(reinterpret_cast<Reals>(x + integer_offset) - 0x1.8p52);
}

HALFSCALAR_INLINE Vector to_integers(Reals x) noexcept {
  return reinterpret_cast<Vector>(bracketed(x) + 0x1.8p52) - integer_offset;
}

HALFSCALAR_INLINE Reals add_product(Reals sum, Reals a, Reals b) noexcept {
  __asm__ volatile("vfmadd231pd {%2, %1, %0|%0, %1, %2}" : "+x"(sum) : "x"(a), "x"(b));
  return sum;
}

HALFSCALAR_INLINE Reals subtract_product(Reals from, Reals a, Reals b) noexcept {
  __asm__ volatile("vfnmadd231pd {%2, %1, %0|%0, %1, %2}" : "+x"(from) : "x"(a), "x"(b));
  return from;
}

/// The rounding to an integer names its own mode, which is to nearest.
HALFSCALAR_INLINE Reals rough_quotient(VectorMask mask, Reals a, Reals b) noexcept {
  Vector q;
  __asm__ volatile("vdivpd {%2, %1, %0|%0, %1, %2}\n\tvroundpd {$8, %0, %0|%0, %0, 8}"
                   : "=x"(q)
                   : "x"(a), "x"(b));
  return reinterpret_cast<Reals>(q & mask.lanes());
}

/// Doubles without their sign bits are in the order of their bit patterns.
HALFSCALAR_INLINE Vector size_bits(Reals x) noexcept { return reinterpret_cast<Vector>(x) & low_mask(63); }

HALFSCALAR_INLINE Reals larger_size(Reals a, Reals b) noexcept {
  return reinterpret_cast<Reals>(
      select(negative_lanes(size_bits(a) - size_bits(b)), size_bits(b), size_bits(a)));
}

HALFSCALAR_INLINE VectorMask at_least_in_size(VectorMask mask, Reals a, Reals b) noexcept {
  return VectorMask(mask.lanes() & ~negative_lanes(size_bits(a) - size_bits(b)).lanes());
}

}  // namespace HALFSCALAR_DETAIL::avx2
HALFSCALAR_END_FEATURES
#endif
