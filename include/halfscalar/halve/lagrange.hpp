// Halving by lattice reduction (Pornin, Optimized Lattice Basis Reduction in Dimension 2, Algorithm 3;
// with an early stop it is Algorithm 2 of ElSheikh et al.).
#pragma once

#include <halfscalar/halve/rows.hpp>

namespace HALFSCALAR_DETAIL {

/// Reduces until the shorter row's norm has at most Stop bits, or no shorter row exists.
///
/// The norms and the inner product decide every step, so the coordinates are kept only modulo
/// 2^(64 * Coordinates), in two's complement. They are right whenever they fit.
template <class Problem, int Stop, size_t Coordinates>
struct Lagrange {
  static constexpr size_t widest = limbs_for(2 * Problem::bits);

  EuclidRow<Coordinates, Coordinates> row0, row1;
  FixedInt<widest> norm0, norm1;  // r^2 + t^2; norm1 <= norm0.
  FixedInt<widest> p;             // The inner product, at most norm0. row0 takes the sign that keeps p >= 0.

  [[nodiscard]] HALFSCALAR_INLINE constexpr bool needs_limb(size_t i) const noexcept {
    return norm0.limbs[i] != 0;
  }

  template <size_t W>
  [[nodiscard]] HALFSCALAR_INLINE constexpr bool done() const noexcept {
    const FixedInt<W> n1 = resize<W>(norm1);
    if (bit_length(n1) <= Stop) return true;
    // A reduced basis has norm1 <= 1.16 * modulus, so a stop above the modulus's length comes first.
    return Stop <= Problem::bits && resize<W>(p) <= shifted_down(resize<W + 1>(n1), 1);
  }

  template <size_t W>
  HALFSCALAR_INLINE constexpr void step() noexcept {
    const FixedInt<W> old_p = resize<W>(p), n1 = resize<W>(norm1);
    const int d = max(0, bit_length(old_p) - bit_length(n1));
    FixedInt<W> new_p = old_p;
    const u64 negative = mask_if(subtract_from(new_p, shifted_up(n1, d)));
    // The paper's N0 + 2^(2d) N1 - 2^(d + 1) p, with one shift fewer.
    const FixedInt<W> norm = resize<W>(norm0) - shifted_up(old_p + new_p, d);
    p = resize<widest>(negated_if(new_p, negative));
    norm0 = resize<widest>(norm);
    row0 = {negated_if(row0.r - shifted_up(row1.r, d), negative),
            negated_if(row0.t - shifted_up(row1.t, d), negative)};
    if (norm < n1) {
      exchange_values(row0, row1);
      norm0 = resize<widest>(n1);
      norm1 = resize<widest>(norm);
    }
  }

  /// The row or its negative, whichever has rho >= 0.
  static constexpr Fraction<Problem::result_limbs> fraction(
      const EuclidRow<Coordinates, Coordinates>& row) noexcept {
    const u64 negative = sign_mask(row.r);
    return {to_signed<Problem::result_limbs>(negated_if(row.r, negative)),
            to_signed<Problem::result_limbs>(negated_if(row.t, negative))};
  }

  [[nodiscard]] constexpr Basis<Problem::result_limbs> basis() const noexcept {
    return {fraction(row0), fraction(row1)};
  }
};

/// The longer row is meaningless unless BothRows is set.
template <class Problem, int Stop, bool BothRows, size_t N, class Observer>
constexpr auto lagrange_basis(const FixedInt<N>& value, Observer&& observer) noexcept {
  constexpr int short_bits = min(Problem::bits, (max(Stop, Problem::bits + 1) + 1) / 2);
  constexpr size_t coordinates = limbs_for((BothRows ? Problem::bits : short_bits) + 1);
  using Reduction = Lagrange<Problem, Stop, coordinates>;
  constexpr size_t widest = Reduction::widest;
  constexpr auto m = Problem::modulus;
  constexpr auto m_squared = multiply_low<widest>(m, m);

  const auto v = Problem::residue(value);
  Reduction reduction{{resize<coordinates>(m), {}},
                      {resize<coordinates>(v), {{1}}},
                      m_squared,
                      multiply_low<widest>(v, v) + FixedInt<widest>{{1}},
                      multiply_low<widest>(m, v)};
  run_shrinking<widest, Problem::narrowest(Problem::bits + 16, widest)>(reduction, observer);
  return reduction.basis();
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// Writes v as a short Fraction. The observer is called with a Basis after each step.
///
/// Ensures: rho = tau * v (mod M), rho >= 0, tau != 0 and rho^2 + tau^2 < 2^(b + 1), for M of b bits.
///          A v of M or more is reduced first.
template <auto M, HalvingOptions Options = HalvingOptions{}, class Observer = detail::NoObserver>
[[nodiscard]] constexpr auto reduce_basis(const detail::IntFor<M>& v, Observer&& observer = {}) noexcept {
  using Problem = detail::HalvingProblem<M, Options>;
  constexpr int stop = Options.stop_bits < 0 ? Problem::bits + 1 : Options.stop_bits;
  return detail::lagrange_basis<Problem, stop, detail::is_observed<Observer>>(v, observer).shorter;
}

/// As reduce_basis, run to the end: no other fraction for v has a smaller rho^2 + tau^2.
template <auto M, HalvingOptions Options = HalvingOptions{}, class Observer = detail::NoObserver>
[[nodiscard]] constexpr auto shortest_fraction(const detail::IntFor<M>& v,
                                               Observer&& observer = {}) noexcept {
  static_assert(Options.stop_bits < 0, "halfscalar: shortest_fraction has no stop length");
  return reduce_basis<M, HalvingOptions{0, Options.multiplier, Options.shrink_limbs}>(v, observer);
}

}  // namespace HALFSCALAR_PUBLIC
