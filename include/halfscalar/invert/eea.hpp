// EEA_approx_q: the extended GCD with powers of two for quotients (ElSheikh et al., Algorithm 3), and the
// inverse by it.
//
// It runs the loop of their Algorithm 4 to the end, which takes fewer steps than Algorithm 3 as printed.
#pragma once

#include <halfscalar/halve/heea.hpp>
#include <halfscalar/invert/inverse.hpp>

namespace halfscalar {

/// r = s * M + t * v, and r = gcd(M, v).
template <std::size_t Limbs>
struct Bezout {
  Signed<Limbs> r, s, t;
};

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

/// The options of a halving that runs until the remainder is 0.
template <HalvingOptions Options>
constexpr HalvingOptions to_the_end() noexcept {
  static_assert(Options.stop_bits < 0 && Options.multiplier == 1,
                "halfscalar: an algorithm that runs to the end takes no stop length and no multiplier");
  return with_stop(Options, 0);
}

/// One exact division gives s, for less than it costs to carry s through the loop.
template <size_t N>
constexpr Bezout<N> bezout_of(const Fraction<N>& row, const FixedInt<N>& v, const FixedInt<N>& m) noexcept {
  const auto product = resize<2 * N + 1>(multiply_full(row.tau.magnitude, v));
  const auto multiple =
      to_signed<2 * N>(resize<2 * N + 1>(row.rho.magnitude) - negated_if(product, mask_if(row.tau.negative)));
  return {row.rho, {resize<N>(divide(multiple.magnitude, m).quotient), multiple.negative}, row.tau};
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// For any M and v. The observer is called after each step with a Basis, whose rho and tau are r and t.
template <auto M, HalvingOptions Options = HalvingOptions{}, class Observer = detail::NoObserver>
[[nodiscard]] constexpr Bezout<detail::limbs_of<M>> eea_approx_q(const detail::IntFor<M>& v,
                                                                 Observer&& observer = {}) noexcept {
  return detail::bezout_of(heea_approx_q_basis<M, detail::to_the_end<Options>()>(v, observer).longer, v, M);
}

/// As inverse, for any M.
template <auto M, HalvingOptions Options = HalvingOptions{}>
[[nodiscard]] constexpr std::optional<detail::IntFor<M>> inverse_by_eea(const detail::IntFor<M>& v) noexcept {
  const auto row = heea_approx_q_basis<M, detail::to_the_end<Options>()>(v).longer;
  return detail::unless_zero(detail::inverse_in_row(row, M));
}

}  // namespace HALFSCALAR_PUBLIC
