// Symbolic arithmetic: polynomials in the unknown coordinates u_0, u_1, ..., modulo their relations.
//
// Each u_i has degree at most 1, so k unknowns give 2^k coefficients, and bit i of an index says whether its
// monomial holds u_i. An element is low + high * u in its last unknown, and everything recurses on that.
// When every relation has two roots in the field, an element is just its 2^k values, one for each choice of
// signs: it has an inverse if none is 0, and eliminating the unknowns gives their product.
#pragma once

#include <utility>
#include <vector>

#include <halfscalar/karati/form.hpp>

namespace HALFSCALAR_DETAIL::karati {

/// The coefficients C are values, or polynomials over them. It borrows the relations.
template <class V, class C = V>
class Symbolic {
 public:
  Symbolic(const C& constant = {}) : c_{constant} {}
  Symbolic(const Relation<V>* relations, std::vector<C> coefficients)
      : relations_(relations), c_(std::move(coefficients)) {}

  static Symbolic unknown(const Relation<V>* relations, size_t i) {
    std::vector<C> coefficients(size_t{2} << i);
    coefficients[size_t{1} << i] = V::one();
    return {relations, std::move(coefficients)};
  }

  [[nodiscard]] const Relation<V>* relations() const noexcept { return relations_; }
  [[nodiscard]] const std::vector<C>& coefficients() const noexcept { return c_; }
  [[nodiscard]] bool is_zero() const noexcept { return all_zero(c_.data(), c_.size()); }

  friend Symbolic operator+(Symbolic a, const Symbolic& b) {
    a.widen_to(b);
    for (size_t i = 0; i < b.c_.size(); ++i) a.c_[i] = a.c_[i] + b.c_[i];
    return a;
  }

  friend Symbolic operator-(Symbolic a, const Symbolic& b) {
    a.widen_to(b);
    for (size_t i = 0; i < b.c_.size(); ++i) a.c_[i] = a.c_[i] - b.c_[i];
    return a;
  }

  friend Symbolic operator*(Symbolic a, const V& k) {
    for (C& coefficient : a.c_) coefficient = coefficient * k;
    return a;
  }

  friend Symbolic operator*(Symbolic a, Symbolic b) {
    a.widen_to(b), b.widen_to(a);
    const size_t size = a.c_.size();
    std::vector<C> product(size), scratch(3 * size);
    a.multiply(product.data(), a.c_.data(), b.c_.data(), size, scratch.data());
    return {a.relations_, std::move(product)};
  }

  /// The product with its conjugate in the last unknown, which is free of that unknown.
  [[nodiscard]] Symbolic without_last() const {
    const Symbolic low = half(0), high = half(1);
    const Relation<V>& last = last_relation(c_.size());
    return low * (low + high * last.t) - high * high * last.n;
  }

  /// Clears the denominator one unknown at a time (Algorithm 3.2). 0 if there is no inverse.
  friend Symbolic reciprocal(const Symbolic& a) {
    if (a.c_.size() == 1) return reciprocal(a.c_[0]);
    const Symbolic high = a.half(1);
    Symbolic conjugate = a.half(0) + high * a.last_relation(a.c_.size()).t;
    for (const C& coefficient : high.c_) conjugate.c_.push_back(-coefficient);
    return conjugate * reciprocal(a.without_last());
  }

 private:
  static bool all_zero(const C* c, size_t size) noexcept {
    for (size_t i = 0; i < size; ++i) {
      if (!c[i].is_zero()) return false;
    }
    return true;
  }

  [[nodiscard]] const Relation<V>& last_relation(size_t size) const noexcept {
    return relations_[trailing_zeros(u64{size}) - 1];
  }

  [[nodiscard]] Symbolic half(size_t which) const {
    const C* const first = c_.data() + which * c_.size() / 2;
    return {relations_, {first, first + c_.size() / 2}};
  }

  void widen_to(const Symbolic& other) {
    if (c_.size() < other.c_.size()) c_.resize(other.c_.size()), relations_ = other.relations_;
  }

  /// Karatsuba's method, with u^2 = t u + n. It needs 3 * size of scratch.
  void multiply(C* out, const C* a, const C* b, size_t size, C* scratch) const {
    if (size == 1) {
      *out = *a * *b;
      return;
    }
    const size_t h = size / 2;
    if (all_zero(a + h, h)) std::swap(a, b);
    multiply(out, a, b, h, scratch);
    if (all_zero(b + h, h)) return multiply(out + h, a + h, b, h, scratch);

    C *const high = scratch, *const a_sum = high + h, *const b_sum = a_sum + h;
    for (size_t i = 0; i < h; ++i) a_sum[i] = a[i] + a[h + i], b_sum[i] = b[i] + b[h + i];
    multiply(high, a + h, b + h, h, b_sum + h);
    multiply(out + h, a_sum, b_sum, h, b_sum + h);
    const Relation<V>& last = last_relation(size);
    for (size_t i = 0; i < h; ++i) {
      out[h + i] = out[h + i] - out[i] - high[i] + high[i] * last.t;
      out[i] = out[i] + high[i] * last.n;
    }
  }

  const Relation<V>* relations_ = nullptr;
  std::vector<C> c_;
};

/// Eliminates the unknowns, all but `kept` of them, and gives the constant coefficient.
///
/// The known coordinate of a sum of symbolic points stays the same if all their signs change. So the first of
/// those unknowns goes by itself, once the others have: keep 1.
template <class V, class C>
C eliminate(Symbolic<V, C> x, size_t kept) {
  while (x.coefficients().size() > size_t{1} << kept) x = x.without_last();
  return x.coefficients()[0];
}

/// The sum of `start`, if any, and the points (known[i], u_i). Empty if, for some signs, a step adds a point
/// to itself or its opposite.
template <CurveForm Form, class V = typename Form::V>
std::optional<Affine<Symbolic<V>>> symbolic_sum(const Form& form, const Affine<V>* start,
                                                std::span<const V> known, const Relation<V>* relations) {
  std::optional<Affine<Symbolic<V>>> sum;
  if (start != nullptr) sum = {start->known, start->unknown};
  for (size_t i = 0; i < known.size(); ++i) {
    const Affine<Symbolic<V>> point{known[i], Symbolic<V>::unknown(relations, i)};
    sum = sum ? form.chord(*sum, point) : point;
    if (!sum) break;
  }
  return sum;
}

}  // namespace HALFSCALAR_DETAIL::karati
