// The form of a Koblitz curve. form.hpp says what each member does.
#pragma once

#include <halfscalar/karati/form.hpp>

namespace HALFSCALAR_DETAIL::karati {

/// y^2 + x y = x^3 + a x^2 + 1 over a BinaryField, in López and Dahab's coordinates (X / Z, Y / Z^2).
/// a is 1 with cofactor 2, or 0 with cofactor 4; only a twist has another.
template <Field F>
struct KoblitzForm {
  using V = Value<F>;
  V a;

  [[nodiscard]] Relation<V> relation(const V& x) const noexcept {
    return {x, square(x) * (x + a) + V::one()};
  }

  template <class R>
  static R root_sum(const R& x) {
    return x;
  }
  static bool sign(const Affine<V>& p) noexcept { return is_odd((p.unknown * reciprocal(p.known)).element); }

  /// y = x w, where w^2 + w = x + a + 1 / x^2.
  [[nodiscard]] std::optional<Affine<V>> lift(const V& x) const noexcept {
    if (x.is_zero()) return Affine<V>{x, V::one()};
    const V c = x + a + square(reciprocal(x));
    if (F::trace(c.element)) return std::nullopt;
    return Affine<V>{x, x * V{F::half_trace(c.element)}};
  }

  /// The subgroup holds the points that can be halved once, or twice for cofactor 4. A point can be halved
  /// if Tr(x) = Tr(a). Its halves have x'^2 = y + x (w + 1), where w^2 + w = x + a.
  [[nodiscard]] bool in_subgroup(const Affine<V>& p) const noexcept {
    const auto& [x, y] = p;
    if (F::trace((x + a).element)) return false;
    return !a.is_zero() || !F::trace((y + x * V{F::half_trace(x.element)}).element);
  }

  [[nodiscard]] bool admits(const V& x) const noexcept {
    if (x.is_zero() || F::trace((x + a).element)) return false;
    const auto point = lift(x);
    return point && in_subgroup(*point);
  }

  template <class R>
  [[nodiscard]] std::optional<Affine<R>> chord(const Affine<R>& p, const Affine<R>& q) const {
    const R run = p.known + q.known, over_run = reciprocal(run);
    if (over_run.is_zero()) return std::nullopt;
    const R slope = (p.unknown + q.unknown) * over_run, x = slope * slope + slope + run + R{a};
    return Affine<R>{x, slope * (q.known + x) + x + q.unknown};
  }

  static Weighted<V> neutral() noexcept { return {V::one(), {}, {}}; }

  [[nodiscard]] Weighted<V> twice(const Weighted<V>& p) const noexcept {
    const auto& [x, y, z] = p;
    const V z3 = square(x * z), z4 = square(square(z)), x3 = square(square(x)) + z4;
    return {x3, z4 * z3 + x3 * (a * z3 + square(y) + z4), z3};
  }

  [[nodiscard]] Weighted<V> plus(const Weighted<V>& p, const Affine<V>& q) const noexcept {
    const auto& [x, y, z] = p;
    if (z.is_zero()) return {q.known, q.unknown, V::one()};
    const V zz = square(z), r = q.unknown * zz + y, h = q.known * z + x;
    if (h.is_zero()) return r.is_zero() ? twice(p) : neutral();
    const V c = z * h, z3 = square(c), e = r * c, x3 = square(r) + square(h) * (c + a * zz) + e;
    return {x3, (e + z3) * (x3 + q.known * z3) + (q.known + q.unknown) * square(z3), z3};
  }

  static std::optional<Affine<V>> affine(const Weighted<V>& p) noexcept {
    const V w = reciprocal(p.z);
    return value_if(!w.is_zero(), Affine<V>{p.known * w, p.unknown * square(w)});
  }
  static Ratio<V> known(const Weighted<V>& p) noexcept { return {p.known, p.z}; }

  static Ratio<V> ladder_twice(const Ratio<V>& p) noexcept {
    return {square(square(p.top + p.bottom)), square(p.top * p.bottom)};
  }

  static Ratio<V> ladder_sum(const Ratio<V>& p, const Ratio<V>& q, const V& difference) noexcept {
    const V t = p.top * q.bottom, u = q.top * p.bottom, bottom = square(t + u);
    return {difference * bottom + t * u, bottom};
  }

  static Biquadratic<V> summation(const V& r) noexcept { return {V::one(), {}, square(r), r, {}, V::one()}; }

  /// The multiple (h, k + h y / x) is the point (h, k) of this curve.
  static Twist<KoblitzForm> twist(const V& x) noexcept {
    return {{x + square(reciprocal(x))}, {x, {}}, V::one()};
  }
};

}  // namespace HALFSCALAR_DETAIL::karati
