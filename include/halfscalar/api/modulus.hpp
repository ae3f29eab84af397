// Halving and inversion modulo a number that is known only at run time. Its limb count is fixed.
//
// Each function runs the code of its namesake for a constant, and gives the same result.
#pragma once

#include <halfscalar/halve/functions.hpp>
#include <halfscalar/invert/eea.hpp>

namespace halfscalar {

/// An integer of 2 or more. It need not fill its limbs, though the work is sized for one that does.
template <std::size_t Limbs>
class Modulus {
 public:
  using Int = FixedInt<Limbs>;

  /// Empty for 0 and 1.
  [[nodiscard]] HALFSCALAR_TAGGED static constexpr std::optional<Modulus> from(const Int& value) noexcept {
    if (bit_length(value) < 2) return std::nullopt;
    return Modulus(value);
  }

  [[nodiscard]] HALFSCALAR_TAGGED constexpr const Int& value() const noexcept { return value_; }

 private:
  HALFSCALAR_TAGGED constexpr explicit Modulus(const Int& value) noexcept : value_(value) {}

  Int value_;
};

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

/// As HalvingProblem.
template <size_t N, HalvingOptions Options>
struct RunTimeProblem : HalvingShape<64 * N, N, Options> {
  static_assert(Options.multiplier == 1, "halfscalar: multiply a run-time modulus yourself");

  constexpr explicit RunTimeProblem(const Modulus<N>& m) noexcept
      : modulus(m.value()), bits(bit_length(modulus)), stop(RunTimeProblem::stop_for(bits)) {}

  [[nodiscard]] constexpr FixedInt<N> residue(const FixedInt<N>& v) const noexcept {
    return reduced(v, modulus);
  }

  FixedInt<N> modulus;
  int bits, stop;
};

/// As OddConstant.
template <size_t N>
struct OddNumber {
  FixedInt<N> value;
  u64 word_inverse;
};

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

template <HalvingOptions Options = HalvingOptions{}, std::size_t N, class Observer = detail::NoObserver>
[[nodiscard]] constexpr Basis<N> heea_approx_q_basis(const Modulus<N>& m, const typename Modulus<N>::Int& v,
                                                     Observer&& observer = {}) noexcept {
  return detail::heea_basis(detail::RunTimeProblem<N, Options>(m), v, observer);
}

template <HalvingOptions Options = HalvingOptions{}, std::size_t N, class Observer = detail::NoObserver>
[[nodiscard]] constexpr Fraction<N> heea_approx_q(const Modulus<N>& m, const typename Modulus<N>::Int& v,
                                                  Observer&& observer = {}) noexcept {
  return heea_approx_q_basis<Options>(m, v, observer).shorter;
}

template <HalvingOptions Options = HalvingOptions{}, std::size_t N, class Observer = detail::NoObserver>
[[nodiscard]] constexpr Basis<N> halve_basis(const Modulus<N>& m, const typename Modulus<N>::Int& v,
                                             Observer&& observer = {}) noexcept {
  return detail::lehmer_basis(detail::RunTimeProblem<N, Options>(m), v, observer);
}

template <HalvingOptions Options = HalvingOptions{}, std::size_t N, class Observer = detail::NoObserver>
[[nodiscard]] constexpr Fraction<N> halve(const Modulus<N>& m, const typename Modulus<N>::Int& v,
                                          Observer&& observer = {}) noexcept {
  return halve_basis<Options>(m, v, observer).shorter;
}

template <HalvingOptions Options = HalvingOptions{}, std::size_t N, class Observer = detail::NoObserver>
[[nodiscard]] constexpr Fraction<N> heea_division(const Modulus<N>& m, const typename Modulus<N>::Int& v,
                                                  Observer&& observer = {}) noexcept {
  const detail::RunTimeProblem<N, Options> problem(m);
  return detail::euclid_basis(problem, detail::first_rows(problem, v), observer).shorter;
}

template <HgcdVariant Variant = HgcdVariant::difference, HalvingOptions Options = HalvingOptions{},
          std::size_t N, class Observer = detail::NoObserver>
[[nodiscard]] constexpr Fraction<N> hsize_hgcd(const Modulus<N>& m, const typename Modulus<N>::Int& v,
                                               Observer&& observer = {}) noexcept {
  return detail::hgcd_basis<Variant>(detail::RunTimeProblem<N, Options>(m), v, observer).shorter;
}

template <HalvingOptions Options = HalvingOptions{}, std::size_t N, class Observer = detail::NoObserver>
[[nodiscard]] constexpr Fraction<N> reduce_basis(const Modulus<N>& m, const typename Modulus<N>::Int& v,
                                                 Observer&& observer = {}) noexcept {
  return detail::lagrange_basis<detail::is_observed<Observer>>(detail::RunTimeProblem<N, Options>(m), v,
                                                               observer)
      .shorter;
}

template <HalvingOptions Options = HalvingOptions{}, std::size_t N, class Observer = detail::NoObserver>
[[nodiscard]] constexpr Fraction<N> shortest_fraction(const Modulus<N>& m, const typename Modulus<N>::Int& v,
                                                      Observer&& observer = {}) noexcept {
  static_assert(Options.stop_bits < 0, "halfscalar: shortest_fraction has no stop length");
  return reduce_basis<detail::with_stop(Options, 0)>(m, v, observer);
}

template <HalvingOptions Options = HalvingOptions{}, std::size_t N, class Observer = detail::NoObserver>
[[nodiscard]] constexpr Bezout<N> eea_approx_q(const Modulus<N>& m, const typename Modulus<N>::Int& v,
                                               Observer&& observer = {}) noexcept {
  return detail::bezout_of(heea_approx_q_basis<detail::to_the_end<Options>()>(m, v, observer).longer, v,
                           m.value());
}

template <HalvingOptions Options = HalvingOptions{}, std::size_t N>
[[nodiscard]] constexpr std::optional<FixedInt<N>> inverse_by_eea(
    const Modulus<N>& m, const typename Modulus<N>::Int& v) noexcept {
  const Fraction<N> row = heea_approx_q_basis<detail::to_the_end<Options>()>(m, v).longer;
  return detail::unless_zero(detail::inverse_in_row(row, m.value()));
}

template <std::size_t N>
[[nodiscard]] constexpr std::optional<FixedInt<N>> inverse(const Modulus<N>& m,
                                                           const typename Modulus<N>::Int& v) noexcept {
  if (!detail::is_odd(m.value())) {
    const Fraction<N> row = halve_basis<HalvingOptions{.stop_bits = 0}>(m, v).longer;
    return detail::unless_zero(detail::inverse_in_row(row, m.value()));
  }
  const detail::OddNumber<N> odd{m.value(), detail::negated_word_inverse(m.value().limbs[0])};
  return detail::unless_zero(detail::odd_modulus_inverse<true>(detail::reduced(v, m.value()), odd));
}

}  // namespace HALFSCALAR_PUBLIC
