// Halving by a half-GCD (hSIZE_HGCD: ElSheikh et al., Algorithm 5 and Appendix B).
//
// A half-GCD with a given floor takes Euclid's steps until the two remainders, both still at least
// 2^floor, differ by less than that. At these sizes it is Lehmer's method on the top two limbs.
#pragma once

#include <halfscalar/halve/euclid.hpp>

namespace halfscalar {

enum class HgcdVariant : std::uint8_t {
  /// Algorithm 5: the floor is N / 2 + 1 limbs of N, as in GMP, and divisions do the rest.
  original,
  /// The first enhancement: the floor is the first limb boundary at or above the stop length.
  lower_floor,
  /// Both enhancements: the floor is the stop length, and the answer is the difference of the two rows.
  difference,
};

}  // namespace halfscalar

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

template <class Problem, int Floor>
struct HalfGcd : RowsFor<Problem> {
  template <size_t W>
  [[nodiscard]] HALFSCALAR_INLINE constexpr bool done() const noexcept {
    return is_at_floor<W>(*this, Floor);
  }

  /// The bits cut off move a result by less than 2^63 of the leading bits' units. So results of at least
  /// 2^65 units keep their sign and more than half their size, and the quotients are sure.
  template <size_t W>
  HALFSCALAR_INLINE constexpr void step() noexcept {
    auto &r0 = this->row0.r, &r1 = this->row1.r;
    const int shift = max(0, bit_length(resize<W>(r0)) - 128);
    const TopMatrix m =
        two_limb_hgcd({{word_at(r0, shift), word_at(r0, shift + 64)}},
                      {{word_at(r1, shift), word_at(r1, shift + 64)}}, max(65, Floor - shift + 1));
    if (m.first.y == 0) return step_above_floor<W>(*this, Floor);
    this->template transform<W>(m.first, m.second);
    if (r0 < r1) exchange_values(this->row0, this->row1);
  }
};

template <class Problem, HgcdVariant Variant, size_t N, class Observer>
constexpr auto hgcd_basis(const FixedInt<N>& v, Observer&& observer) noexcept {
  constexpr int floor = Variant == HgcdVariant::difference ? Problem::stop
                        : Variant == HgcdVariant::lower_floor
                            ? 64 * ceil_div(Problem::stop, 64)
                            : max(Problem::stop, static_cast<int>(64 * (Problem::widest / 2 + 1)));
  HalfGcd<Problem, floor> hgcd{first_rows<Problem>(v)};
  run_shrinking<Problem::widest, Problem::narrowest(floor + 64)>(hgcd, observer);
  if constexpr (Variant == HgcdVariant::difference) {
    if (bit_length(hgcd.row1.r) > floor) {
      hgcd.push(row_difference(hgcd.row0, hgcd.row1));
      if constexpr (is_observed<Observer>) observer(hgcd.basis());
    }
    return hgcd.basis();
  } else {
    return euclid_basis<Problem>(hgcd, observer);
  }
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// Every variant gives what heea_division gives. An observed step is a matrix or a division.
template <auto M, HgcdVariant Variant = HgcdVariant::difference, HalvingOptions Options = HalvingOptions{},
          class Observer = detail::NoObserver>
[[nodiscard]] constexpr auto hsize_hgcd(const detail::IntFor<M>& v, Observer&& observer = {}) noexcept {
  return detail::hgcd_basis<detail::HalvingProblem<M, Options>, Variant>(v, observer).shorter;
}

}  // namespace HALFSCALAR_PUBLIC
