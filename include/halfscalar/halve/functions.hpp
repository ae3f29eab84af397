// The halving functions of docs/halving.md, for a constant modulus. Verifiers take halvers.hpp instead.
#pragma once

#include <halfscalar/halve/halvers.hpp>
#include <halfscalar/halve/heea.hpp>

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

constexpr HalvingOptions with_stop(HalvingOptions options, int stop_bits) noexcept {
  options.stop_bits = stop_bits;
  return options;
}

/// For the variants that end with divisions.
template <HgcdVariant Variant>
constexpr int hgcd_floor(int bits, int stop) noexcept {
  if (Variant == HgcdVariant::lower_floor) return 64 * ceil_div(stop, 64);
  return max_of(stop, static_cast<int>(64 * (limbs_for(bits) / 2 + 1)));
}

template <HgcdVariant Variant, class Problem, size_t N, class Observer>
constexpr auto hgcd_basis(const Problem& problem, const FixedInt<N>& v, Observer&& observer) noexcept {
  if constexpr (Variant == HgcdVariant::difference) {
    return enhanced_hgcd_basis(problem, v, observer);
  } else {
    constexpr int usual_floor = hgcd_floor<Variant>(Problem::most_bits, Problem::usual_stop);
    auto rows = first_rows(problem, v);
    HalfGcd<Problem> hgcd{{rows, problem}, hgcd_floor<Variant>(problem.bits, problem.stop)};
    run_shrinking<Problem::most_limbs, Problem::schedule(usual_floor + 64)>(hgcd, observer);
    return euclid_basis(problem, rows, observer);
  }
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// Both rows of halve.
template <auto M, HalvingOptions Options = HalvingOptions{}, class Observer = detail::NoObserver>
[[nodiscard]] constexpr auto halve_basis(const detail::IntFor<M>& v, Observer&& observer = {}) noexcept {
  return detail::lehmer_basis(detail::HalvingProblem<M, Options>{}, v, observer);
}

/// As heea_approx_q, but faster, and rho or tau may on rare inputs have one bit more.
/// An observed step is a round.
template <auto M, HalvingOptions Options = HalvingOptions{}, class Observer = detail::NoObserver>
[[nodiscard]] constexpr auto halve(const detail::IntFor<M>& v, Observer&& observer = {}) noexcept {
  return detail::lehmer_basis(detail::HalvingProblem<M, Options>{}, v, observer).shorter;
}

/// The first row of Euclid's algorithm whose remainder is short. The contract is heea_approx_q's.
template <auto M, HalvingOptions Options = HalvingOptions{}, class Observer = detail::NoObserver>
[[nodiscard]] constexpr auto heea_division(const detail::IntFor<M>& v, Observer&& observer = {}) noexcept {
  constexpr detail::HalvingProblem<M, Options> problem{};
  return detail::euclid_basis(problem, detail::first_rows(problem, v), observer).shorter;
}

/// Every variant gives what heea_division gives. An observed step is a matrix or a division.
template <auto M, HgcdVariant Variant = HgcdVariant::difference, HalvingOptions Options = HalvingOptions{},
          class Observer = detail::NoObserver>
[[nodiscard]] constexpr auto hsize_hgcd(const detail::IntFor<M>& v, Observer&& observer = {}) noexcept {
  return detail::hgcd_basis<Variant>(detail::HalvingProblem<M, Options>{}, v, observer).shorter;
}

/// Writes v as a short Fraction. The observer is called with a Basis after each step.
///
/// Ensures: rho = tau * v (mod M), rho >= 0, tau != 0 and rho^2 + tau^2 < 2^(b + 1), for M of b bits.
///          A v of M or more is reduced first.
template <auto M, HalvingOptions Options = HalvingOptions{}, class Observer = detail::NoObserver>
[[nodiscard]] constexpr auto reduce_basis(const detail::IntFor<M>& v, Observer&& observer = {}) noexcept {
  constexpr detail::HalvingProblem<M, Options> problem{};
  return detail::lagrange_basis<detail::is_observed<Observer>>(problem, v, observer).shorter;
}

/// As reduce_basis, run to the end: no other fraction for v has a smaller rho^2 + tau^2.
template <auto M, HalvingOptions Options = HalvingOptions{}, class Observer = detail::NoObserver>
[[nodiscard]] constexpr auto shortest_fraction(const detail::IntFor<M>& v,
                                               Observer&& observer = {}) noexcept {
  static_assert(Options.stop_bits < 0, "halfscalar: shortest_fraction has no stop length");
  return reduce_basis<M, detail::with_stop(Options, 0)>(v, observer);
}

}  // namespace HALFSCALAR_PUBLIC
