// A short Weierstrass curve of prime order, one point in each lane, in projective coordinates: x = X / Z,
// y = Y / Z. The formulas are those of Renes, Costello and Batina, "Complete addition formulas for prime
// order elliptic curves" (2016). They are right for every pair of points, so no lane needs a branch.
#ifndef HALFSCALAR_GROUP_WEIERSTRASS_KERNEL
#define HALFSCALAR_GROUP_WEIERSTRASS_KERNEL

#include <halfscalar/group/curve_field.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class TheCurve>
struct Weierstrass {
  using Curve = TheCurve;
  using C = CheckedCurve<Curve>;
  using F = LaneFieldOf<Curve>;
  using Stored = typename F::Stored;
  static constexpr size_t lanes = F::lanes;
  static constexpr bool by_coordinates = false;

  struct Point {
    Stored x, y, z;
  };
  using Addend = Point;
  using Row = PaddedRow<3 * F::n>;

  HALFSCALAR_INLINE static Point identity() noexcept { return {F::zero(), F::one(), F::zero()}; }

  HALFSCALAR_INLINE static Addend neutral_addend() noexcept { return identity(); }

  HALFSCALAR_INLINE static Point from_affine(const Stored& x, const Stored& y) noexcept {
    return {x, y, F::one()};
  }

  /// q, or -q in the negative lanes.
  HALFSCALAR_INLINE static Point point_of(const Point& q, Mask negative) noexcept {
    return {q.x, F::stored(negate_where(negative, q.y)), q.z};
  }

  /// y^2 = u / v.
  HALFSCALAR_INLINE static void solve_for_other(const Stored& x, Stored& u, Stored& v) noexcept {
    u = F::stored(F::mul(F::stored(F::mul(x, x) + F::template constant<C::a>()), x) +
                  F::template constant<C::d_or_b>());
    v = F::one();
  }

  HALFSCALAR_INLINE static Addend addend(const Point& p) noexcept { return p; }

  /// p += q, or p -= q in the negative lanes.
  HALFSCALAR_NOINLINE static void add(Point& p, const Addend& q, Mask negative, Next /*next*/) noexcept {
    const auto y = factor(negate_where(negative, q.y));
    const auto xx = p.x * q.x, yy = p.y * y, zz = p.z * q.z;
    const auto xy = (p.x + p.y) * (q.x + y) - (xx + yy);
    const auto yz = (p.y + p.z) * (y + q.z) - (yy + zz);
    const auto xz = (p.x + p.z) * (q.x + q.z) - (xx + zz);
    complete(p, xx, yy, zz, factor(xy), factor(yz), xz);
  }

  /// p = 2^count p.
  HALFSCALAR_NOINLINE static void double_n(Point& p, int count) noexcept {
    HALFSCALAR_NO_UNROLL
    for (; count > 0; --count) {
      if constexpr (C::a == C::zero) {
        const auto yy = carried(square(p.y));
        const auto u = carried(scaled_by<b3>(square(p.z)));
        const auto m = factor(yy - small_multiple<3>(u));
        const auto yy8 = factor(small_multiple<8>(yy));
        const auto xy = p.x * p.y;
        const auto yz = p.y * p.z;
        p = {F::stored(m * (xy + xy)), F::stored(m * (yy + u) + yy8 * u), F::stored(yy8 * yz)};
      } else {
        const auto xy = p.x * p.y, yz = p.y * p.z, xz = p.x * p.z;
        complete(p, square(p.x), square(p.y), square(p.z), factor(xy + xy), factor(yz + yz), xz + xz);
      }
    }
  }

  HALFSCALAR_NOINLINE static Mask identity_lanes(const Point& p) noexcept { return F::zeros(p.z); }

  HALFSCALAR_INLINE static Point spread(const Point& p, size_t lane) noexcept {
    return {F::spread(p.x, lane), F::spread(p.y, lane), F::spread(p.z, lane)};
  }

  HALFSCALAR_INLINE static Point blend(Mask mask, const Point& p, const Point& q) noexcept {
    return {choose(mask, p.x, q.x), choose(mask, p.y, q.y), choose(mask, p.z, q.z)};
  }

  HALFSCALAR_INLINE static Point load(const Row* const* rows) noexcept {
    Point p;
    load_rows<typename F::S>(rows, p.x, p.y, p.z);
    return p;
  }
  HALFSCALAR_NOINLINE static void store(Row* const* rows, const Point& p) noexcept {
    store_rows<typename F::S>(rows, p.x, p.y, p.z);
  }

  HALFSCALAR_INLINE static Point load_point(const Row* const* rows) noexcept { return load(rows); }
  HALFSCALAR_INLINE static void store_point(Row* const* rows, const Point& p) noexcept { store(rows, p); }

  HALFSCALAR_INLINE static Point load(const AffineRow<Curve>* const* rows) noexcept {
    Point p;
    load_rows<TableLayoutOf<Curve>>(rows, p.x, p.y, p.z);
    return p;
  }
  HALFSCALAR_INLINE static Point load_everywhere(const AffineRow<Curve>& row) noexcept {
    Point p;
    spread_row<TableLayoutOf<Curve>>(row, p.x, p.y, p.z);
    return p;
  }
  /// Any Z will do.
  HALFSCALAR_NOINLINE static void store_affine(AffineRow<Curve>* const* rows, const Point& p) noexcept {
    store_rows<TableLayoutOf<Curve>>(rows, p.x, p.y, p.z);
  }

 private:
  static constexpr auto b3 = C::times(3, C::d_or_b);

  /// From xx = X1 X2, xy = X1 Y2 + X2 Y1, and so on.
  template <class Square, class Factor, class Cross>
  HALFSCALAR_INLINE static void complete(Point& p, const Square& xx, const Square& yy, const Square& zz,
                                         const Factor& xy, const Factor& yz, const Cross& xz) noexcept {
    const auto azz = scaled_by<C::a>(zz);
    const auto u = scaled_by<C::a>(xz) + scaled_by<b3>(zz);
    const auto m = factor(yy - u);
    const auto s = factor(yy + u);
    const auto v = factor(small_multiple<3>(xx) + azz);
    const auto w = factor(scaled_by<b3>(xz) + scaled_by<C::a>(xx - azz));
    p = {F::stored(xy * m - yz * w), F::stored(v * w + s * m), F::stored(yz * s + xy * v)};
  }
};

}  // namespace HALFSCALAR_KERNELS

#endif
