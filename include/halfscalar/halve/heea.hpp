// heea_approx_q, the paper's halving, for a constant modulus. approximate_euclid.hpp has its steps.
#pragma once

#include <halfscalar/halve/approximate_euclid.hpp>

namespace HALFSCALAR_PUBLIC {

/// Both rows of heea_approx_q. The longer row's tau obeys the same bound as the shorter's.
template <auto M, HalvingOptions Options = HalvingOptions{}, class Observer = detail::NoObserver>
[[nodiscard]] constexpr auto heea_approx_q_basis(const detail::IntFor<M>& v,
                                                 Observer&& observer = {}) noexcept {
  return detail::heea_basis(detail::HalvingProblem<M, Options>{}, v, observer);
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
