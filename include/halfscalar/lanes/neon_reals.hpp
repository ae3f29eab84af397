// Four doubles in two NEON registers, for estimates. They are used only in the target's Scope, where no
// exception traps. emulated_reals.hpp states what each function does.
#pragma once

#include <halfscalar/lanes/neon.hpp>

#if HALFSCALAR_HAS_NEON
namespace HALFSCALAR_DETAIL::neon {

/// Only assembly computes with them, so they are held as their bits.
struct Reals {
  Vector bits;
};

Reals reals_of(Vector);

// Runs instructions on each register of a Vector. Their operands are `result`, which they may read, a and b.
#define HALFSCALAR_ON_BOTH(instructions, access, result, a, b)                                       \
  __asm__ volatile(instructions : access((result).low.bits) : "w"((a).low.bits), "w"((b).low.bits)); \
  __asm__ volatile(instructions : access((result).high.bits) : "w"((a).high.bits), "w"((b).high.bits))

HALFSCALAR_INLINE void fill_lanes(Reals& lanes, double x) noexcept {
  lanes = {Vector{} + __builtin_bit_cast(u64, x)};
}

HALFSCALAR_INLINE Vector signed_product32(Vector a, Vector b) noexcept {
  Register x, y;  // The low words of all four lanes.
  __asm__("uzp1 %0.4s, %1.4s, %2.4s" : "=w"(x) : "w"(a.low.bits), "w"(a.high.bits));
  __asm__("uzp1 %0.4s, %1.4s, %2.4s" : "=w"(y) : "w"(b.low.bits), "w"(b.high.bits));
  __asm__("smull %0.2d, %1.2s, %2.2s" : "=w"(a.low.bits) : "w"(x), "w"(y));
  __asm__("smull2 %0.2d, %1.4s, %2.4s" : "=w"(a.high.bits) : "w"(x), "w"(y));
  return a;
}

HALFSCALAR_INLINE Reals to_reals(Vector x) noexcept {
  HALFSCALAR_ON_BOTH("scvtf %0.2d, %1.2d", "=w", x, x, x);
  return {x};
}

HALFSCALAR_INLINE Vector to_integers(Reals x) noexcept {
  HALFSCALAR_ON_BOTH("fcvtzs %0.2d, %1.2d", "=w", x.bits, x.bits, x.bits);
  return x.bits;
}

HALFSCALAR_INLINE Reals add_product(Reals sum, Reals a, Reals b) noexcept {
  HALFSCALAR_ON_BOTH("fmla %0.2d, %1.2d, %2.2d", "+w", sum.bits, a.bits, b.bits);
  return sum;
}

HALFSCALAR_INLINE Reals subtract_product(Reals from, Reals a, Reals b) noexcept {
  HALFSCALAR_ON_BOTH("fmls %0.2d, %1.2d, %2.2d", "+w", from.bits, a.bits, b.bits);
  return from;
}

/// The rounding to an integer names its own mode, which is to nearest.
HALFSCALAR_INLINE Reals rough_quotient(const VectorMask& mask, Reals a, Reals b) noexcept {
  HALFSCALAR_ON_BOTH("fdiv %0.2d, %1.2d, %2.2d\n\tfrintn %0.2d, %0.2d", "=w", a.bits, a.bits, b.bits);
  return {a.bits & mask.lanes()};
}

HALFSCALAR_INLINE VectorMask at_least_in_size(const VectorMask& mask, Reals a, Reals b) noexcept {
  HALFSCALAR_ON_BOTH("facge %0.2d, %1.2d, %2.2d", "=w", a.bits, a.bits, b.bits);
  return VectorMask(a.bits & mask.lanes());
}

HALFSCALAR_INLINE Reals larger_size(Reals a, Reals b) noexcept {
  return {select(at_least_in_size(first_lanes(4), a, b), a.bits, b.bits) & low_mask(63)};
}

#undef HALFSCALAR_ON_BOTH

}  // namespace HALFSCALAR_DETAIL::neon
#endif
