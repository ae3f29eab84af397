// A complete twisted Edwards curve, one point in each lane, in extended coordinates: x = X / Z,
// y = Y / Z, T = XY / Z. The formulas and their letters are those of Hisil, Wong, Carter and Dawson,
// "Twisted Edwards Curves Revisited" (2008). They are right for every pair of points. An addition is
//
//   a = -1:  A = (Y1 - X1)(Y2 - X2), B = (Y1 + X1)(Y2 + X2), C = 2d T1 T2, D = 2 Z1 Z2, E = B - A, H = B + A
//   else:    A = X1 X2, B = Y1 Y2, C = d T1 T2, D = Z1 Z2, E = X1 Y2 + Y1 X2, H = B - aA
//
// and then F = D - C, G = D + C, and (X, Y, Z, T) = (EF, GH, FG, EH).
#ifndef HALFSCALAR_GROUP_EDWARDS_KERNEL
#define HALFSCALAR_GROUP_EDWARDS_KERNEL

#include <halfscalar/group/curve_field.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class TheCurve>
struct Edwards {
  using Curve = TheCurve;
  using C = CheckedCurve<Curve>;
  using F = LaneFieldOf<Curve>;
  using Stored = typename F::Stored;
  static constexpr size_t lanes = F::lanes;
  static constexpr bool by_coordinates = false;
  /// Without IFMA or 64-bit limbs an addition is so much code that one copy serves for all its forms.
  static constexpr bool shares_additions = (lanes == 1 && !F::saturated) || backend.has_long_products;

  struct Point {
    typename F::Loose x, y, z, t;
  };
  /// An AffineRow in lanes: (y - x, y + x, 2dxy) if a = -1, else (x, y, dxy).
  struct Affine {
    Stored u, v, t;
  };
  /// The same without Z = 1, which costs an addition one more product. z is 2Z if a = -1, else Z.
  struct Addend : Affine {
    Stored z;
  };
  using Row = PaddedRow<4 * F::n>;

  HALFSCALAR_INLINE static Point identity() noexcept { return {F::zero(), F::one(), F::one(), F::zero()}; }

  HALFSCALAR_INLINE static Addend neutral_addend() noexcept {
    if constexpr (C::a_is_minus_one) {
      return {{F::one(), F::one(), F::zero()}, F::template constant<C::times(2, C::one)>()};
    } else {
      return {{F::zero(), F::one(), F::zero()}, F::one()};
    }
  }

  HALFSCALAR_INLINE static Point from_affine(const Stored& x, const Stored& y) noexcept {
    return {x, y, F::one(), F::mul(x, y)};
  }

  /// q, or -q in the negative lanes.
  HALFSCALAR_INLINE static Point point_of(const Affine& q, Mask negative) noexcept {
    if constexpr (C::a_is_minus_one) {  // (4x, 4y, 4, 4xy)
      const Stored x = F::stored(negate_where(negative, q.v - q.u)), y = F::stored(q.v + q.u);
      return {F::stored(x + x), F::stored(y + y), F::template constant<C::times(4, C::one)>(), F::mul(x, y)};
    } else {
      return from_affine(F::stored(negate_where(negative, q.u)), q.v);
    }
  }

  /// The curve's equation as x^2 = u / v: u = y^2 - 1, and v = d y^2 - a, which is never 0.
  HALFSCALAR_INLINE static void solve_for_other(const Stored& y, Stored& u, Stored& v) noexcept {
    const Stored yy = F::mul(y, y);
    u = F::stored(yy - F::one());
    v = F::stored(F::mul(yy, F::template constant<C::d_or_b>()) + F::template constant<minus_a>());
  }

  HALFSCALAR_NOINLINE static Addend addend(const Point& p) noexcept {
    const Stored t = F::mul(carried(p.t), F::template constant<addend_d>());
    if constexpr (C::a_is_minus_one) {
      return {{F::stored(p.y - p.x), F::stored(p.y + p.x), t}, F::stored(p.z + p.z)};
    } else {
      return {{carried(p.x), carried(p.y), t}, carried(p.z)};
    }
  }

  /// p += q, or p -= q in the negative lanes.
  template <class AffineOrAddend>
  HALFSCALAR_INLINE static void add(Point& p, const AffineOrAddend& q, Mask negative, Next next) noexcept {
    if constexpr (shares_additions) {
      shared_add(p, q, z_product(p, q), negative, next);
    } else {
      add_given(p, q, q, negative, next);
    }
  }

  /// p = 2^count p. T is not read, and is right afterwards if count > 0. With m = -a X^2:
  /// E = X^2 + Y^2 - (X + Y)^2, G = m - Y^2, F = 2 Z^2 + G and H = m + Y^2, each minus that of the paper.
  HALFSCALAR_NOINLINE static void double_n(Point& p, int count) noexcept {
    HALFSCALAR_NO_UNROLL
    for (; count > 0; --count) {
      const auto xx = square(p.x), yy = square(p.y), ss = square(p.x + p.y), zz = square(p.z);
      const auto m = scaled_by<minus_a>(xx);
      const auto g = m - yy;
      complete(p, xx + yy - ss, zz + zz + g, g, m + yy, count == 1 ? Next::addition : Next::doubling);
    }
  }

  HALFSCALAR_NOINLINE static Mask identity_lanes(const Point& p) noexcept {
    return F::zeros(p.x) & F::zeros(p.y - p.z);
  }

  HALFSCALAR_INLINE static Point spread(const Point& p, size_t lane) noexcept {
    return {F::spread(p.x, lane), F::spread(p.y, lane), F::spread(p.z, lane), F::spread(p.t, lane)};
  }

  HALFSCALAR_INLINE static Point blend(Mask mask, const Point& p, const Point& q) noexcept {
    return {choose(mask, p.x, q.x), choose(mask, p.y, q.y), choose(mask, p.z, q.z), choose(mask, p.t, q.t)};
  }

  HALFSCALAR_INLINE static Addend load(const Row* const* rows) noexcept {
    Addend q;
    load_rows<typename F::S>(rows, q.u, q.v, q.t, q.z);
    return q;
  }
  HALFSCALAR_NOINLINE static void store(Row* const* rows, const Addend& q) noexcept {
    store_rows<typename F::S>(rows, q.u, q.v, q.t, q.z);
  }

  HALFSCALAR_INLINE static Point load_point(const Row* const* rows) noexcept {
    Point p;
    load_rows<typename F::S>(rows, p.x, p.y, p.z, p.t);
    return p;
  }
  HALFSCALAR_INLINE static void store_point(Row* const* rows, const Point& p) noexcept {
    store_rows<typename F::S>(rows, p.x, p.y, p.z, p.t);
  }

  HALFSCALAR_INLINE static Affine load(const AffineRow<Curve>* const* rows) noexcept {
    Affine q;
    load_rows<TableLayoutOf<Curve>>(rows, q.u, q.v, q.t);
    return q;
  }
  HALFSCALAR_INLINE static Affine load_everywhere(const AffineRow<Curve>& row) noexcept {
    Affine q;
    spread_row<TableLayoutOf<Curve>>(row, q.u, q.v, q.t);
    return q;
  }
  /// Requires: Z = 1.
  HALFSCALAR_NOINLINE static void store_affine(AffineRow<Curve>* const* rows, const Point& p) noexcept {
    const Addend q = addend(p);
    store_rows<TableLayoutOf<Curve>>(rows, q.u, q.v, q.t);
  }

  static constexpr auto minus_a = C::Coordinates::negate(C::a);
  static constexpr auto addend_d = C::times(C::a_is_minus_one ? 2 : 1, C::d_or_b);

 private:
  using ZProduct = decltype(choose(0, typename F::Loose{} + typename F::Loose{}, typename F::Loose{}));

  /// D comes from `z`: the addend, or D itself if the caller has computed it.
  template <class Z>
  HALFSCALAR_INLINE static void add_given(Point& p, const Affine& q, const Z& z, Mask negative,
                                          Next next) noexcept {
    if constexpr (C::a_is_minus_one) {
      const auto a = (p.y - p.x) * choose(negative, q.v, q.u);
      const auto b = (p.y + p.x) * choose(negative, q.u, q.v);
      const auto c = p.t * negate_where(negative, q.t);
      const auto d = z_product(p, z);
      complete(p, b - a, d - c, d + c, b + a, next);
    } else {
      const auto c = p.t * negate_where(negative, q.t);
      const auto d = z_product(p, z);
      const auto x = factor(p.x), y = factor(p.y);
      const auto u = negate_where(negative, q.u);
      const auto a = x * u, b = y * q.v;
      complete(p, (x + y) * (u + q.v) - (a + b), d - c, d + c, b + scaled_by<minus_a>(a), next);
    }
  }

  HALFSCALAR_NOINLINE static void shared_add(Point& p, const Affine& q, const ZProduct& d, Mask negative,
                                             Next next) noexcept {
    add_given(p, q, d, negative, next);
  }

  HALFSCALAR_INLINE static ZProduct z_product(const Point& /*p*/, const ZProduct& d) noexcept {
    return copied(d);
  }
  HALFSCALAR_INLINE static auto z_product(const Point& p, const Addend& q) noexcept { return p.z * q.z; }
  HALFSCALAR_INLINE static auto z_product(const Point& p, const Affine& /*q*/) noexcept {
    if constexpr (C::a_is_minus_one) {
      return p.z + p.z;
    } else {
      return p.z;
    }
  }

  /// (X, Y, Z, T) = (EF, GH, FG, EH), without T if a doubling is next. Here and in the callers, each carry
  /// comes one product after the product that it waits for, which keeps the multipliers busy.
  template <class E, class Fv, class G, class H>
  HALFSCALAR_INLINE static void complete(Point& p, const E& loose_e, const Fv& loose_f, const G& loose_g,
                                         const H& loose_h, Next next) noexcept {
    const auto e = factor(loose_e);
    const auto h = factor(loose_h);
    if (next == Next::addition) p.t = copied(e * h);
    const auto g = factor(loose_g);
    p.y = copied(g * h);
    const auto f = factor(loose_f);
    p.x = copied(e * f);
    p.z = copied(f * g);
  }
};

}  // namespace HALFSCALAR_KERNELS

#endif
