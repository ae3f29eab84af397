// Montgomery's product in one lane: the lower columns are cleared as they are made. The results are carried.
#ifndef HALFSCALAR_FIELD_INT128_MONTGOMERY_KERNEL
#define HALFSCALAR_FIELD_INT128_MONTGOMERY_KERNEL

#include <halfscalar/field/int128/product.kernel.hpp>
#include <halfscalar/field/prime_digits.hpp>

namespace HALFSCALAR_KERNELS {

template <class S, bool Square, class Word>
HALFSCALAR_INLINE constexpr void dense_product(Word (&out)[S::n], const Word (&a)[S::n],
                                               const Word (&b)[S::n]) noexcept {
  constexpr size_t n = S::n;
  Word m[n] = {}, p[n] = {}, carry = {};
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < n; ++i) p[i] = p[i] + S::prime.limb[i];
  HALFSCALAR_UNROLL
  for (size_t k = 0; k < 2 * n - 1; ++k) {
    auto column = add_column<false>(add_column<Square>(widen(Word{}), a, b, k), m, p, k) + widen(carry);
    if (k < n) {
      m[k] = low_bits(multiply_wide(low_bits(column, S::radix), Word{} + S::minus_inverse), S::radix);
      column = column + multiply_wide(m[k], p[0]);
    } else {
      out[k - n] = low_bits(column, S::radix);
    }
    carry = shift_down(column, S::radix);
  }
  out[n - 1] = carry;
}

/// The same by the digits of p + 1, as in friendly_fold of split/montgomery_fold.kernel.hpp.
template <class S, bool Square, class Word>
HALFSCALAR_INLINE constexpr void friendly_product(Word (&out)[S::n], const Word (&a)[S::n],
                                                  const Word (&b)[S::n]) noexcept {
  constexpr size_t n = S::n;
  constexpr u64 lowest = PrimeDigits<S>::digits.plus[0];
  Word m[n] = {}, carry = {};
  HALFSCALAR_UNROLL
  for (size_t k = 0; k < 2 * n - 1; ++k) {
    auto column = add_column<Square>(widen(Word{}), a, b, k), owed = widen(Word{});
    HALFSCALAR_UNROLL
    for (size_t j = n - 1; j > 0; --j) {
      if (j > k || k - j >= n) continue;
      if (PrimeDigits<S>::digits.plus[j] != 0)
        column = column + multiply_wide(m[k - j], Word{} + PrimeDigits<S>::digits.plus[j]);
      if (PrimeDigits<S>::digits.minus[j] != 0)
        owed = owed + multiply_wide(m[k - j], Word{} + PrimeDigits<S>::digits.minus[j]);
    }
    column = PrimeDigits<S>::digits.has_minus ? column - owed + widen_signed(carry) : column + widen(carry);
    Word& low = k < n ? m[k] : out[k - n];
    low = low_bits(column, 52);
    if (k < n && lowest != 0) {
      low = low_bits(multiply_wide(low, Word{} + (lowest + 1)), 52);
      column = column + multiply_wide(low, Word{} + lowest);
    }
    carry = shift_down(column, 52);
  }
  out[n - 1] = carry;
}

template <class S, bool Square, class Word>
HALFSCALAR_INLINE constexpr void montgomery_product(Word (&out)[S::n], const Word (&a)[S::n],
                                                    const Word (&b)[S::n]) noexcept {
  if constexpr (PrimeDigits<S>::friendly) {
    friendly_product<S, Square>(out, a, b);
  } else {
    dense_product<S, Square>(out, a, b);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
