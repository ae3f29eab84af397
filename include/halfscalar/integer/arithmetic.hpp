// What callers need of FixedInt and verifiers do not: mixed widths, division and the modular product.
#pragma once

#include <halfscalar/integer/divide.hpp>

namespace HALFSCALAR_DETAIL {

template <size_t A, size_t B>
using Wider = FixedInt<max_of(A, B)>;

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

// The narrower operand widens, and the result wraps at the width of the wider.

template <std::size_t A, std::size_t B>
  requires(A != B)
constexpr detail::Wider<A, B> operator+(const FixedInt<A>& a, const FixedInt<B>& b) noexcept {
  return detail::resize<detail::max_of(A, B)>(a) + detail::resize<detail::max_of(A, B)>(b);
}

template <std::size_t A, std::size_t B>
  requires(A != B)
constexpr detail::Wider<A, B> operator-(const FixedInt<A>& a, const FixedInt<B>& b) noexcept {
  return detail::resize<detail::max_of(A, B)>(a) - detail::resize<detail::max_of(A, B)>(b);
}

template <std::size_t A, std::size_t B>
  requires(A != B)
constexpr detail::Wider<A, B> operator*(const FixedInt<A>& a, const FixedInt<B>& b) noexcept {
  return detail::multiply_low<detail::max_of(A, B)>(a, b);
}

// The language supplies the reversed comparisons.

template <std::size_t A, std::size_t B>
  requires(A > B)
constexpr bool operator==(const FixedInt<A>& a, const FixedInt<B>& b) noexcept {
  return a == detail::resize<A>(b);
}

template <std::size_t A, std::size_t B>
  requires(A > B)
constexpr std::strong_ordering operator<=>(const FixedInt<A>& a, const FixedInt<B>& b) noexcept {
  return a <=> detail::resize<A>(b);
}

/// Rounds down. x / 0 is 0.
template <std::size_t A, std::size_t B>
constexpr FixedInt<A> operator/(const FixedInt<A>& x, const FixedInt<B>& divisor) noexcept {
  return detail::is_zero(divisor) ? FixedInt<A>{} : detail::divide(x, divisor).quotient;
}

/// It has the divisor's width. x % 0 is as much of x as fits.
template <std::size_t A, std::size_t B>
constexpr FixedInt<B> operator%(const FixedInt<A>& x, const FixedInt<B>& divisor) noexcept {
  return detail::is_zero(divisor) ? detail::resize<B>(x) : detail::remainder(x, divisor);
}

/// a * b % m, with nothing lost to wrapping. The factors need not be reduced.
template <std::size_t A, std::size_t B, std::size_t N>
constexpr FixedInt<N> multiply_mod(const FixedInt<A>& a, const FixedInt<B>& b,
                                   const FixedInt<N>& m) noexcept {
  return detail::multiply_full(a, b) % m;
}

/// The same for a signed factor, still in [0, m).
/// So a Fraction has multiply_mod(tau, v, m) == rho.magnitude % m.
template <std::size_t A, std::size_t B, std::size_t N>
constexpr FixedInt<N> multiply_mod(const Signed<A>& a, const FixedInt<B>& b, const FixedInt<N>& m) noexcept {
  const FixedInt<N> product = multiply_mod(a.magnitude, b, m);
  return a.negative && !detail::is_zero(product) ? m - product : product;
}

}  // namespace HALFSCALAR_PUBLIC
