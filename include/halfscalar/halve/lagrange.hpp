// Halving by lattice reduction (Pornin, Optimized Lattice Basis Reduction in Dimension 2, Algorithm 3;
// with an early stop it is Algorithm 2 of ElSheikh et al.).
#pragma once

#include <halfscalar/halve/rows.hpp>
#include <halfscalar/integer/in_place.hpp>

namespace HALFSCALAR_DETAIL {

/// Reduces until the shorter row's norm has at most Stop bits, or no shorter row exists.
///
/// The norms and the inner product decide every step, so the coordinates are kept only modulo
/// 2^(64 * Coordinates), in two's complement. They are right whenever they fit.
template <class Problem, int Stop, size_t Coordinates>
struct Lagrange {
  static constexpr size_t widest = limbs_for(2 * Problem::bits);

  EuclidRow<Coordinates, Coordinates> row[2];
  FixedInt<widest> norm[2];  // r^2 + t^2.
  FixedInt<widest> p;        // The inner product, at most the larger norm. A row changes sign to keep p >= 0.
  size_t longer;             // The row with the larger norm: an exchange moves nothing.

  [[nodiscard]] HALFSCALAR_INLINE constexpr bool needs_limb(size_t i) const noexcept {
    return norm[longer].limbs[i] != 0;
  }

  template <size_t W>
  [[nodiscard]] HALFSCALAR_INLINE constexpr bool done() const noexcept {
    const FixedInt<widest>& n1 = norm[1 - longer];
    const int length1 = length_within<W>(n1);
    if (length1 <= Stop) return true;
    // A reduced basis has 2 p <= n1 <= 1.16 * modulus, so a stop above the modulus's length comes first.
    return Stop <= Problem::bits && length_within<W>(p) < length1 && p + p <= n1;
  }

  template <size_t W>
  HALFSCALAR_INLINE constexpr void step() noexcept {
    FixedInt<widest>&n0 = norm[longer], &n1 = norm[1 - longer];
    const int d = max(0, length_within<W>(p) - length_within<W>(n1));
    // The paper's N0 + 2^(2d) N1 - 2^(d + 1) p is N0 less 2^d times the old p and the new.
    subtract_shifted<W>(n0, p, d);
    const u64 negative = mask_if(subtract_shifted<W>(p, n1, d));
    subtract_shifted<W>(n0, p, d);
    negate_low_limbs_if<W>(p, negative);

    auto &row0 = row[longer], &row1 = row[1 - longer];
    subtract_shifted<Coordinates>(row0.r, row1.r, d);
    subtract_shifted<Coordinates>(row0.t, row1.t, d);
    negate_low_limbs_if<Coordinates>(row0.r, negative);
    negate_low_limbs_if<Coordinates>(row0.t, negative);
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
template <class Problem, int Stop, bool BothRows, size_t N, class Observer>
constexpr auto lagrange_basis(const FixedInt<N>& value, Observer&& observer) noexcept {
  constexpr int short_bits = min(Problem::bits, (max(Stop, Problem::bits + 1) + 1) / 2);
  constexpr size_t coordinates = limbs_for((BothRows ? Problem::bits : short_bits) + 1);
  using Reduction = Lagrange<Problem, Stop, coordinates>;
  constexpr size_t widest = Reduction::widest;
  constexpr auto m = Problem::modulus;
  constexpr auto m_squared = multiply_low<widest>(m, m);

  const auto v = Problem::residue(value);
  Reduction reduction{{{resize<coordinates>(m), {}}, {resize<coordinates>(v), {{1}}}},
                      {m_squared, multiply_low<widest>(v, v) + FixedInt<widest>{{1}}},
                      multiply_low<widest>(m, v),
                      0};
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
