// The fastest inverse for a modulus.
#pragma once

#include <halfscalar/core/value_if.hpp>
#include <halfscalar/halve/functions.hpp>
#include <halfscalar/invert/almost_inverse.hpp>

namespace HALFSCALAR_DETAIL {

/// The inverse in the last row of a Euclid run whose remainder is not 0, or 0 if that is not 1.
template <size_t N>
constexpr FixedInt<N> inverse_in_row(const Fraction<N>& row, const FixedInt<N>& m) noexcept {
  if (row.rho.magnitude != FixedInt<N>{{1}}) return {};
  return row.tau.negative ? m - row.tau.magnitude : row.tau.magnitude;
}

/// 1 / v modulo M, or 0, which is never an inverse, if there is none.
template <auto M, bool ShrinkLimbs = true>
HALFSCALAR_INLINE constexpr IntFor<M> inverse_or_zero(const IntFor<M>& v) noexcept {
  if constexpr (is_odd(M)) {
    return odd_inverse_or_zero<M, ShrinkLimbs>(v);
  } else {
    return inverse_in_row(
        halve_basis<M, HalvingOptions{.stop_bits = 0, .shrink_limbs = ShrinkLimbs}>(v).longer, M);
  }
}

template <size_t N>
HALFSCALAR_INLINE constexpr std::optional<FixedInt<N>> unless_zero(const FixedInt<N>& x) noexcept {
  return value_if(!is_zero(x), x);
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// 1 / v modulo any M, or nothing if v and M have a common factor. A v of M or more is reduced first.
/// Like everything here, it takes variable time.
template <auto M>
[[nodiscard]] constexpr std::optional<detail::IntFor<M>> inverse(const detail::IntFor<M>& v) noexcept {
  return detail::unless_zero(detail::inverse_or_zero<M>(v));
}

}  // namespace HALFSCALAR_PUBLIC
