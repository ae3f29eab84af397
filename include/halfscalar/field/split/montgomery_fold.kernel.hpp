// Montgomery's reduction of a product's columns, in lanes.
//
// Round i adds m p 2^(52 i), with the m below 2^52 that clears column i. After n rounds the upper columns
// hold the product divided by R = 2^(52 n). For most primes a round takes n + 1 products. The NIST primes of
// 256 and 384 bits are PrimeDigits::friendly: p + 1 has a few digits, nearly all powers of two, and a round
// takes only those.
#ifndef HALFSCALAR_FIELD_SPLIT_MONTGOMERY_FOLD_KERNEL
#define HALFSCALAR_FIELD_SPLIT_MONTGOMERY_FOLD_KERNEL

#include <halfscalar/field/prime_digits.hpp>
#include <halfscalar/field/split/columns.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Adds one half of m * factor to a sum. m comes from low_factor, which masks it to 52 bits unless the
/// multiplier ignores the rest. Shifts give the same halves as a fused multiplier, and are quicker.
template <Half H, class Word>
HALFSCALAR_INLINE constexpr Word add_half_multiple(const Word& sum, const Word& m,
                                                   u64 power_of_two) noexcept {
  if constexpr (backend.folds_in_pairs) {
    const int shift = trailing_zeros(power_of_two);
    return bracketed(sum + (H == Half::low ? bracketed(m << (shift + 12)) >> 12 : m >> (52 - shift)));
  } else if constexpr (backend.fuses_products) {
    const int shift = trailing_zeros(power_of_two);
    return sum + (H == Half::low ? (m & low_mask(52 - shift)) << shift : m >> (52 - shift));
  } else {
    const Word factor = Word{} + power_of_two;
    return H == Half::low ? add_low_product(sum, m, factor) : add_high_product(sum, m, factor);
  }
}

/// Adds m * factor to two neighbouring columns.
template <class Word>
HALFSCALAR_INLINE constexpr void add_multiple(Word* column, const Word& m, u64 factor) noexcept {
  if (is_power_of_two(factor)) {
    column[0] = add_half_multiple<Half::low>(column[0], m, factor);
    column[1] = add_half_multiple<Half::high>(column[1], m, factor);
  } else if (factor != 0) {
    add_both_halves(column[0], column[1], m, factor);
  }
}

/// Montgomery's rounds by the digits q_0, q_1, ... of q = p + 1 in base 2^52.
/// Requires: PrimeDigits<S>::friendly, which says that q_0 is 0, or a power of two of at least 2^26.
///
/// Then modulo 2^52, q^2 = 0 and p (1 + q) = q^2 - 1 = -1. A round on the column c therefore takes
///
///   m = c (1 + q_0) mod 2^52,    and adds m p = m q - m.
///
/// As m q_0 = c q_0 (mod 2^52), adding the low half of c q_0 to the column leaves m in its low 52 bits.
/// Subtracting m is then just dropping those bits, and the bits above them carry into the next column.
///
/// For P-256 the digits are (0, 2^44, 0, 2^36, 2^48 - 2^16): m is c's low bits, and only the last digit needs
/// a true product. P-384 has negative digits. The multiplier can only add, so their products are summed in
/// `owed`.
template <class S, class Word>
HALFSCALAR_INLINE constexpr void friendly_fold(Word (&column)[2 * S::n]) noexcept {
  constexpr u64 lowest = PrimeDigits<S>::digits.plus[0];
  Word owed[2 * S::n];
  clear_words(owed);
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < S::n; ++i) {
    if constexpr (PrimeDigits<S>::digits.has_minus) column[i] = column[i] - owed[i];
    if constexpr (lowest != 0)
      column[i] = add_half_multiple<Half::low>(column[i], low_factor(column[i]), lowest);
    const Word m = low_factor(column[i]);
    if constexpr (lowest != 0) column[i + 1] = add_half_multiple<Half::high>(column[i + 1], m, lowest);
    HALFSCALAR_UNROLL
    for (size_t j = 1; j < S::n; ++j) {
      add_multiple(column + i + j, m, PrimeDigits<S>::digits.plus[j]);
      add_multiple(owed + i + j, m, PrimeDigits<S>::digits.minus[j]);
    }
    column[i + 1] =
        column[i + 1] + (PrimeDigits<S>::digits.has_minus ? shift_signed(column[i], 52) : column[i] >> 52);
  }
  if constexpr (PrimeDigits<S>::digits.has_minus) {
    HALFSCALAR_UNROLL
    for (size_t i = S::n; i < 2 * S::n; ++i) column[i] = column[i] - owed[i];
  }
}

/// Leaves the result in the upper columns.
template <class S, class Word>
HALFSCALAR_INLINE constexpr void montgomery_fold(Word (&column)[2 * S::n]) noexcept {
  if constexpr (PrimeDigits<S>::friendly) {
    friendly_fold<S>(column);
  } else {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < S::n; ++i) {
      const Word m = add_low_product(Word{}, low_factor(column[i]), Word{} + S::minus_inverse);
      HALFSCALAR_UNROLL
      for (size_t j = 0; j < S::n; ++j) add_multiple(column + i + j, m, S::prime.limb[j]);
      column[i + 1] = column[i + 1] + (column[i] >> 52);
    }
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
