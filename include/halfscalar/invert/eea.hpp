// The extended GCD with powers of two for quotients (ElSheikh et al., Algorithm 3), and the inverse by it.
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

namespace HALFSCALAR_PUBLIC {

/// For any M and v. The observer is called after each step with a Basis, whose rho and tau are r and t.
template <auto M, class Observer = detail::NoObserver>
[[nodiscard]] constexpr Bezout<detail::limbs_of<M>> eea_approx_q(const detail::IntFor<M>& v,
                                                                 Observer&& observer = {}) noexcept {
  constexpr std::size_t limbs = detail::limbs_of<M>;
  const auto row = heea_approx_q_basis<M, HalvingOptions{.stop_bits = 0}>(v, observer).longer;
  // One exact division gives s, for less than it costs to carry s through the loop.
  const auto product = detail::resize<2 * limbs + 1>(detail::multiply_full(row.tau.magnitude, v));
  const auto multiple =
      detail::to_signed<2 * limbs>(detail::resize<2 * limbs + 1>(row.rho.magnitude) -
                                   detail::negated_if(product, detail::mask_if(row.tau.negative)));
  return {row.rho,
          {detail::resize<limbs>(detail::divide(multiple.magnitude, M).quotient), multiple.negative},
          row.tau};
}

/// As inverse, for any M.
template <auto M>
[[nodiscard]] constexpr std::optional<detail::IntFor<M>> inverse_by_eea(const detail::IntFor<M>& v) noexcept {
  const auto row = heea_approx_q_basis<M, HalvingOptions{.stop_bits = 0}>(v).longer;
  return detail::unless_zero(detail::inverse_in_row<M>(row));
}

}  // namespace HALFSCALAR_PUBLIC
