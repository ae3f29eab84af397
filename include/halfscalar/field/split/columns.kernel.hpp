// The columns of a product, on a multiplier that adds the low or the high 52 bits of a product to a sum
// (IFMA).
//
// Column k is the sum of the low halves of a[i] b[j] with i + j = k, and of the high halves of those with
// i + j = k - 1. The high ones count 2^Spare times, for limbs of 52 - Spare bits. Loops run downwards, to
// finish first the columns that have yet to be folded.
#ifndef HALFSCALAR_FIELD_SPLIT_COLUMNS_KERNEL
#define HALFSCALAR_FIELD_SPLIT_COLUMNS_KERNEL

#include <halfscalar/field/split/fused_columns.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Adds the low half of a * b to one sum and the high half to another. A FusedVector has its own overloads.
template <class Word>
HALFSCALAR_INLINE constexpr void add_both_halves(Word& low, Word& high, const Word& a,
                                                 const Word& b) noexcept {
  low = add_low_product(low, a, b);
  high = add_high_product(high, a, b);
}

template <class Word>
HALFSCALAR_INLINE constexpr void add_both_halves(Word& low, Word& high, const Word& a,
                                                 u64 constant) noexcept {
  add_both_halves(low, high, a, Word{} + constant);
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

/// Adds to what the columns hold.
template <int Spare, Schedule When, class Word, size_t N>
HALFSCALAR_INLINE constexpr void split_columns(Word (&column)[2 * N], const Word (&a)[N],
                                               const Word (&b)[N]) noexcept {
  Word high[2 * N] = {};
  add_halves<Half::high, Pairs::all>(high, a, b);
  if constexpr (When == Schedule::latency) add_halves<Half::low, Pairs::all>(column, a, b);
  add_scaled<Spare>(column, high);
  if constexpr (When == Schedule::throughput) add_halves<Half::low, Pairs::all>(column, a, b);
}

/// A doubled limb might not fit the multiplier, so the halves are summed by weight and then scaled.
template <int Spare, Schedule When, class Word, size_t N>
HALFSCALAR_INLINE constexpr void split_square_columns(Word (&column)[2 * N], const Word (&a)[N]) noexcept {
  Word twice[2 * N] = {}, high[2 * N] = {};
  add_halves<Half::high, Pairs::distinct>(high, a, a);
  if constexpr (Spare == 1 && When == Schedule::latency) {
    add_halves<Half::low, Pairs::distinct>(twice, a, a);
    add_halves<Half::high, Pairs::equal>(twice, a, a);
    add_halves<Half::low, Pairs::equal>(column, a, a);
    add_scaled<2>(column, high);
    add_scaled<1>(column, twice);
  } else {
    if constexpr (Spare <= 1) {
      add_scaled<Spare>(twice, high);
      if constexpr (Spare == 1) add_halves<Half::high, Pairs::equal>(twice, a, a);
    } else {
      Word all_high[2 * N] = {};
      add_scaled<1>(all_high, high);
      add_halves<Half::high, Pairs::equal>(all_high, a, a);
      add_scaled<Spare - 1>(twice, all_high);
    }
    add_halves<Half::low, Pairs::distinct>(twice, a, a);
    add_scaled<1>(column, twice);
    if constexpr (Spare == 0) add_halves<Half::high, Pairs::equal>(column, a, a);
    add_halves<Half::low, Pairs::equal>(column, a, a);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
