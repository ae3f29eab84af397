// The fastest halving of one value: Lehmer's method with centred remainders.
//
// A round runs Euclid on the top 64 bits of r0 and r1, and applies the resulting 2 x 2 matrix to the whole
// rows. Every integer combination of rows keeps r = t v (mod M). So a quotient that the dropped bits make
// slightly wrong costs only progress, and nothing tests for it. docs/halving.md bounds the result.
#pragma once

#include <halfscalar/halve/rows.hpp>

namespace HALFSCALAR_DETAIL {

/// A round's divisors have more bits than this. That keeps its matrix entries below 2^31, and the error in
/// a divisor below a twentieth.
inline constexpr int lehmer_floor_bits = 34;

/// Most rounds stop after this many steps, before the floor, so that the CPU predicts the end of the loop.
inline constexpr int lehmer_round_steps = 11;

/// Euclid on words while b >= floor. Returns the two matrix rows, each packed as x + 2^32 y, so that one
/// multiplication updates both entries. Requires: a >= b >= floor >= 2^lehmer_floor_bits.
HALFSCALAR_INLINE constexpr WordPair centred_word_steps(u64 a, u64 b, u64 floor) noexcept {
  u64 row_a = 1, row_b = u64{1} << 32;
  int steps = 0;
  do {
    const WordDivision division = divide_wide({a, 0}, b);
    const u64 r = division.remainder, row_r = row_a - division.quotient * row_b;
    // The nearer of r and b - r takes 30% fewer steps.
    const WordPair next = pick_if_below(b >> 1, r, {b - r, row_b - row_r}, {r, row_r});
    a = b, row_a = row_b;
    b = next.first, row_b = next.second;
  } while (++steps < lehmer_round_steps && b >= floor);
  return {row_a, row_b};
}

HALFSCALAR_INLINE constexpr Combination unpack_combination(u64 packed) noexcept {
  return {absolute(static_cast<std::int32_t>(packed)),
          absolute(static_cast<i64>(packed + (u64{1} << 31)) >> 32)};
}

/// Centred remainders let t reach 1.6 times Euclid's bound.
inline constexpr int lehmer_spare_bits = 1;

template <class Problem>
struct Lehmer : OnRows<Problem, lehmer_spare_bits> {
  using OnRows<Problem, lehmer_spare_bits>::rows, OnRows<Problem, lehmer_spare_bits>::problem;

  template <size_t W>
  [[nodiscard]] HALFSCALAR_INLINE constexpr bool done() const noexcept {
    return rows.template is_short<W>(problem.stop);
  }

  template <size_t W>
  HALFSCALAR_INLINE constexpr void step() noexcept {
    const LeadingWords top = leading_words<W>(rows.row0.r, rows.row1.r);
    const u64 floor = u64{1} << max_of(lehmer_floor_bits, problem.stop - top.shift);
    if (top.b < floor) [[unlikely]] {
      return rows.long_division_step();
    }
    const WordPair matrix = centred_word_steps(top.a, top.b, floor);
    rows.template transform<W>(unpack_combination(matrix.first), unpack_combination(matrix.second));
  }
};

/// A last quotient that was rounded up may make tau too long. Then longer - shorter, the row of the quotient
/// rounded down, replaces the shorter row. Requires: 0 <= shorter.rho <= longer.rho.
template <class Problem, size_t L>
HALFSCALAR_INLINE constexpr void undo_overshoot(Basis<L>& basis, const Problem& problem = {}) noexcept {
  Fraction<L>& row = basis.shorter;
  if (bit_length(row.tau.magnitude) <= problem.bits - problem.stop) [[likely]] {
    return;
  }
  if (row.tau.negative != basis.longer.tau.negative || row.tau.magnitude <= basis.longer.tau.magnitude)
    return;
  row = {{basis.longer.rho.magnitude - row.rho.magnitude, false},
         {row.tau.magnitude - basis.longer.tau.magnitude, !row.tau.negative}};
}

template <class Problem, size_t N, class Observer>
HALFSCALAR_NOINLINE constexpr auto lehmer_basis(Problem problem, const FixedInt<N>& v,
                                                Observer&& observer) noexcept {
  auto rows = first_rows<lehmer_spare_bits>(problem, v);
  Lehmer<Problem> lehmer{{rows, problem}};
  run_shrinking<Problem::most_limbs, Problem::schedule(Problem::usual_stop + 32)>(lehmer, observer);
  auto basis = lehmer.basis();
  undo_overshoot(basis, problem);
  return basis;
}

}  // namespace HALFSCALAR_DETAIL
