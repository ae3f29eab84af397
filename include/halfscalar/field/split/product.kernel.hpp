// Field products in lanes: limbs to columns, and then a fold.
//
// How the 2n columns are made belongs to the back end's multiplier. The fold brings them back to n limbs, by
// 2^(radix n) = wrap (mod p) or by Montgomery's reduction. The results are not carried, so that the sums
// which follow them in a point formula share one carry.
#ifndef HALFSCALAR_FIELD_SPLIT_PRODUCT_KERNEL
#define HALFSCALAR_FIELD_SPLIT_PRODUCT_KERNEL

#include <halfscalar/field/split/columns.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class S, class Word>  // From target/general_passes.hpp.
HALFSCALAR_INLINE constexpr void montgomery_fold(Word (&column)[2 * S::n]) noexcept;

/// Adds x * factor * 2^(radix * k), for a constant factor. A small one, such as 19, multiplies all of x
/// in column k. Otherwise the product is cut in two, and its upper part goes to column k + 1.
template <class S, class Word>
HALFSCALAR_INLINE constexpr void add_to_columns(Word (&column)[2 * S::n], size_t k, Word x,
                                                u64 factor) noexcept {
  constexpr int spare = 52 - S::radix;
  if (word_length(factor) + spare <= 6) {
    column[k] = column[k] + times(x, factor);
  } else if (is_power_of_two(factor)) {
    const int kept = S::radix - trailing_zeros(factor);
    column[k] = column[k] + times(x & low_mask(kept), factor);
    column[k + 1] = column[k + 1] + (x >> kept);
  } else {
    Word high = {};
    add_both_halves(column[k], high, low_factor(x), factor);
    column[k + 1] = column[k + 1] + (add_small_product(high, x >> 52, factor) << spare);
  }
}

template <class S, class Word>
HALFSCALAR_INLINE constexpr void fold_columns(Word (&out)[S::n], Word (&column)[2 * S::n]) noexcept {
  constexpr size_t n = S::n;
  if constexpr (S::montgomery) {
    montgomery_fold<S>(column);
  } else if constexpr (S::radix == 52 && S::wrap_weight == 1 && word_length(S::wrap.limb[0]) > 6) {
    // Column n + k, times the wrap, goes to column k. To save a product, its bits above 52 first move up to
    // column n + k + 1. But column 2n - 1 spills into column n, so it folds first, and 2n - 2 keeps its bits.
    add_to_columns<S>(column, n - 1, column[2 * n - 1], S::wrap.limb[0]);
    HALFSCALAR_UNROLL
    for (size_t k = 0; k < n - 2; ++k) {
      column[n + k + 1] = column[n + k + 1] + (column[n + k] >> 52);
      add_both_halves(column[k], column[k + 1], low_factor(column[n + k]), S::wrap.limb[0]);
    }
    add_to_columns<S>(column, n - 2, column[2 * n - 2], S::wrap.limb[0]);
  } else {
    HALFSCALAR_UNROLL
    for (size_t k = n; k > 0; --k) {
      HALFSCALAR_UNROLL
      for (size_t j = 0; j < n - 1; ++j) {
        if (S::wrap.limb[j] != 0) add_to_columns<S>(column, k - 1 + j, column[k - 1 + n], S::wrap.limb[j]);
      }
    }
  }
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < n; ++i) out[i] = column[S::montgomery ? n + i : i];
}

/// For a Square, b must be a.
template <class S, bool Square, Schedule When, class Word, size_t N>
HALFSCALAR_INLINE constexpr void split_product(Word (&out)[N], const Word (&a)[N],
                                               const Word (&b)[N]) noexcept {
  constexpr int spare = 52 - S::radix;
  Word column[2 * S::n];
  clear_words(column);
  if constexpr (backend.fuses_products && Square) {
    fused_square_columns<spare>(column, a);
  } else if constexpr (backend.fuses_products) {
    fused_columns<spare>(column, a, b);
  } else if constexpr (Square) {
    split_square_columns<spare, When>(column, a);
  } else {
    split_columns<spare, When>(column, a, b);
  }
  fold_columns<S>(out, column);
}

}  // namespace HALFSCALAR_KERNELS

#endif
