// Halving by the extended Euclidean algorithm with division (hEEA in ElSheikh et al.).
#pragma once

#include <halfscalar/halve/rows.hpp>

namespace HALFSCALAR_DETAIL {

template <class Problem>
struct DivisionEuclid : OnRows<Problem> {
  template <size_t W>
  [[nodiscard]] HALFSCALAR_INLINE constexpr bool done() const noexcept {
    return this->rows.template is_short<W>(this->problem.stop);
  }

  template <size_t W>
  HALFSCALAR_INLINE constexpr void step() noexcept {
    this->rows.template division_step<W>();
  }
};

/// Runs Euclid from any rows with row1.r <= row0.r until row1.r is short.
template <class Problem, class Observer>
constexpr auto euclid_basis(const Problem& problem, RowsFor<Problem> rows, Observer&& observer) noexcept {
  DivisionEuclid<Problem> euclid{{rows, problem}};
  run_shrinking<Problem::most_limbs, Problem::schedule(Problem::usual_stop + 1)>(euclid, observer);
  return euclid.basis();
}

}  // namespace HALFSCALAR_DETAIL
