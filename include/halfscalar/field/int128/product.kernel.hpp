// Field products in one lane, on a 64 x 64 -> 128-bit multiplier.
//
// Column k, the sum of a[i] b[k - i], fits 128 bits. The upper columns are folded onto the lower ones by
// 2^(radix n) = wrap (mod p). The results are carried.
#ifndef HALFSCALAR_FIELD_INT128_PRODUCT_KERNEL
#define HALFSCALAR_FIELD_INT128_PRODUCT_KERNEL

#include <halfscalar/field/shape.hpp>
#include <halfscalar/lanes/portable.hpp>

namespace HALFSCALAR_KERNELS {

/// sum + column K of the schoolbook product. For a Square, b must be a constant multiple of a.
template <bool Square, class Column, class Word, size_t N>
HALFSCALAR_INLINE constexpr Column add_column(Column sum, const Word (&a)[N], const Word (&b)[N],
                                              size_t k) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) {
    const size_t j = k - i;
    if (i > k || j >= N || (Square && i > j)) continue;
    sum = sum + multiply_wide(Square && i < j ? a[i] + a[i] : a[i], b[j]);
  }
  return sum;
}

/// x. If clang saw that x is a product that fits a word, it would regroup it into products of 128 bits.
template <class Word>
HALFSCALAR_INLINE constexpr Word kept_as_word(Word x) noexcept {
#if HALFSCALAR_X86_64 && defined(__clang__)
  if constexpr (std::is_same_v<Word, u64>) {
    if (!std::is_constant_evaluated()) __asm__("" : "+r"(x));
  }
#endif
  return x;
}

/// Column k, and column k + N taken with `scaled` in place of b.
template <bool Square, class Word, size_t N>
HALFSCALAR_INLINE constexpr auto wrapped_column(const Word (&a)[N], const Word (&b)[N],
                                                const Word (&scaled)[N], size_t k) noexcept {
  auto sum = multiply_wide(Square && k > 0 ? a[0] + a[0] : a[0], b[k]);
  HALFSCALAR_UNROLL
  for (size_t i = 1; i < N; ++i) {
    const size_t j = (k + N - i) % N;
    if (!Square || i <= j)
      sum = sum + multiply_wide(Square && i < j ? a[i] + a[i] : a[i], i <= k ? b[j] : scaled[j]);
  }
  return sum;
}

template <class S, bool Square, class Word>
HALFSCALAR_INLINE constexpr void sparse_product(Word (&out)[S::n], const Word (&a)[S::n],
                                                const Word (&b)[S::n]) noexcept {
  constexpr size_t n = S::n;
  // A small wrap is cheaper to apply to a factor than to the upper columns.
  constexpr bool scales_factor =
      S::wrap_weight == 1 && S::wrap.limb[0] != 0 && word_length(S::wrap.limb[0]) + S::radix <= 58;
  decltype(widen(Word{})) column[2 * n] = {};
  Word scaled[n] = {};
  HALFSCALAR_UNROLL
  for (size_t k = n - 1; k > 0; --k) {
    if constexpr (scales_factor) {
      scaled[k] = kept_as_word(times(b[k], S::wrap.limb[0]));
    } else {
      const auto upper = add_column<Square>(column[k - 1 + n], a, b, k - 1 + n);
      HALFSCALAR_UNROLL
      for (size_t j = 0; j < n - 1; ++j) {
        const u64 wrap = S::wrap.limb[j];
        if (wrap == 1) {
          column[k - 1 + j] = column[k - 1 + j] + upper;
        } else if (wrap != 0) {
          column[k - 1 + j] = column[k - 1 + j] + multiply_wide(low_bits(upper, S::radix), Word{} + wrap);
          column[k + j] = column[k + j] + multiply_wide(shift_down(upper, S::radix), Word{} + wrap);
        }
      }
    }
  }

  Word carry = {};
  HALFSCALAR_UNROLL
  for (size_t k = 0; k < n; ++k) {
    auto sum = column[k];
    if constexpr (scales_factor) {
      sum = wrapped_column<Square>(a, b, scaled, k);
    } else {
      sum = add_column<Square>(sum, a, b, k);
    }
    sum = sum + widen(carry);
    out[k] = low_bits(sum, S::radix);
    carry = shift_down(sum, S::radix);
  }
  HALFSCALAR_UNROLL
  for (size_t j = 0; j < n - 1; ++j) {
    if (S::wrap.limb[j] == 0) continue;
    const auto sum = multiply_wide(carry, Word{} + S::wrap.limb[j]) + widen(out[j]);
    out[j] = low_bits(sum, S::radix);
    out[j + 1] = out[j + 1] + shift_down(sum, S::radix);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
