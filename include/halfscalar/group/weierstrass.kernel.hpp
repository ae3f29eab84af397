// A short Weierstrass curve of prime order, one point in each lane, in projective coordinates: x = X / Z,
// y = Y / Z. The formulas are those of Renes, Costello and Batina, "Complete addition formulas for prime
// order elliptic curves" (2016). They are right for every pair of points, so no lane needs a branch.
// They make tables and add up partial sums. Long chains run in jacobian.kernel.hpp, which is cheaper.
#ifndef HALFSCALAR_GROUP_WEIERSTRASS_KERNEL
#define HALFSCALAR_GROUP_WEIERSTRASS_KERNEL

#include <halfscalar/field/chord_tools.kernel.hpp>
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
  static constexpr auto b3 = C::times(3, C::d_or_b);
  static constexpr bool a_is_minus_three = C::a == C::times(3, C::minus_one);

  struct Point {
    Stored x, y, z;
  };
  using Addend = Point;
  /// A point with Z = 1, or the neutral one in some lanes.
  struct Affine {
    Stored x, y;
    Mask neutral;
  };
  using Row = PaddedRow<3 * F::n>;

  HALFSCALAR_INLINE static Point identity() noexcept { return {F::zero(), F::one(), F::zero()}; }

  HALFSCALAR_INLINE static Addend neutral_addend() noexcept { return identity(); }

  HALFSCALAR_INLINE static Point from_affine(const Stored& x, const Stored& y) noexcept {
    return {x, y, F::one()};
  }

  /// q, or -q in the negative lanes.
  HALFSCALAR_INLINE static Point point_of(const Affine& q, Mask negative) noexcept {
    return blend(q.neutral, identity(), from_affine(q.x, F::stored(negate_where(negative, q.y))));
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
    p = complete(xx, yy, zz, xy, yz, xz);
  }

  HALFSCALAR_NOINLINE static void add(Point& p, const Affine& q, Mask negative, Next /*next*/) noexcept {
    const auto y = factor(negate_where(negative, q.y));
    const auto xz = q.x * p.z + p.x;
    const auto xx = p.x * q.x, yy = p.y * y;
    const auto xy = (p.x + p.y) * (q.x + y) - (xx + yy);
    const Point sum = complete(xx, yy, p.z, xy, y * p.z + p.y, xz);
    p = q.neutral == 0 ? sum : blend(q.neutral, p, sum);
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
        p = {F::stored(m * (xy + xy)), F::stored(sum_of_products(m, yy + u, yy8, u)), F::stored(yy8 * yz)};
      } else {
        add(p, p, 0, Next::doubling);  // Squares would save little, and long chains are not run here.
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

  HALFSCALAR_INLINE static Affine load(const AffineRow<Curve>* const* rows) noexcept {
    Vector words[affine_words];
    gather_rows(words, rows);
    Affine q;
    unpack_all<T>(words, q.x, q.y);
    q.neutral = zero_lanes(words[affine_words - 1] ^ neutral_row<Curve>.word[affine_words - 1]);
    return q;
  }
  HALFSCALAR_INLINE static bool is_neutral(const AffineRow<Curve>& row) noexcept {
    return row.word[affine_words - 1] == neutral_row<Curve>.word[affine_words - 1];
  }
  /// Requires: each lane is from from_affine or identity.
  HALFSCALAR_NOINLINE static void store_affine(AffineRow<Curve>* const* rows, const Point& p) noexcept {
    store_rows<T>(rows, p.x, p.y, p.z);
  }

 private:
  using T = TableLayoutOf<Curve>;

  /// An affine row is read up to the first word that tells Z = 1 from Z = 0.
  static constexpr size_t affine_words = [] {
    size_t word = 2 * T::n;
    while (base_row<Curve>.word[word] == neutral_row<Curve>.word[word]) ++word;
    return word + 1;
  }();

  /// From xx = X1 X2, xy = X1 Y2 + X2 Y1, and so on.
  template <class Like, class Zz, class Xy, class Cross>
  HALFSCALAR_INLINE static Point complete(const Like& xx, const Like& yy, const Zz& zz, const Xy& xy_sum,
                                          const Cross& yz_sum, const Cross& xz) noexcept {
    const auto xy = factor(xy_sum);
    const auto yz = factor(yz_sum);
    const auto azz = scaled_by<C::a>(zz);
    const auto u = scaled_by<C::a>(xz) + scaled_by<b3>(zz);
    const auto m = factor(yy - u);
    const auto s = factor(yy + u);
    const auto v = factor(xx + xx + xx + azz);
    const auto w = factor(scaled_by<b3>(xz) + scaled_by<C::a>(xx - azz));
    return {F::stored(sum_of_products(xy, m, -yz, w)), F::stored(sum_of_products(v, w, s, m)),
            F::stored(sum_of_products(yz, s, xy, v))};
  }
};

}  // namespace HALFSCALAR_KERNELS

#endif
