// A curve form, which is all that the methods know of a curve, and point arithmetic over one.
//
// The coefficients are values and not constants, because the seminumeric randomiser works on a twist.
#pragma once

#include <span>

#include <halfscalar/integer/digits.hpp>
#include <halfscalar/karati/value.hpp>

namespace HALFSCALAR_DETAIL::karati {

/// A curve with a point whose coordinates need no root, and the factor that takes known coordinates back.
template <class Form>
struct Twist {
  Form form;
  Affine<typename Form::V> point;
  typename Form::V scale;
};

template <class Form, class V = typename Form::V>
concept CurveForm =
    requires(const Form& form, const V& k, const Affine<V>& p, const Weighted<V>& w, const Ratio<V>& r) {
      { form.relation(k) } -> std::same_as<Relation<V>>;
      // The t of that relation, which is also defined for a symbolic k.
      { form.root_sum(k) } -> std::same_as<V>;
      // The sanity check: k belongs to two points over the field. On a binary curve they lie in the subgroup.
      { form.admits(k) } -> std::same_as<bool>;
      { form.lift(k) } -> std::same_as<std::optional<Affine<V>>>;
      // The bit that tells a point from its opposite in a compressed encoding.
      { form.sign(p) } -> std::same_as<bool>;
      // The affine sum, also of symbolic points. Empty if a denominator has no inverse.
      { form.chord(p, p) } -> std::same_as<std::optional<Affine<V>>>;
      // These are right for all points. `affine` is empty for a point at infinity.
      { form.neutral() } -> std::same_as<Weighted<V>>;
      { form.twice(w) } -> std::same_as<Weighted<V>>;
      { form.plus(w, p) } -> std::same_as<Weighted<V>>;
      { form.affine(w) } -> std::same_as<std::optional<Affine<V>>>;
      { form.known(w) } -> std::same_as<Ratio<V>>;
      // For the ladder. The last argument is that of the difference of the two.
      { form.ladder_twice(r) } -> std::same_as<Ratio<V>>;
      { form.ladder_sum(r, r, k) } -> std::same_as<Ratio<V>>;
      { form.summation(k) } -> std::same_as<Biquadratic<V>>;
      // Requires: admits(k).
      { form.twist(k) } -> std::same_as<Twist<Form>>;
    };

template <class Form>
using PointOn = Affine<typename Form::V>;

template <CurveForm Form, class R>
Affine<R> opposite(const Form& form, const Affine<R>& p) {
  return {p.known, form.root_sum(p.known) - p.unknown};
}

template <class V>
bool is_root(const Relation<V>& relation, const V& u) noexcept {
  return u * (u - relation.t) == relation.n;
}

template <CurveForm Form>
std::optional<PointOn<Form>> lift_with_sign(const Form& form, const typename Form::V& k, bool sign) noexcept {
  const auto point = form.lift(k);
  return !point || form.sign(*point) == sign ? point : opposite(form, *point);
}

template <class V>
bool is_same_ratio(const Ratio<V>& a, const Ratio<V>& b) noexcept {
  return a.top * b.bottom == b.top * a.bottom;
}

template <class Form, size_t Limbs>
struct Product {
  FixedInt<Limbs> scalar;
  PointOn<Form> point;
};

/// The sum of at most Most products, by Straus's method with signed windows of 4 bits.
template <size_t Most, CurveForm Form, size_t Limbs>
auto sum_of(const Form& form, const Product<Form, Limbs>* products, size_t count) noexcept {
  struct {
    SlidingWindows<Limbs> digits;
    std::optional<PointOn<Form>> odd_multiples[4];
  } terms[Most];
  HALFSCALAR_CHECK(count <= Most);
  int top = -1;
  for (size_t i = 0; i < count; ++i) {
    terms[i].digits = {{products[i].scalar, false}, 4};
    top = max_of<int>(top, terms[i].digits.top().position);
    auto multiple = form.plus(form.neutral(), products[i].point);
    const auto step = form.affine(form.twice(multiple));
    terms[i].odd_multiples[0] = products[i].point;
    for (size_t k = 1; k < 4; ++k) {
      if (step) multiple = form.plus(multiple, *step);
      terms[i].odd_multiples[k] = form.affine(multiple);
    }
  }
  auto sum = form.neutral();
  for (int position = top; position >= 0; --position) {
    sum = form.twice(sum);
    for (size_t i = 0; i < count; ++i) {
      if (terms[i].digits.top().position != position) continue;
      const int digit = terms[i].digits.top().digit;
      terms[i].digits.pop();
      if (const auto& multiple = terms[i].odd_multiples[max_of(digit, -digit) / 2])
        sum = form.plus(sum, digit > 0 ? *multiple : opposite(form, *multiple));
    }
  }
  return sum;
}

}  // namespace HALFSCALAR_DETAIL::karati
