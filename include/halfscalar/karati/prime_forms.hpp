// The forms of curves over a prime field. form.hpp says what each member does.
#pragma once

#include <halfscalar/integer/residue.hpp>
#include <halfscalar/karati/form.hpp>

namespace HALFSCALAR_DETAIL::karati {

/// What follows from a relation u^2 = n.
template <Field F>
struct SquareRootForm {
  using V = Value<F>;

  template <class R>
  static R root_sum(const R& /*k*/) {
    return R{};
  }
  static bool sign(const Affine<V>& p) noexcept { return is_odd(p.unknown.element); }

  static bool has_two_roots(const Relation<V>& relation) noexcept {
    return jacobi(relation.n.element, F::size) == 1;
  }

  static std::optional<Affine<V>> with_root(const V& k, const Relation<V>& relation) noexcept {
    const auto root = F::square_root(relation.n.element);
    return value_if(root.has_value(), Affine<V>{k, {root.value_or(F::one())}});
  }
};

/// y^2 = x^3 + a x + b, in Jacobian coordinates (X / Z^2, Y / Z^3).
template <Field F>
struct WeierstrassForm : SquareRootForm<F> {
  using V = Value<F>;
  V a, b;

  [[nodiscard]] Relation<V> relation(const V& x) const noexcept { return {{}, (square(x) + a) * x + b}; }
  [[nodiscard]] bool admits(const V& x) const noexcept { return this->has_two_roots(relation(x)); }
  [[nodiscard]] std::optional<Affine<V>> lift(const V& x) const noexcept {
    return this->with_root(x, relation(x));
  }

  template <class R>
  static std::optional<Affine<R>> chord(const Affine<R>& p, const Affine<R>& q) {
    const R over_run = reciprocal(q.known - p.known);
    if (over_run.is_zero()) return std::nullopt;
    const R slope = (q.unknown - p.unknown) * over_run, x = slope * slope - p.known - q.known;
    return Affine<R>{x, slope * (q.known - x) - q.unknown};
  }

  static Weighted<V> neutral() noexcept { return {V::one(), V::one(), {}}; }

  [[nodiscard]] Weighted<V> twice(const Weighted<V>& p) const noexcept {
    const auto& [x, y, z] = p;
    const V yy = square(y), s = 4 * (x * yy), m = 3 * square(x) + a * square(square(z)),
            x3 = square(m) - s - s;
    return {x3, m * (s - x3) - 8 * square(yy), (y + y) * z};
  }

  [[nodiscard]] Weighted<V> plus(const Weighted<V>& p, const Affine<V>& q) const noexcept {
    const auto& [x, y, z] = p;
    if (z.is_zero()) return {q.known, q.unknown, V::one()};
    const V zz = square(z), h = q.known * zz - x, r = q.unknown * zz * z - y;
    if (h.is_zero()) return r.is_zero() ? twice(p) : neutral();
    const V hh = square(h), hhh = hh * h, v = x * hh, x3 = square(r) - hhh - v - v;
    return {x3, r * (v - x3) - y * hhh, z * h};
  }

  static std::optional<Affine<V>> affine(const Weighted<V>& p) noexcept {
    const V w = reciprocal(p.z), ww = square(w);
    return value_if(!w.is_zero(), Affine<V>{p.known * ww, p.unknown * ww * w});
  }
  static Ratio<V> known(const Weighted<V>& p) noexcept { return {p.known, square(p.z)}; }

  [[nodiscard]] Ratio<V> ladder_twice(const Ratio<V>& p) const noexcept {
    const auto& [x, z] = p;
    const V xx = square(x), zz = square(z), azz = a * zz, bzzz = b * zz * z;
    return {square(xx - azz) - 8 * (x * bzzz), 4 * (z * (x * (xx + azz) + bzzz))};
  }

  [[nodiscard]] Ratio<V> ladder_sum(const Ratio<V>& p, const Ratio<V>& q,
                                    const V& difference) const noexcept {
    const V t = p.top * q.bottom, u = q.top * p.bottom, z = p.bottom * q.bottom, bottom = square(t - u);
    return {2 * ((t + u) * (p.top * q.top + a * z)) + 4 * (b * square(z)) - difference * bottom, bottom};
  }

  [[nodiscard]] Biquadratic<V> summation(const V& r) const noexcept {
    return {V::one(),
            -(r + r),
            square(r),
            -(2 * (square(r) + a)),
            -(2 * (a * r + b + b)),
            square(a) - 4 * (b * r)};
  }

  /// With f = y^2, the multiple (h, k y) is the point (f h, f^2 k) of this curve.
  [[nodiscard]] Twist<WeierstrassForm> twist(const V& x) const noexcept {
    const V f = relation(x).n, ff = square(f);
    return {{{}, a * ff, b * ff * f}, {f * x, ff}, reciprocal(f)};
  }
};

/// a x^2 + y^2 = 1 + d x^2 y^2, with a complete addition law, in coordinates (Y / Z, X / Z).
template <Field F>
struct EdwardsForm : SquareRootForm<F> {
  using V = Value<F>;
  V a, d;

  [[nodiscard]] Relation<V> relation(const V& y) const noexcept {
    return {{}, (square(y) - V::one()) * reciprocal(d * square(y) - a)};
  }
  [[nodiscard]] bool admits(const V& y) const noexcept { return this->has_two_roots(relation(y)); }
  [[nodiscard]] std::optional<Affine<V>> lift(const V& y) const noexcept {
    return this->with_root(y, relation(y));
  }

  template <class R>
  [[nodiscard]] std::optional<Affine<R>> chord(const Affine<R>& p, const Affine<R>& q) const {
    const R one{V::one()}, xx = p.unknown * q.unknown, yy = p.known * q.known, e = xx * yy * d;
    const R over_both = reciprocal(one - e * e);
    if (over_both.is_zero()) return std::nullopt;
    return Affine<R>{(yy - xx * a) * (one + e) * over_both,
                     (p.unknown * q.known + p.known * q.unknown) * (one - e) * over_both};
  }

  static Weighted<V> neutral() noexcept { return {V::one(), {}, V::one()}; }

  [[nodiscard]] Weighted<V> twice(const Weighted<V>& p) const noexcept {
    const auto& [y, x, z] = p;
    const V axx = a * square(x), yy = square(y), f = axx + yy, j = f - 2 * square(z);
    return {f * (axx - yy), (x + x) * y * j, f * j};
  }

  [[nodiscard]] Weighted<V> plus(const Weighted<V>& p, const Affine<V>& q) const noexcept {
    const auto& [y, x, z] = p;
    const V xx = x * q.unknown, yy = y * q.known, e = d * xx * yy, zz = square(z), f = zz - e, g = zz + e;
    return {z * g * (yy - a * xx), z * f * ((x + y) * (q.unknown + q.known) - xx - yy), f * g};
  }

  static std::optional<Affine<V>> affine(const Weighted<V>& p) noexcept {
    const V w = reciprocal(p.z);
    return Affine<V>{p.known * w, p.unknown * w};
  }
  static Ratio<V> known(const Weighted<V>& p) noexcept { return {p.known, p.z}; }

  [[nodiscard]] Ratio<V> ladder_twice(const Ratio<V>& p) const noexcept {
    const V yy = square(p.top), zz = square(p.bottom), dyy = d * yy, azz = a * zz, ends = dyy * yy + azz * zz;
    return {2 * (azz * yy) - ends, ends - 2 * (dyy * zz)};
  }

  [[nodiscard]] Ratio<V> ladder_sum(const Ratio<V>& p, const Ratio<V>& q,
                                    const V& difference) const noexcept {
    const V t = p.top * q.bottom, u = q.top * p.bottom, y = p.top * q.top, z = p.bottom * q.bottom;
    const V bottom = d * (square(y) - square(t) - square(u)) + a * square(z);
    return {2 * ((a - d) * y * z) - difference * bottom, bottom};
  }

  [[nodiscard]] Biquadratic<V> summation(const V& r) const noexcept {
    const V less = square(r) - V::one();
    return {d * less, {}, a - d * square(r), 2 * ((d - a) * r), {}, a * less};
  }

  /// With f = x^2, the multiple (h x, k) is the point (h, k) of this curve.
  [[nodiscard]] Twist<EdwardsForm> twist(const V& y) const noexcept {
    const V f = relation(y).n;
    return {{{}, a * f, d * f}, {y, V::one()}, V::one()};
  }
};

}  // namespace HALFSCALAR_DETAIL::karati
