// Polynomials in one variable over a field, by the schoolbook: their degrees stay below 100.
#pragma once

#include <utility>
#include <vector>

#include <halfscalar/karati/value.hpp>

namespace HALFSCALAR_DETAIL::karati {

template <class V>
class Polynomial {
 public:
  Polynomial() = default;
  /// Low first.
  explicit Polynomial(std::vector<V> coefficients) : c_(std::move(coefficients)) { trim(); }

  [[nodiscard]] bool is_zero() const noexcept { return c_.empty(); }
  /// -1 for 0.
  [[nodiscard]] int degree() const noexcept { return static_cast<int>(c_.size()) - 1; }
  V operator[](int i) const noexcept { return i <= degree() ? c_[static_cast<size_t>(i)] : V{}; }

  friend Polynomial operator+(Polynomial f, const Polynomial& g) {
    f.c_.resize(max_of(f.c_.size(), g.c_.size()));
    for (size_t i = 0; i < g.c_.size(); ++i) f.c_[i] = f.c_[i] + g.c_[i];
    f.trim();
    return f;
  }

  friend Polynomial operator-(const Polynomial& f, Polynomial g) {
    for (V& coefficient : g.c_) coefficient = -coefficient;
    return std::move(g) + f;
  }

  friend Polynomial operator*(Polynomial f, const V& k) {
    for (V& coefficient : f.c_) coefficient = coefficient * k;
    f.trim();
    return f;
  }

  friend Polynomial operator*(const Polynomial& f, const Polynomial& g) {
    if (f.is_zero() || g.is_zero()) return {};
    std::vector<V> product(f.c_.size() + g.c_.size() - 1);
    for (size_t i = 0; i < f.c_.size(); ++i) {
      for (size_t j = 0; j < g.c_.size(); ++j) product[i + j] = product[i + j] + f.c_[i] * g.c_[j];
    }
    return Polynomial(std::move(product));
  }

  /// Returns the quotient, and leaves the remainder here. Requires: g != 0.
  Polynomial divide(const Polynomial& g) {
    const size_t top = g.c_.size() - 1;
    const V over_leading = reciprocal(g.c_[top]);
    std::vector<V> quotient(c_.size() - min_of(top, c_.size()));
    for (size_t i = quotient.size(); i-- > 0; c_.pop_back()) {
      quotient[i] = c_.back() * over_leading;
      for (size_t j = 0; j < top; ++j) c_[i + j] = c_[i + j] - quotient[i] * g.c_[j];
    }
    trim();
    return Polynomial(std::move(quotient));
  }

 private:
  void trim() noexcept {
    while (!c_.empty() && c_.back().is_zero()) c_.pop_back();
  }

  std::vector<V> c_;
};

/// Up to a constant factor.
template <class V>
Polynomial<V> common_divisor(Polynomial<V> f, Polynomial<V> g) {
  for (; !g.is_zero(); std::swap(f, g)) f.divide(g);
  return f;
}

/// By Res(f, g) = (-1)^(deg f deg g) lead(g)^(deg f - deg r) Res(g, r), where r = f mod g.
template <class V>
V resultant(Polynomial<V> f, Polynomial<V> g) {
  if (f.is_zero() || g.is_zero()) return {};
  for (V factor = V::one();; std::swap(f, g)) {
    const int before = f.degree();
    f.divide(g);
    if (f.is_zero() && g.degree() > 0) return {};
    for (int i = max_of(0, f.degree()); i < before; ++i) factor = factor * g[g.degree()];
    if (g.degree() == 0) return factor;
    if (before * g.degree() % 2 != 0) factor = -factor;
  }
}

}  // namespace HALFSCALAR_DETAIL::karati
