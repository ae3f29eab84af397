// The two rows of the extended Euclidean algorithm, and the steps that all its variants take on them.
#pragma once

#include <halfscalar/halve/options.hpp>

namespace HALFSCALAR_DETAIL {

/// Invariant: r = t * v (mod M). r is unsigned, so that a modulus may fill its limbs; t is in two's
/// complement, and may wrap within a step as long as the step's result fits.
template <size_t R, size_t T>
struct EuclidRow {
  FixedInt<R> r;
  FixedInt<T> t;
};

/// The Euclid step: +-(row - multiple), with the sign that keeps r non-negative. Both r fit W limbs.
template <size_t W, size_t R, size_t T>
HALFSCALAR_INLINE constexpr EuclidRow<R, T> row_difference(const EuclidRow<R, T>& row,
                                                           const EuclidRow<W, T>& multiple) noexcept {
  FixedInt<W> r = resize<W>(row.r);
  const u64 negative = mask_if(subtract_from(r, multiple.r));
  return {resize<R>(with_sign(r, negative)), with_sign(row.t - multiple.t, negative)};
}

/// row - floor(row.r / divisor.r) * divisor. The copies let the caller's rows stay in registers.
template <size_t R, size_t T>
HALFSCALAR_NOINLINE constexpr EuclidRow<R, T> row_remainder(EuclidRow<R, T> row,
                                                            EuclidRow<R, T> divisor) noexcept {
  const Division<R, R> division = divide_rarely(row.r, divisor.r);
  return {division.remainder, row.t - multiply_low<T>(division.quotient, divisor.t)};
}

/// A row of a Euclid matrix, up to its sign. Its two entries never have the same sign.
struct Combination {
  u64 x, y;

  /// The low R limbs of x * a - y * b.
  template <size_t R, size_t N>
  [[nodiscard]] HALFSCALAR_INLINE constexpr FixedInt<R> of(const FixedInt<N>& a,
                                                           const FixedInt<N>& b) const noexcept {
    return scaled<R>(x, a) - scaled<R>(y, b);
  }
};

/// R limbs for r, T limbs for t, and L limbs in the result.
template <size_t R, size_t T, size_t L = R>
struct EuclidRows {
  EuclidRow<R, T> row0, row1;  // row0.r is at least as long as row1.r.

  [[nodiscard]] HALFSCALAR_INLINE constexpr Basis<L> basis() const noexcept {
    return {{{resize<L>(row0.r), false}, to_signed<L>(row0.t)},
            {{resize<L>(row1.r), false}, to_signed<L>(row1.t)}};
  }

  /// Whether row1.r, which fits W limbs, has at most so many bits.
  template <size_t W>
  [[nodiscard]] HALFSCALAR_INLINE constexpr bool is_short(int bits) const noexcept {
    const FixedInt<W> r = resize<W>(row1.r);
    u64 above = 0;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < W; ++i) {
      const int below = bits - static_cast<int>(64 * i);
      if (below < 64) above |= r.limbs[i] >> max_of(below, 0);
    }
    return above == 0;
  }

  HALFSCALAR_INLINE constexpr void push(EuclidRow<R, T> row) noexcept {
    row0 = row1;
    row1 = row;
  }

  /// The row of a combination whose r fits W limbs, with the sign that makes r non-negative.
  template <size_t W>
  [[nodiscard]] HALFSCALAR_INLINE constexpr EuclidRow<R, T> combined(Combination c) const noexcept {
    const FixedInt<W + 1> r = c.of<W + 1>(resize<W>(row0.r), resize<W>(row1.r));
    const u64 negative = r.limbs[W];
    return {resize<R>(with_sign(resize<W>(r), negative)), with_sign(c.of<T>(row0.t, row1.t), negative)};
  }

  template <size_t W>
  HALFSCALAR_INLINE constexpr void transform(Combination first, Combination second) noexcept {
    const EuclidRow<R, T> next0 = combined<W>(first);
    row1 = combined<W>(second);
    row0 = next0;
  }

  /// One step of Euclid's algorithm, for a quotient of any size. Requires: row1.r != 0.
  HALFSCALAR_INLINE constexpr void long_division_step() noexcept { push(row_remainder(row0, row1)); }

  /// The same, quickly when the quotient is small. Requires: 0 < row1.r <= row0.r, which fits W limbs.
  template <size_t W>
  HALFSCALAR_INLINE constexpr void division_step() noexcept {
    const LeadingWords top = leading_words<W>(row0.r, row1.r);
    if (top.b >> 34 == 0) [[unlikely]] {
      return long_division_step();
    }
    // Rounding the divisor up makes the quotient at most 1 too small.
    const u64 q = (top.a >> 1) / ((top.b >> 1) + 1);
    const EuclidRow<W, T> divisor{resize<W>(row1.r), row1.t};
    EuclidRow<R, T> row =
        row_difference(row0, EuclidRow<W, T>{scaled<W>(q, divisor.r), scaled<T>(q, divisor.t)});
    if (resize<W>(row.r) >= divisor.r) [[unlikely]] {
      row = row_difference(row, divisor);
    }
    push(row);
  }
};

/// Rows for a problem whose t stay below 2^SpareBits * modulus / 2^stop.
template <class Problem, int SpareBits = 0>
using RowsFor =
    EuclidRows<Problem::most_limbs, limbs_for(Problem::most_bits - Problem::usual_stop + SpareBits + 1),
               Problem::result_limbs>;

/// The base of an algorithm for run_shrinking. It borrows the rows: beside other members, g++ would keep
/// them in memory.
template <class Problem, int SpareBits = 0>
struct OnRows {
  RowsFor<Problem, SpareBits>& rows;
  const Problem& problem;

  [[nodiscard]] HALFSCALAR_INLINE constexpr bool needs_limb(size_t i) const noexcept {
    return rows.row0.r.limbs[i] != 0;
  }
  [[nodiscard]] HALFSCALAR_INLINE constexpr auto basis() const noexcept { return rows.basis(); }
};

/// (modulus, 0) and (v mod modulus, 1).
template <int SpareBits = 0, class Problem, size_t N>
HALFSCALAR_INLINE constexpr RowsFor<Problem, SpareBits> first_rows(const Problem& problem,
                                                                   const FixedInt<N>& v) noexcept {
  RowsFor<Problem, SpareBits> rows;  // In parts, because g++ would clear the whole with a slow instruction.
  rows.row0 = {problem.modulus, {}};
  rows.row1 = {problem.residue(v), {{1}}};
  return rows;
}

}  // namespace HALFSCALAR_DETAIL
