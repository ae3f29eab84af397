// Halving by a half-GCD (hSIZE_HGCD: ElSheikh et al., Algorithm 5 and Appendix B).
//
// A half-GCD with a given floor takes Euclid's steps until the two remainders, both still at least
// 2^floor, differ by less than that. At these sizes it is Lehmer's method on the top two limbs.
#pragma once

#include <halfscalar/halve/rows.hpp>

namespace HALFSCALAR_DETAIL {

/// Whether a half-GCD can go no further. Requires: row1.r <= row0.r, which fits W limbs.
template <size_t W, class AnyRows>
HALFSCALAR_INLINE constexpr bool is_at_floor(const AnyRows& rows, int floor) noexcept {
  const FixedInt<W> r1 = resize<W>(rows.row1.r);
  return bit_length(r1) <= floor || bit_length(resize<W>(rows.row0.r) - r1) <= floor;
}

/// A division step, with the quotient one less if the remainder would be below 2^floor.
template <size_t W, class AnyRows>
HALFSCALAR_INLINE constexpr void step_above_floor(AnyRows& rows, int floor) noexcept {
  rows.template division_step<W>();
  if (bit_length(resize<W>(rows.row1.r)) > floor) return;
  const auto divisor = rows.row0;
  rows.row0 = {divisor.r + rows.row1.r, divisor.t + rows.row1.t};
  rows.row1 = divisor;
}

struct TopMatrix {
  Combination first, second;
};

/// The half-GCD of two-limb numbers a >= b. With floor >= 65 the entries are below 2^63.
HALFSCALAR_NOINLINE constexpr TopMatrix two_limb_hgcd(const FixedInt<2>& a, const FixedInt<2>& b,
                                                      int floor) noexcept {
  // Each t holds a whole matrix row as x + 2^64 y.
  EuclidRows<2, 2> rows{{a, {{1, 0}}}, {b, {{0, 1}}}};
  while (!is_at_floor<2>(rows, floor)) step_above_floor<2>(rows, floor);
  const auto unpack = [](const FixedInt<2>& t) {
    return Combination{absolute(static_cast<i64>(t.limbs[0])),
                       absolute(static_cast<i64>(t.limbs[1] + (t.limbs[0] >> 63)))};
  };
  return {unpack(rows.row0.t), unpack(rows.row1.t)};
}

template <class Problem>
struct HalfGcd : OnRows<Problem> {
  int floor;

  template <size_t W>
  [[nodiscard]] HALFSCALAR_INLINE constexpr bool done() const noexcept {
    return is_at_floor<W>(this->rows, floor);
  }

  /// The bits cut off move a result by less than 2^63 of the leading bits' units. So results of at least
  /// 2^65 units keep their sign and more than half their size, and the quotients are sure.
  template <size_t W>
  HALFSCALAR_INLINE constexpr void step() noexcept {
    auto &r0 = this->rows.row0.r, &r1 = this->rows.row1.r;
    const int shift = max_of(0, bit_length(resize<W>(r0)) - 128);
    const TopMatrix m =
        two_limb_hgcd({{word_at(r0, shift), word_at(r0, shift + 64)}},
                      {{word_at(r1, shift), word_at(r1, shift + 64)}}, max_of(65, floor - shift + 1));
    if (m.first.y == 0) return step_above_floor<W>(this->rows, floor);
    this->rows.template transform<W>(m.first, m.second);
    // Of two equal remainders Euclid would have divided by the older, whose t is the smaller.
    const auto size = [](const auto& t) { return with_sign(t, sign_mask(t)); };
    if (r0 < r1 || (rarely_equal(r0, r1) && size(this->rows.row0.t) < size(this->rows.row1.t)))
      exchange_values(this->rows.row0, this->rows.row1);
  }
};

/// With both of the paper's enhancements: the floor is the stop length, and the last row is a difference.
template <class Problem, size_t N, class Observer>
constexpr auto enhanced_hgcd_basis(const Problem& problem, const FixedInt<N>& v,
                                   Observer&& observer) noexcept {
  auto rows = first_rows(problem, v);
  HalfGcd<Problem> hgcd{{rows, problem}, problem.stop};
  run_shrinking<Problem::most_limbs, Problem::schedule(Problem::usual_stop + 64)>(hgcd, observer);
  if (bit_length(rows.row1.r) > hgcd.floor) {
    rows.push(row_difference(rows.row0, rows.row1));
    if constexpr (is_observed<Observer>) observer(rows.basis());
  }
  return rows.basis();
}

}  // namespace HALFSCALAR_DETAIL
