// Carries between limbs, which make room in them for the next product or sum.
//
// Limb i keeps its low `radix` bits, and limb i + 1 gets the rest. Under the sparse fold p = 2^bits - excess,
// so the part t 2^bits of the top limb comes back as t * excess. S is a Shape. The value modulo p is kept.
#ifndef HALFSCALAR_FIELD_CARRY_KERNEL
#define HALFSCALAR_FIELD_CARRY_KERNEL

#include <halfscalar/field/shape.hpp>
#include <halfscalar/lanes/portable.hpp>

namespace HALFSCALAR_KERNELS {

/// Brings every limb but the top one into [0, 2^radix). Limbs may be negative if MayBeNegative.
template <class S, bool MayBeNegative = true, class Word>
HALFSCALAR_INLINE constexpr void ripple(Word (&x)[S::n]) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = 1; i < S::n; ++i) {
    x[i] = x[i] + (MayBeNegative ? shift_signed(x[i - 1], S::radix) : x[i - 1] >> S::radix);
    x[i - 1] = x[i - 1] & S::mask;
  }
}

/// Brings any limbs to about 2^radix at most, and under the sparse fold the value to below 2p.
template <class S, class Word>
HALFSCALAR_INLINE constexpr void carry_limbs(Word (&x)[S::n]) noexcept {
  if constexpr (!S::montgomery) {
    const Word top = x[S::n - 1] >> S::top_bits;
    x[S::n - 1] = x[S::n - 1] & low_mask(S::top_bits);
    if constexpr (S::radix != 52) {  // Limbs may end just over 2^radix, so no carry waits for another.
      HALFSCALAR_UNROLL
      for (size_t i = S::n - 1; i > 0; --i) {
        x[i] = x[i] + (x[i - 1] >> S::radix);
        x[i - 1] = x[i - 1] & S::mask;
      }
    }
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < S::n; ++i) {
      if (S::excess.limb[i] != 0) x[i] = add_small_product(x[i], top, S::excess.limb[i]);
    }
  }
  if constexpr (S::radix == 52) ripple<S, S::montgomery>(x);
}

/// The same value in another shape of the sparse fold, carried.
template <class From, class To, class Word>
HALFSCALAR_INLINE constexpr void reshape(Word (&out)[To::n], const Word (&x)[From::n]) noexcept {
  HALFSCALAR_UNROLL
  for (size_t k = 0; k < To::n; ++k) out[k] = Word{};
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < From::n; ++i) {
    const int position = From::radix * static_cast<int>(i), shift = position % To::radix;
    const auto k = static_cast<size_t>(position / To::radix);
    if (k + 1 < To::n) {
      out[k] = out[k] + ((x[i] & low_mask(To::radix - shift)) << shift);
      out[k + 1] = out[k + 1] + (x[i] >> (To::radix - shift));
    } else {
      out[k] = out[k] + (x[i] << shift);
    }
  }
  carry_limbs<To>(out);
}

}  // namespace HALFSCALAR_KERNELS

#endif
