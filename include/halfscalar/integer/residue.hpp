// Arithmetic modulo a constant, on fully reduced integers: for scalars, and for deriving constants.
#pragma once

#include <halfscalar/integer/divide.hpp>

namespace HALFSCALAR_DETAIL {

/// Requires: M >= 2. Operands and results are in [0, M).
template <auto M>
struct Residues {
  static constexpr size_t limbs = M.limbs.size();
  using Int = FixedInt<limbs>;

  /// x mod M for any x, by Barrett's method.
  template <size_t N>
  HALFSCALAR_NOINLINE static constexpr Int reduce(const FixedInt<N>& x) noexcept {
    if constexpr (N < used) {
      return resize<limbs>(x);
    } else {
      // The estimate drops x's low limbs and its own low products, and rounds twice: it is at most 4 short.
      constexpr size_t quotient_limbs = N - used + 1;
      const auto estimate = multiply_low<2 * quotient_limbs, max_of<size_t>(quotient_limbs, 2) - 2>(
          resize<quotient_limbs, used - 1>(x), reciprocal<N>);
      constexpr auto modulus = resize<limbs_for(bit_length(M) + 3)>(M);
      constexpr size_t width = modulus.limbs.size();
      auto r =
          resize<width>(x) - multiply_low<width>(resize<quotient_limbs, quotient_limbs>(estimate), modulus);
      for (auto smaller = r; !subtract_from(smaller, modulus);) r = smaller;
      return resize<limbs>(r);
    }
  }

  static constexpr Int add(Int a, const Int& b) noexcept {
    const bool carry = add_to(a, b);
    return carry || a >= M ? a - M : a;
  }

  static constexpr Int negate(const Int& a) noexcept { return is_zero(a) ? a : M - a; }

  static constexpr Int subtract(const Int& a, const Int& b) noexcept { return add(a, negate(b)); }

  /// The factors need not be reduced.
  template <size_t A, size_t B>
  HALFSCALAR_NOINLINE static constexpr Int multiply(const FixedInt<A>& a, const FixedInt<B>& b) noexcept {
    return reduce(multiply_full(a, b));
  }

  template <size_t N>
  static constexpr Int power(const Int& base, const FixedInt<N>& exponent) noexcept {
    Int r{{1}};
    for (int bit = bit_length(exponent) - 1; bit >= 0; --bit) {
      r = multiply(r, r);
      if (bit_at(exponent, bit)) r = multiply(r, base);
    }
    return r;
  }

 private:
  static constexpr size_t used = limbs_for(bit_length(M));

  /// floor((2^(64 N) - 1) / M), which fits its limbs even when M is a power of 2^64.
  template <size_t N>
  static constexpr auto reciprocal =
      resize<N - used + 1>(divide(FixedInt<N>{} - FixedInt<N>{{1}}, M).quotient);
};

/// For an odd P = 2^twos * odd + 1.
template <auto P>
inline constexpr int twos_of = trailing_zeros(P >> 1) + 1;

/// The Jacobi symbol (a / n), for odd n. For prime n: 1 if a is a non-zero square, -1 if it is no square.
template <size_t N>
constexpr int jacobi(FixedInt<N> a, FixedInt<N> n) noexcept {
  int symbol = 1;
  while (!is_zero(a)) {
    const int twos = trailing_zeros(a);
    a = a >> twos;
    if (twos % 2 != 0 && (n.limbs[0] % 8 == 3 || n.limbs[0] % 8 == 5)) symbol = -symbol;
    if (a.limbs[0] % 4 == 3 && n.limbs[0] % 4 == 3) symbol = -symbol;
    exchange_values(a, n);
    a = remainder(a, n);
  }
  return n == FixedInt<N>{{1}} ? symbol : 0;
}

}  // namespace HALFSCALAR_DETAIL
