// The polynomial whose roots are the known coordinates of all the sums +-P_1 +- P_2 ... +- P_k. It is made
// by Semaev's recursion, or by elimination from a symbolic sum.
#pragma once

#include <halfscalar/karati/polynomial.hpp>
#include <halfscalar/karati/symbolic.hpp>

namespace HALFSCALAR_DETAIL::karati {

template <class V>
struct SumPolynomial {
  Polynomial<V> f;
  /// The number of sums. f's degree is less by the number of those that lie at infinity.
  int sums;
};

/// Semaev's f_(k+1)(known..., X), by f_(k+2)(..., r, X) = Res_Y(f_(k+1)(..., Y), f_3(Y, r, X)).
///
/// Write f_3 = A Y^2 + B Y + C, and let f have degree d. Horner's rule gives A^(d-1) f = p Y + q modulo f_3,
/// and the resultant is (p^2 C - p q B + q^2 A) / A^(d-1).
template <CurveForm Form, class V>
SumPolynomial<V> semaev_polynomial(const Form& form, std::span<const V> known) {
  using P = Polynomial<V>;
  P f({-known[0], V::one()});
  int d = 1;
  for (const V& r : known.subspan(1)) {
    const Biquadratic<V> m = form.summation(r);
    const P a({m.x2, m.x2y, m.x2y2}), b({m.x, m.xy, m.x2y}), c({m.constant, m.x, m.x2});
    P p({f[d]}), q({f[d - 1]}), power({V::one()});
    for (int i = d - 2; i >= 0; --i) {
      power = power * a;
      P next_p = q * a - p * b;
      q = power * f[i] - p * c;
      p = std::move(next_p);
    }
    f = (p * (p * c - q * b) + q * (q * a)).divide(power);
    d *= 2;
  }
  return {f, d};
}

/// The same from the known coordinate of a symbolic sum, by eliminating the unknowns from X - known
/// (Algorithms 4.2 and 4.6). `kept` is as for `eliminate`.
template <class V>
SumPolynomial<V> eliminated_polynomial(const Symbolic<V>& known, size_t kept) {
  std::vector<Polynomial<V>> difference;
  for (const V& coefficient : known.coefficients())
    difference.emplace_back(std::vector<V>{-coefficient, difference.empty() ? V::one() : V{}});
  Polynomial<V> f = eliminate(Symbolic<V, Polynomial<V>>(known.relations(), std::move(difference)), kept);
  const int sums = f.degree();
  return {std::move(f), sums};
}

template <class V>
bool share_a_sum(const SumPolynomial<V>& a, const SumPolynomial<V>& b, bool by_gcd) {
  if (a.f.degree() < a.sums && b.f.degree() < b.sums) return true;
  return by_gcd ? common_divisor(a.f, b.f).degree() > 0 : resultant(a.f, b.f).is_zero();
}

}  // namespace HALFSCALAR_DETAIL::karati
