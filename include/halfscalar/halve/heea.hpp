// Halving with powers of two for quotients (ElSheikh et al., Algorithm 4).
#pragma once

#include <halfscalar/halve/rows.hpp>

namespace HALFSCALAR_DETAIL {

template <class Problem>
struct ApproximateEuclid : RowsFor<Problem> {
  int length0, length1;  // Of row0.r and row1.r.

  template <size_t W>
  [[nodiscard]] HALFSCALAR_INLINE constexpr bool done() const noexcept {
    return length1 <= Problem::stop;
  }

  /// Cancels the top bit of row0.r, so length0 + length1 falls at every step.
  template <size_t W>
  HALFSCALAR_INLINE constexpr void step() noexcept {
    const int d = length0 - length1;
    const auto row =
        row_difference<W>(this->row0, {shifted_up(resize<W>(this->row1.r), d), shifted_up(this->row1.t, d)});
    length0 = bit_length(resize<W>(row.r));
    if (length0 > length1) {
      this->row0 = row;
    } else {
      this->push(row);
      exchange_values(length0, length1);
    }
  }
};

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// Both rows of heea_approx_q. The longer row's tau obeys the same bound as the shorter's.
template <auto M, HalvingOptions Options = HalvingOptions{}, class Observer = detail::NoObserver>
[[nodiscard]] constexpr auto heea_approx_q_basis(const detail::IntFor<M>& v,
                                                 Observer&& observer = {}) noexcept {
  using Problem = detail::HalvingProblem<M, Options>;
  const auto rows = detail::first_rows<Problem>(v);
  detail::ApproximateEuclid<Problem> euclid{rows, Problem::bits, bit_length(rows.row1.r)};
  detail::run_shrinking<Problem::widest, Problem::narrowest(Problem::stop + 1)>(euclid, observer);
  return euclid.basis();
}

/// Writes v as a Fraction of two short integers. The observer is called with a Basis after each step.
///
/// Ensures: rho = tau * v (mod M), 0 <= rho < 2^S and 0 < |tau| <= M / 2^S, where the stop length S is
///          half the length of M, rounded up. A v of M or more is reduced first.
/// Beware:  with M the subgroup order, the relation says nothing about torsion, so the equation that it
///          shortens must be multiplied by the cofactor.
template <auto M, HalvingOptions Options = HalvingOptions{}, class Observer = detail::NoObserver>
[[nodiscard]] constexpr auto heea_approx_q(const detail::IntFor<M>& v, Observer&& observer = {}) noexcept {
  return heea_approx_q_basis<M, Options>(v, observer).shorter;
}

}  // namespace HALFSCALAR_PUBLIC
