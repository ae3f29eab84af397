// Halving by lattice reduction (Pornin, Optimized Lattice Basis Reduction in Dimension 2, Algorithm 3;
// with an early stop it is Algorithm 2 of ElSheikh et al.).
#pragma once

#include <halfscalar/halve/rows.hpp>
#include <halfscalar/integer/in_place.hpp>

namespace HALFSCALAR_DETAIL {

/// The stop length counts the bits of a norm.
constexpr int norm_stop(int stop_bits, int modulus_bits) noexcept {
  return stop_bits < 0 ? modulus_bits + 1 : stop_bits;
}

/// Reduces until the shorter row's norm is within the stop length, or no shorter row exists.
///
/// The norms and the inner product decide every step, so the coordinates are kept only modulo
/// 2^(64 * Coordinates), in two's complement. They are right whenever they fit.
template <class Problem, size_t Coordinates>
struct Lagrange {
  static constexpr size_t most_limbs = limbs_for(2 * Problem::most_bits);

  EuclidRow<Coordinates, Coordinates> row[2];
  FixedInt<most_limbs> norm[2];  // r^2 + t^2.
  FixedInt<most_limbs> p;  // The inner product, at most the larger norm. A row changes sign to keep p >= 0.
  size_t longer;           // The row with the larger norm: an exchange moves nothing.
  Problem problem;

  [[nodiscard]] HALFSCALAR_INLINE constexpr bool needs_limb(size_t i) const noexcept {
    return norm[longer].limbs[i] != 0;
  }

  template <size_t W>
  [[nodiscard]] HALFSCALAR_INLINE constexpr bool done() const noexcept {
    const FixedInt<most_limbs>& n1 = norm[1 - longer];
    const int length1 = length_within<W>(n1);
    const int stop = norm_stop(Problem::options.stop_bits, problem.bits);
    if (length1 <= stop) return true;
    // A reduced basis has 2 p <= n1 <= 1.16 * modulus, so a stop above the modulus's length comes first.
    return stop <= problem.bits && length_within<W>(p) < length1 && p + p <= n1;
  }

  template <size_t W>
  HALFSCALAR_INLINE constexpr void step() noexcept {
    const int d = max_of(0, length_within<W>(p) - length_within<W>(norm[1 - longer]));
    if (d >= 64) [[unlikely]] {
      return subtract_far(d);
    }
    subtract<W, false>(d);
  }

  HALFSCALAR_NOINLINE constexpr void subtract_far(int d) noexcept { subtract<most_limbs, true>(d); }

  /// Takes 2^d times the shorter row from the longer.
  template <size_t W, bool Far>
  HALFSCALAR_INLINE constexpr void subtract(int d) noexcept {
    FixedInt<most_limbs>&n0 = norm[longer], &n1 = norm[1 - longer];
    const FixedInt<W> old_p = resize<W>(p);
    FixedInt<W> new_p = old_p;
    const u64 negative = mask_if(subtract_from(new_p, times_power_of_two<W, Far>(n1, d)));
    store_low_limbs(p, with_sign(new_p, negative));
    // The paper's N0 + 2^(2d) N1 - 2^(d + 1) p is N0 less 2^d times the old p and the new.
    const FixedInt<W> loss = times_power_of_two<W, Far>(old_p + new_p, d);
    store_low_limbs(n0, resize<W>(n0) - loss);

    auto &row0 = row[longer], &row1 = row[1 - longer];
    const auto r_multiple = times_power_of_two<Coordinates, Far>(row1.r, d);
    store_low_limbs(row0.r, with_sign(row0.r - r_multiple, negative));
    const auto t_multiple = times_power_of_two<Coordinates, Far>(row1.t, d);
    store_low_limbs(row0.t, with_sign(row0.t - t_multiple, negative));
    longer = is_less<W>(norm[0], norm[1]) ? 1 : 0;
  }

  /// The row or its negative, whichever has rho >= 0.
  static constexpr Fraction<Problem::result_limbs> fraction(
      const EuclidRow<Coordinates, Coordinates>& x) noexcept {
    const u64 negative = sign_mask(x.r);
    return {to_signed<Problem::result_limbs>(negated_if(x.r, negative)),
            to_signed<Problem::result_limbs>(negated_if(x.t, negative))};
  }

  [[nodiscard]] constexpr Basis<Problem::result_limbs> basis() const noexcept {
    return {fraction(row[longer]), fraction(row[1 - longer])};
  }
};

/// The longer row is meaningless unless BothRows is set.
template <bool BothRows, class Problem, size_t N, class Observer>
constexpr auto lagrange_basis(const Problem& problem, const FixedInt<N>& value,
                              Observer&& observer) noexcept {
  constexpr int bits = Problem::most_bits;
  constexpr int short_bits = min_of(bits, (max_of(Problem::options.stop_bits, bits + 1) + 1) / 2);
  constexpr size_t coordinates = limbs_for((BothRows ? bits : short_bits) + 1);
  using Reduction = Lagrange<Problem, coordinates>;
  constexpr size_t most_limbs = Reduction::most_limbs;

  const auto m = problem.modulus, v = problem.residue(value);
  Reduction reduction{
      {{resize<coordinates>(m), {}}, {resize<coordinates>(v), {{1}}}},
      {multiply_low<most_limbs>(m, m), multiply_low<most_limbs>(v, v) + FixedInt<most_limbs>{{1}}},
      multiply_low<most_limbs>(m, v),
      0,
      problem};
  run_shrinking<most_limbs, Problem::schedule(bits + 16, most_limbs)>(reduction, observer);
  return reduction.basis();
}

}  // namespace HALFSCALAR_DETAIL
