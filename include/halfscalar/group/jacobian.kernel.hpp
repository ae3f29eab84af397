// A short Weierstrass curve, one point in each lane, in Jacobian coordinates: x = X / Z^2, y = Y / Z^3, and
// the neutral point has Z = 0. It serves long chains of doublings and additions of affine points, where it
// takes two thirds of the products of weierstrass.kernel.hpp, or fewer.
//
// These are the chord and tangent rules with their denominators cleared. The tangent rule is right for every
// point, because the order is odd. The chord rule fails when the sum so far is neutral or equals the addend.
// Either leaves Z = 0, so each addition tests Z, and `mend` puts the lanes right that need it.
#ifndef HALFSCALAR_GROUP_JACOBIAN_KERNEL
#define HALFSCALAR_GROUP_JACOBIAN_KERNEL

#include <halfscalar/group/weierstrass.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class TheCurve>
struct Jacobian {
  using Curve = TheCurve;
  using Bulk = Weierstrass<Curve>;
  using C = typename Bulk::C;
  using F = typename Bulk::F;
  using Stored = typename F::Stored;
  static constexpr size_t lanes = F::lanes;
  static constexpr bool by_coordinates = false;

  /// Y is never 0, not even in the neutral point.
  struct Point {
    Stored x, y, z;
  };
  using Addend = typename Bulk::Affine;
  /// x and y. The neutral point has a blank y, as no other point can.
  using Row = detail::Row<2 * F::n>;

  HALFSCALAR_INLINE static Point identity() noexcept { return {F::one(), F::one(), F::zero()}; }

  /// Requires: Z is 1 or 0.
  HALFSCALAR_INLINE static Point from_bulk(const typename Bulk::Point& p) noexcept { return {p.x, p.y, p.z}; }

  HALFSCALAR_NOINLINE static typename Bulk::Point to_bulk(const Point& p) noexcept {
    return {F::mul(p.x, p.z), p.y, F::mul(F::mul(p.z, p.z), p.z)};
  }

  /// q, or -q in the negative lanes.
  HALFSCALAR_INLINE static Point point_of(const Addend& q, Mask negative) noexcept {
    return from_bulk(Bulk::point_of(q, negative));
  }

  /// p += q, or p -= q in the negative lanes. The chord has the slope r / (Z h).
  HALFSCALAR_NOINLINE static void add(Point& p, const Addend& q, Mask negative, Next /*next*/) noexcept {
    const auto zz = factor(square(p.z));
    const auto yz = factor(q.y * p.z);
    const auto h = factor(q.x * zz - p.x);
    const auto r = factor(negate_where(negative, yz * zz) - p.y);
    const auto hh = factor(square(h));
    const auto rr = square(r);
    const auto minus_hhh = factor(-(h * hh));
    const auto v = p.x * hh;
    const Stored z = F::stored(p.z * h), x = F::stored(rr + minus_hhh - (v + v));
    const Stored y = F::stored(sum_of_products(v - x, r, p.y, minus_hhh));
    if ((may_be_zero(z) & ~q.neutral) != 0) [[unlikely]] {
      mend(p, {x, y, z}, q, negative);
    } else {
      p = blend(q.neutral, p, {x, y, z});
    }
  }

  /// p = 2^count p. The tangent has the slope m / (2 Y Z).
  HALFSCALAR_NOINLINE static void double_n(Point& p, int count) noexcept {
    HALFSCALAR_NO_UNROLL
    for (; count > 0; --count) {
      const auto yy = square(p.y);
      const auto m = factor(slope_numerator(p));
      const auto yz = p.y * p.z;
      const auto yy2 = factor(yy + yy);
      const auto xyy2 = p.x * yy2;
      const auto s = xyy2 + xyy2;
      p.z = F::stored(yz + yz);
      p.x = F::stored(square(m) - (s + s));
      const auto yyyy4 = square(yy2);
      p.y = F::stored(m * (s - p.x) - (yyyy4 + yyyy4));
    }
  }

  HALFSCALAR_NOINLINE static Mask identity_lanes(const Point& p) noexcept { return F::zeros(p.z); }

  HALFSCALAR_INLINE static Addend load(const AffineRow<Curve>* const* rows) noexcept {
    return Bulk::load(rows);
  }

  HALFSCALAR_INLINE static Addend load(const Row* const* rows) noexcept {
    Addend q;
    load_rows<typename F::S>(rows, q.x, q.y);
    q.neutral = blank_lanes(q.y);
    return q;
  }

  /// Requires: y is blank in the neutral lanes.
  HALFSCALAR_NOINLINE static void store(Row* const* rows, const Addend& q) noexcept {
    store_rows<typename F::S>(rows, q.x, q.y);
  }

 private:
  /// 3 X^2 + a Z^4.
  HALFSCALAR_INLINE static auto slope_numerator(const Point& p) noexcept {
    if constexpr (Bulk::a_is_minus_three) {
      const auto zz = square(p.z);
      const auto third = (p.x - zz) * (p.x + zz);
      return third + third + third;
    } else if constexpr (C::a == C::zero) {
      const auto xx = square(p.x);
      return xx + xx + xx;
    } else {
      const auto xx = square(p.x);
      return xx + xx + xx + scaled_by<C::a>(square(square(p.z)));
    }
  }

  HALFSCALAR_INLINE static Point blend(Mask mask, const Point& p, const Point& q) noexcept {
    return {choose(mask, p.x, q.x), choose(mask, p.y, q.y), choose(mask, p.z, q.z)};
  }

  /// Ends an addition whose chord may have failed. If p is not neutral, Z = 0 means h = 0, and the chord rule
  /// gives (r^2, -r^3, 0). That is right for opposite points. Equal ones have r = 0 too.
  HALFSCALAR_NOINLINE static void mend(Point& p, const Point& chord, const Addend& q,
                                       Mask negative) noexcept {
    const Mask from_neutral = identity_lanes(p);
    const Mask equal = identity_lanes(chord) & F::zeros(chord.x) & ~from_neutral & ~q.neutral;
    Point twice = p;
    if (equal != 0) double_n(twice, 1);
    p = blend(q.neutral, p, blend(from_neutral, point_of(q, negative), blend(equal, twice, chord)));
  }
};

}  // namespace HALFSCALAR_KERNELS

#endif
