// Field products on a multiplier that gives the low and high 52 bits of a product apart.
//
// The results are not carried, so that the sums which follow them in a point formula share one carry.
// A high half belongs to the next column, and counts 2^(52 - radix) times. Loops run downwards, to finish
// first the columns that have yet to be folded.
#ifndef HALFSCALAR_FIELD_SPLIT_PRODUCT_KERNEL
#define HALFSCALAR_FIELD_SPLIT_PRODUCT_KERNEL

#include <halfscalar/field/shape.hpp>
#include <halfscalar/lanes/portable.hpp>

namespace HALFSCALAR_KERNELS {

/// Adds x * factor * 2^(radix * k), for any x and a constant factor.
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
    const Word low = low_factor(x), wide_factor = Word{} + factor;
    column[k] = add_low_product(column[k], low, wide_factor);
    column[k + 1] = column[k + 1] +
                    (add_small_product(add_high_product(Word{}, low, wide_factor), x >> 52, factor) << spare);
  }
}

template <class S, class Word>
HALFSCALAR_INLINE constexpr void fold_columns(Word (&out)[S::n], Word (&column)[2 * S::n]) noexcept {
  constexpr size_t n = S::n;
  if constexpr (S::montgomery) {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < n; ++i) {
      const Word m = add_low_product(Word{}, low_factor(column[i]), Word{} + S::minus_inverse);
      HALFSCALAR_UNROLL
      for (size_t j = 0; j < n; ++j) {
        if (S::prime.limb[j] == 0) continue;
        column[i + j] = add_low_product(column[i + j], m, Word{} + S::prime.limb[j]);
        column[i + j + 1] = add_high_product(column[i + j + 1], m, Word{} + S::prime.limb[j]);
      }
      column[i + 1] = column[i + 1] + (column[i] >> 52);
    }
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

enum class Half : bool { low, high };
enum class Pairs : u8 { all, distinct, equal };

/// Adds one half of a[i] * b[j] to its column, for the chosen pairs of i <= j, or for all i and j.
template <Half H, Pairs Chosen, class Word, size_t N>
HALFSCALAR_INLINE constexpr void add_halves(Word (&column)[2 * N], const Word (&a)[N],
                                            const Word (&b)[N]) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = N; i > 0; --i) {
    HALFSCALAR_UNROLL
    for (size_t j = N; j > 0; --j) {
      if ((Chosen == Pairs::distinct && i >= j) || (Chosen == Pairs::equal && i != j)) continue;
      if constexpr (H == Half::low) {
        column[i + j - 2] = add_low_product(column[i + j - 2], a[i - 1], b[j - 1]);
      } else {
        column[i + j - 1] = add_high_product(column[i + j - 1], a[i - 1], b[j - 1]);
      }
    }
  }
}

/// column += x * 2^Shift.
template <int Shift, class Word, size_t N>
HALFSCALAR_INLINE constexpr void add_scaled(Word (&column)[N], const Word (&x)[N]) noexcept {
  HALFSCALAR_UNROLL
  for (size_t k = 1; k < N; ++k) column[k] = column[k] + (Shift == 1 ? x[k] + x[k] : x[k] << Shift);
}

template <class S, Schedule When, class Word>
HALFSCALAR_INLINE constexpr void split_multiply(Word (&out)[S::n], const Word (&a)[S::n],
                                                const Word (&b)[S::n]) noexcept {
  Word column[2 * S::n] = {}, high[2 * S::n] = {};
  add_halves<Half::high, Pairs::all>(high, a, b);
  if constexpr (When == Schedule::latency) add_halves<Half::low, Pairs::all>(column, a, b);
  add_scaled<52 - S::radix>(column, high);
  if constexpr (When == Schedule::throughput) add_halves<Half::low, Pairs::all>(column, a, b);
  fold_columns<S>(out, column);
}

/// A doubled limb might not fit the multiplier, so the halves are summed by weight and then scaled.
template <class S, Schedule When, class Word>
HALFSCALAR_INLINE constexpr void split_square(Word (&out)[S::n], const Word (&a)[S::n]) noexcept {
  constexpr int spare = 52 - S::radix;
  Word column[2 * S::n] = {}, twice[2 * S::n] = {}, high[2 * S::n] = {};
  add_halves<Half::high, Pairs::distinct>(high, a, a);
  if constexpr (spare == 1 && When == Schedule::latency) {
    add_halves<Half::low, Pairs::distinct>(twice, a, a);
    add_halves<Half::high, Pairs::equal>(twice, a, a);
    add_halves<Half::low, Pairs::equal>(column, a, a);
    add_scaled<2>(column, high);
    add_scaled<1>(column, twice);
  } else {
    if constexpr (spare <= 1) {
      add_scaled<spare>(twice, high);
      if constexpr (spare == 1) add_halves<Half::high, Pairs::equal>(twice, a, a);
    } else {
      Word all_high[2 * S::n] = {};
      add_scaled<1>(all_high, high);
      add_halves<Half::high, Pairs::equal>(all_high, a, a);
      add_scaled<spare - 1>(twice, all_high);
    }
    add_halves<Half::low, Pairs::distinct>(twice, a, a);
    add_scaled<1>(column, twice);
    if constexpr (spare == 0) add_halves<Half::high, Pairs::equal>(column, a, a);
    add_halves<Half::low, Pairs::equal>(column, a, a);
  }
  fold_columns<S>(out, column);
}

}  // namespace HALFSCALAR_KERNELS

#endif
