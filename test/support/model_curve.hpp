// The oracle for curve arithmetic: the textbook's affine formulas, on Boost's integers.
#pragma once

#include <optional>
#include <ostream>
#include <type_traits>
#include <vector>

#include "support/big_int.hpp"

namespace halfscalar::test {

inline BigInt big_power(BigInt base, BigInt exponent, const BigInt& modulus) {
  BigInt r = 1;
  for (; exponent != 0; exponent >>= 1, base = base * base % modulus) {
    if (bit_test(exponent, 0)) r = r * base % modulus;
  }
  return r;
}

/// For 0 <= x < p, an odd prime.
inline bool is_square(const BigInt& x, const BigInt& p) { return big_power(x, p / 2, p) <= 1; }

/// By Cipolla's method, which the library does not use. Requires: x is a square below p.
inline BigInt big_square_root(const BigInt& x, const BigInt& p) {
  if (x == 0) return 0;
  BigInt t = 0;
  while (is_square(big_mod(t * t - x, p), p)) ++t;
  const BigInt w = big_mod(t * t - x, p), exponent = (p + 1) / 2;
  BigInt u = 1, v = 0;  // u + v sqrt(w)
  for (int bit = big_length(exponent) - 1; bit >= 0; --bit) {
    const BigInt su = (u * u + v * v * w) % p, sv = 2 * u * v % p;
    const bool set = bit_test(exponent, static_cast<unsigned>(bit));
    u = set ? (su * t + sv * w) % p : su;
    v = set ? (su + sv * t) % p : sv;
  }
  return u;
}

/// The neutral point is (0, 1) on either kind of curve, and marked.
struct ModelPoint {
  BigInt x = 0, y = 1;
  bool neutral = true;

  bool operator==(const ModelPoint&) const = default;
  friend std::ostream& operator<<(std::ostream& out, const ModelPoint& point) {
    return point.neutral ? out << "neutral" : out << '(' << point.x << ", " << point.y << ')';
  }
};

struct ModelCurve {
  bool edwards;
  BigInt p, order, a, d_or_b;
  unsigned cofactor;
  ModelPoint base;

  template <class Curve>
  static ModelCurve of() {
    const ModelPoint base{parameter(Curve::base_x), parameter(Curve::base_y), false};
    const BigInt p = parameter(Curve::p), order = parameter(Curve::order);
    if constexpr (requires { Curve::d; }) {
      return {true, p, order, parameter(Curve::a), parameter(Curve::d), Curve::cofactor, base};
    } else {
      return {false, p, order, parameter(Curve::a), parameter(Curve::b), 1, base};
    }
  }

  ModelPoint negate(const ModelPoint& u) const {
    if (u.neutral) return u;
    return edwards ? point(-u.x, u.y) : point(u.x, -u.y);
  }

  ModelPoint add(const ModelPoint& u, const ModelPoint& v) const {
    if (edwards) {
      const BigInt k = d_or_b * u.x * v.x * u.y * v.y % p, reciprocal = big_inverse(1 - k * k, p);
      return point((u.x * v.y + u.y * v.x) * (1 - k) * reciprocal,
                   (u.y * v.y - a * u.x * v.x) * (1 + k) * reciprocal);
    }
    if (u.neutral || v.neutral) return u.neutral ? v : u;
    if (u == negate(v)) return {};
    const BigInt slope =
        u == v ? (3 * u.x * u.x + a) * big_inverse(2 * u.y, p) : (v.y - u.y) * big_inverse(v.x - u.x, p);
    const BigInt x = (slope * slope - u.x - v.x) % p;
    return point(x, slope * (u.x - x) - u.y);
  }

  /// Plain double-and-add, for k >= 0.
  ModelPoint multiply(BigInt k, ModelPoint u) const {
    ModelPoint sum;
    for (; k != 0; k >>= 1, u = add(u, u)) {
      if (bit_test(k, 0)) sum = add(sum, u);
    }
    return sum;
  }

  /// The coordinate that a compressed point keeps, and whether the other one is odd.
  const BigInt& kept(const ModelPoint& u) const { return edwards ? u.y : u.x; }
  bool is_odd(const ModelPoint& u) const { return bit_test(edwards ? u.x : u.y, 0); }

  /// The point that is not odd and keeps this coordinate, if there is one.
  std::optional<ModelPoint> lift(const BigInt& c) const {
    const BigInt square =
        big_mod(edwards ? (c * c - 1) * big_inverse(d_or_b * c * c - a, p) : (c * c + a) * c + d_or_b, p);
    if (!is_square(square, p)) return std::nullopt;
    const BigInt root = big_square_root(square, p);
    const ModelPoint u = edwards ? point(root, c) : point(c, root);
    return is_odd(u) ? negate(u) : u;
  }

  /// 0, T, 2T and so on, for a T whose order is the cofactor.
  std::vector<ModelPoint> small_order_points() const {
    std::vector<ModelPoint> points(1);
    for (BigInt c = 2; points.size() < cofactor; ++c) {
      const ModelPoint generator = multiply(order, lift(c).value_or(ModelPoint{}));
      points.resize(1);
      for (ModelPoint u = generator; !u.neutral; u = add(u, generator)) points.push_back(u);
    }
    return points;
  }

  /// For a tiny curve. The neutral point comes first.
  std::vector<ModelPoint> all_points() const {
    std::vector<ModelPoint> points(1);
    for (BigInt c = 0; c < p; ++c) {
      const std::optional<ModelPoint> u = lift(c);
      if (!u || u->neutral) continue;
      points.push_back(*u);
      if (negate(*u) != *u) points.push_back(negate(*u));
    }
    return points;
  }

 private:
  template <class T>
  static BigInt parameter(const T& value) {
    if constexpr (std::is_integral_v<T>) {
      return value;
    } else {
      return to_big(value);
    }
  }

  ModelPoint point(const BigInt& x, const BigInt& y) const {
    ModelPoint u{big_mod(x, p), big_mod(y, p), false};
    u.neutral = edwards && u.x == 0 && u.y == 1;
    return u;
  }
};

}  // namespace halfscalar::test
