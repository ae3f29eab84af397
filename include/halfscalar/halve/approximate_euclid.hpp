// hEEA_approx_q: halving with powers of two for quotients (ElSheikh et al., Algorithm 4).
#pragma once

#include <halfscalar/halve/rows.hpp>
#include <halfscalar/integer/in_place.hpp>

namespace HALFSCALAR_DETAIL {

/// +-(row - 2^shift * other), for a shift of any size.
template <size_t R, size_t T>
HALFSCALAR_NOINLINE constexpr void subtract_far_row(EuclidRow<R, T>& row, const EuclidRow<R, T>& other,
                                                    int shift) noexcept {
  row = row_difference(row, EuclidRow<R, T>{other.r << shift, other.t << shift});
}

/// +-(row - 2^shift * other), with the sign that keeps r non-negative. Returns the length of r.
template <size_t W, size_t R, size_t T>
HALFSCALAR_INLINE constexpr int subtract_row(EuclidRow<R, T>& row, const EuclidRow<R, T>& other,
                                             int shift) noexcept {
  if (shift >= 64) [[unlikely]] {
    subtract_far_row(row, other, shift);
    return length_within<W>(row.r);
  }
  // r is finished before t is begun, so that each fits the registers.
  const FixedInt<W> r_multiple = shifted_up<W>(other.r, shift);
  FixedInt<W> r = resize<W>(row.r);
  const u64 negative = mask_if(subtract_from(r, r_multiple));
  r = with_sign(r, negative);
  store_low_limbs(row.r, r);
  const u64 top = r.limbs[W - 1];
  const int length = top != 0 ? static_cast<int>(64 * W) - leading_zeros(top) : length_within<W>(row.r);
  const FixedInt<T> t_multiple = shifted_up<T>(other.t, shift);
  store_low_limbs(row.t, with_sign(row.t - t_multiple, negative));
  return length;
}

/// Whether a step exchanges the rows is a coin flip, so they stay where they are and `longer` changes.
template <class Problem>
struct ApproximateEuclid {
  decltype(RowsFor<Problem>::row0)* row;  // Two of them.
  size_t longer;
  int length0, length1;  // Of the longer r and the shorter.
  Problem problem;

  [[nodiscard]] HALFSCALAR_INLINE constexpr bool needs_limb(size_t i) const noexcept {
    return length0 > static_cast<int>(64 * i);
  }

  template <size_t W>
  [[nodiscard]] HALFSCALAR_INLINE constexpr bool done() const noexcept {
    return length1 <= problem.stop;
  }

  /// Cancels the top bit of the longer r, so length0 + length1 falls at every step.
  template <size_t W>
  HALFSCALAR_INLINE constexpr void step() noexcept {
    const int length = subtract_row<W>(row[longer], row[longer ^ 1], length0 - length1);
    longer ^= static_cast<size_t>(length <= length1);
    length0 = max_of(length, length1);
    length1 = min_of(length, length1);
  }

  [[nodiscard]] HALFSCALAR_INLINE constexpr auto basis() const noexcept {
    return RowsFor<Problem>{row[longer], row[longer ^ 1]}.basis();
  }
};

template <class Problem, size_t N, class Observer>
constexpr auto heea_basis(const Problem& problem, const FixedInt<N>& v, Observer&& observer) noexcept {
  const auto first = first_rows(problem, v);
  decltype(RowsFor<Problem>::row0) rows[] = {first.row0, first.row1};
  ApproximateEuclid<Problem> euclid{rows, 0, problem.bits, bit_length(first.row1.r), problem};
  run_shrinking<Problem::most_limbs, Problem::schedule(Problem::usual_stop + 1)>(euclid, observer);
  return euclid.basis();
}

}  // namespace HALFSCALAR_DETAIL
