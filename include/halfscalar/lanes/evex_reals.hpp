// Eight doubles in an AVX-512 register.
//
// Each instruction that rounds names its own mode and raises no flag, so neither compiler options nor the
// floating-point environment change a result. emulated_reals.hpp states what each function does.
#pragma once

#include <halfscalar/lanes/evex.hpp>

#if HALFSCALAR_HAS_AVX512
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_AVX512_FEATURES)
namespace HALFSCALAR_DETAIL::evex {

using Reals = double __attribute__((vector_size(64)));

Reals reals_of(Words8);

HALFSCALAR_INLINE void fill_lanes(Reals& lanes, double x) noexcept { lanes = Reals{x, x, x, x, x, x, x, x}; }

HALFSCALAR_INLINE Words8 signed_product32(Words8 a, Words8 b) noexcept {
  Words8 r;
  __asm__("vpmuldq {%2, %1, %0|%0, %1, %2}" : "=v"(r) : "v"(a), "v"(b));
  return r;
}

HALFSCALAR_INLINE Reals to_reals(Words8 x) noexcept {
  Reals r;
  __asm__("vcvtqq2pd {%1, %0|%0, %1}" : "=v"(r) : "v"(x));
  return r;
}

HALFSCALAR_INLINE Words8 to_integers(Reals x) noexcept {
  Words8 r;
  __asm__("vcvttpd2qq {%1, %0|%0, %1}" : "=v"(r) : "v"(x));
  return r;
}

HALFSCALAR_INLINE Reals add_product(Reals sum, Reals a, Reals b) noexcept {
  __asm__("vfmadd231pd {%{rn-sae%}, %2, %1, %0|%0, %1, %2, %{rn-sae%}}" : "+v"(sum) : "v"(a), "v"(b));
  return sum;
}

HALFSCALAR_INLINE Reals subtract_product(Reals from, Reals a, Reals b) noexcept {
  __asm__("vfnmadd231pd {%{rn-sae%}, %2, %1, %0|%0, %1, %2, %{rn-sae%}}" : "+v"(from) : "v"(a), "v"(b));
  return from;
}

HALFSCALAR_INLINE Reals rough_quotient(Mask mask, Reals a, Reals b) noexcept {
  Reals rounder, reciprocal, quotient;
  fill_lanes(rounder, 0x1.8p52);  // Adding this rounds to an integer.
  __asm__("vrcp14pd {%1, %0|%0, %1}" : "=v"(reciprocal) : "v"(b));
  __asm__("vsubpd {%{rn-sae%}, %2, %1, %0%{%3%}%{z%}|%0%{%3%}%{z%}, %1, %2, %{rn-sae%}}"
          : "=v"(quotient)
          : "v"(add_product(rounder, a, reciprocal)), "v"(rounder), "Yk"(static_cast<u8>(mask)));
  return quotient;
}

HALFSCALAR_INLINE Reals larger_size(Reals a, Reals b) noexcept {
  Reals r;
  __asm__("vrangepd {$11, %2, %1, %0|%0, %1, %2, 11}" : "=v"(r) : "v"(a), "v"(b));
  return r;
}

/// Doubles without their sign bits are in the order of their bit patterns.
HALFSCALAR_INLINE Mask at_least_in_size(Mask mask, Reals a, Reals b) noexcept {
  u8 result = 0;
  __asm__("vpcmpnltuq {%2, %1, %0%{%3%}|%0%{%3%}, %1, %2}"
          : "=k"(result)
          : "v"(reinterpret_cast<Words8>(a) << 1), "v"(reinterpret_cast<Words8>(b) << 1),
            "Yk"(static_cast<u8>(mask)));
  return result;
}

}  // namespace HALFSCALAR_DETAIL::evex
HALFSCALAR_END_FEATURES
#endif
