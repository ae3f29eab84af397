// Weierstrass points held by coordinates, in four lanes each, for work that is one long chain. The products
// of each stage of a formula run side by side, so what counts is the number of stages. That is least in
// homogeneous coordinates if a = 0, and otherwise in Jacobian ones.
//
// The drawings number the lanes from 0, so `second_lane` is lane 1. Of field/fours.kernel.hpp,
// `blended` takes its first argument in the named lanes, `permuted` names each lane's source, and `weighted`
// gives each lane's factor.
#ifndef HALFSCALAR_GROUP_WEIERSTRASS_BY_COORDINATES_KERNEL
#define HALFSCALAR_GROUP_WEIERSTRASS_BY_COORDINATES_KERNEL

#include <halfscalar/field/fours.kernel.hpp>
#include <halfscalar/group/weierstrass.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Bit j is set if the given lane of four j is.
constexpr Mask fours_with(Mask lanes, int lane) noexcept {
  return (lanes >> lane & 1) | (lanes >> (lane + 3) & 2);
}

/// What both forms share. A point is its own addend, and its second lane is Y.
template <class TheCurve>
struct PointsInFours {
  using Curve = TheCurve;
  using Bulk = Weierstrass<Curve>;
  using C = typename Bulk::C;
  using F = typename Bulk::F;
  static constexpr size_t lanes = F::lanes / 4;
  static constexpr bool by_coordinates = true;

  using Point = typename F::Stored;
  using Addend = Point;
  using Row = FourRow<F::n>;

  HALFSCALAR_INLINE static Addend addend(const Point& p) noexcept { return p; }

  HALFSCALAR_INLINE static Addend load(const Row* const* rows) noexcept {
    Addend q;
    load_fours(rows, q);
    return q;
  }
  HALFSCALAR_INLINE static void store(Row* const* rows, const Addend& q) noexcept { store_fours(rows, q); }

  /// (X, Y, Z, anything) of the first point, in every lane.
  HALFSCALAR_INLINE static typename Bulk::Point spread(const Point& xyz) noexcept {
    return {F::spread(xyz, 0), F::spread(xyz, 1), F::spread(xyz, 2)};
  }

  /// In both forms the neutral point is the one with 0 in its third lane.
  HALFSCALAR_NOINLINE static Mask identity_lanes(const Point& p) noexcept {
    return fours_with(F::zeros(p), 2);
  }
};

/// For a = 0: (X, Y, Z, Y), with the complete formulas of weierstrass.kernel.hpp. Each is two stages deep.
template <class Curve>
struct HomogeneousFours : PointsInFours<Curve> {
  using Base = PointsInFours<Curve>;
  using Bulk = typename Base::Bulk;
  using F = typename Base::F;
  using Point = typename Base::Point;

  HALFSCALAR_INLINE static Point identity() noexcept { return weighted<0, 1, 0, 1>(F::one()); }
  HALFSCALAR_INLINE static Point neutral_addend() noexcept { return identity(); }

  /// From (x, y, 1, 1).
  HALFSCALAR_INLINE static Point from_affine(const Point& p) noexcept { return permuted<0, 1, 2, 1>(p); }

  /// The first point from one lane of a bulk point; the second, if there is one, from another.
  template <int First, int Second>
  HALFSCALAR_INLINE static Point from_lanes(const typename Bulk::Point& p) noexcept {
    return gathered<First, Second>(p.x, p.y, p.z, p.y);
  }

  /// (X, Y, Z, anything) with x = X / Z and y = Y / Z.
  HALFSCALAR_INLINE static Point homogeneous(const Point& p) noexcept { return p; }

  HALFSCALAR_INLINE static auto to_lanes(const Point& p) noexcept { return Base::spread(homogeneous(p)); }

  /// p += q, or p -= q in each four whose bit of `negative` is set. Here xx is X1 X2, xy is X1 Y2 + X2 Y1,
  /// and so on.
  ///
  ///   lane     0              1              2              3
  ///   like     xx             yy             zz             yy
  ///   sums     xx + xy + yy   yy + yz + zz   zz + xz + xx   as lane 1
  ///   cross    xy             yz             xz             -yz
  ///   msvw     m = yy - u     s = yy + u     v = 3 xx       w = 3b xz      with u = 3b zz
  ///   result   xy m - yz w    s m + v w      yz s + xy v    as lane 1
  HALFSCALAR_NOINLINE static void add(Point& p, const Point& q, Mask negative, Next /*next*/) noexcept {
    constexpr Mask y_lanes = second_lane | fourth_lane;
    const auto signed_q = negate_where(whole_fours<F>(negative) & in_each_four<F>(y_lanes), q);
    const auto like = multiply<Schedule::latency>(p, signed_q);
    const auto sums = multiply<Schedule::latency>(pair_sums(p), pair_sums(signed_q));
    const auto cross = factor(negated_in<fourth_lane>(sums - pair_sums(like)));

    const auto with_xz = blended<fourth_lane>(permuted<2, 2, 2, 2>(cross), like);  // (xx, yy, zz, xz)
    const auto scaled = scaled_by<Bulk::b3>(permuted<2, 2, 2, 3>(with_xz));        // (u, u, u, w)
    const auto plain = permuted<1, 1, 0, 0>(like);                                 // (yy, yy, xx, xx)
    const auto rest = blended<third_lane>(plain, negated_in<first_lane>(scaled));  // (-u, u, xx, w)
    const auto msvw = factor(weighted<1, 1, 2, 0>(plain) + rest);

    // result = (xy, s, yz, s) (m, m, s, m) + (-yz, v, xy, v) (w, w, v, w)
    const auto left = blended<y_lanes>(permuted<1, 1, 1, 1>(msvw), permuted<0, 0, 1, 1>(cross));
    const auto right = blended<y_lanes>(permuted<2, 2, 2, 2>(msvw), permuted<3, 3, 0, 0>(cross));
    p = F::stored(sum_of_products(left, permuted<0, 0, 1, 0>(msvw), right, permuted<3, 3, 2, 3>(msvw)));
  }

  /// p = 2^count p. Here xy is X Y, and so on; u = 3b zz and m = yy - 3u. The new Y is lane 1 plus lane 3.
  ///
  ///   lane     0        1            2         3
  ///   first    xy       yy           zz        yz
  ///   left     m        m            8 yy      8 yy
  ///   right    2 xy     yy + u       yz        u
  ///   second   new X    m (yy + u)   new Z     8 yy u
  HALFSCALAR_NOINLINE static void double_n(Point& point, int count) noexcept {
    Point p = point;
    HALFSCALAR_NO_UNROLL
    for (; count > 0; --count) {
      const auto first = multiply<Schedule::latency>(p, permuted<1, 1, 2, 2>(p));
      const auto yy = permuted<1, 1, 1, 1>(first);
      const auto u = scaled_by<Bulk::b3>(permuted<2, 2, 2, 2>(first));
      const auto right = weighted<2, 1, 1, 0>(permuted<0, 1, 3, 3>(first)) + weighted<0, 1, 0, 1>(u);
      const auto left = blended<(first_lane | second_lane)>(yy - (u + u + u), small_multiple<8>(yy));
      const auto second = multiply<Schedule::latency>(left, right);
      p = F::stored(second + weighted<0, 1, 0, 1>(permuted<0, 3, 2, 1>(second)));
    }
    point = p;
  }

 private:
  /// (X + Y, Y + Z, Z + X, Y + Z).
  template <Bound B>
  HALFSCALAR_INLINE static auto pair_sums(const Element<F, B>& p) noexcept {
    return p + permuted<1, 2, 0, 2>(p);
  }
};

/// For any a: (X, Y, Z^2, Z^3), with the chord and tangent rules of jacobian.kernel.hpp, and the same care
/// where the chord fails. A doubling is three stages deep, and an addition four.
template <class Curve>
struct JacobianFours : PointsInFours<Curve> {
  using Base = PointsInFours<Curve>;
  using Bulk = typename Base::Bulk;
  using C = typename Base::C;
  using F = typename Base::F;
  using Point = typename Base::Point;

  HALFSCALAR_INLINE static Point identity() noexcept { return weighted<1, 1, 0, 0>(F::one()); }
  HALFSCALAR_INLINE static Point neutral_addend() noexcept { return identity(); }

  /// From (x, y, 1, 1).
  HALFSCALAR_INLINE static Point from_affine(const Point& p) noexcept { return p; }

  /// (X Z, Y Z^2, Z^2, Z^3), from the same lanes as in HomogeneousFours.
  template <int First, int Second>
  HALFSCALAR_INLINE static Point from_lanes(const typename Bulk::Point& p) noexcept {
    const Point z = gathered<First, Second>(p.z, p.z, p.z, p.z);
    return F::mul(gathered<First, Second>(p.x, p.y, p.z, p.z),
                  blended<(second_lane | fourth_lane)>(F::mul(z, z), z));
  }

  /// (X Z^3, Y Z^2, Z^5, anything), or (0, 1, 0, anything) for the neutral point.
  HALFSCALAR_NOINLINE static Point homogeneous(const Point& p) noexcept {
    return choose(whole_fours<F>(Base::identity_lanes(p)) & in_each_four<F>(second_lane), F::one(),
                  F::mul(p, permuted<3, 2, 3, 3>(p)));
  }

  HALFSCALAR_INLINE static auto to_lanes(const Point& p) noexcept { return Base::spread(homogeneous(p)); }

  /// p += q, or p -= q in each four whose bit of `negative` is set.
  HALFSCALAR_INLINE static void add(Point& p, const Point& q, Mask negative, Next /*next*/) noexcept {
    add(p, q, negative, nullptr);
  }

  /// The same. `to_sum` is null, except from verify/ecdsa/halved_x.kernel.hpp. There p's fourth lane is short
  /// of a factor y that is never computed, and q's second lane has that factor instead. The chord takes those
  /// two lanes' product, so y cancels, and the sum is again in p's form. But `mend` may return q itself, and
  /// so needs q in p's form: that is q times `to_sum`, which holds y^2 in every lane.
  ///
  /// Brought to the common Z1 Z2, p is (u, s) and q is (u + h, s + r). The sum has Z = Z1 Z2 h.
  ///
  ///   lane      0                 1                 2              3
  ///   both      u + h = X2 Z1^2   s + r = Y2 Z1^3   u = X1 Z2^2    s = Y1 Z2^3
  ///   hrus      h                 r                 u              s
  ///   second    h^2               r^2               (Z1 Z2)^2      (Z1 Z2)^3
  ///   third     u h^2             h^3               Z^2            unused
  ///   factors   r                 s                 unused         (Z1 Z2)^3
  HALFSCALAR_NOINLINE static void add(Point& p, const Point& addend, Mask negative,
                                      const Point* to_sum) noexcept {
    constexpr Mask xy_lanes = first_lane | second_lane;
    const Point q = F::stored(negate_where(whole_fours<F>(negative) & in_each_four<F>(second_lane), addend));
    const auto both = multiply<Schedule::latency>(permuted<2, 3, 0, 1>(p), q);
    const auto hrus = factor(both - weighted<1, 1, 0, 0>(permuted<2, 3, 2, 3>(both)));
    const auto second =
        factor(multiply<Schedule::latency>(blended<xy_lanes>(hrus, p), blended<xy_lanes>(hrus, q)));
    const auto hh = permuted<0, 0, 0, 0>(second);
    const auto third =
        multiply<Schedule::latency>(blended<third_lane>(second, permuted<2, 0, 0, 0>(hrus)), hh);
    const auto factors = blended<fourth_lane>(second, permuted<1, 3, 3, 3>(hrus));
    const auto x_start = permuted<1, 1, 1, 1>(second) - permuted<1, 1, 1, 1>(third);  // r^2 - h^3
    const Point sum = finish(third, x_start, factors);
    if ((may_be_zero(sum) & in_each_four<F>(third_lane)) != 0) [[unlikely]] {
      mend(p, sum, to_sum != nullptr ? F::mul(q, *to_sum) : q);
    } else {
      p = sum;
    }
  }

  /// p = 2^count p. It ends as an addition does, with u = X, s = Y, h = 2Y, and the tangent's m for r; but
  /// x_start is m^2, with no -h^3.
  ///
  ///   lane      0           1            2           3
  ///   vvvm      v = 4 Y^2   v            v           m = 3 X^2 + a Z^4
  ///   second    X v         2Y v = h^3   Z^2 v       m^2
  ///   factors   m           Y            unused      Z^3
  HALFSCALAR_NOINLINE static void double_n(Point& point, int count) noexcept {
    Point p = point;
    HALFSCALAR_NO_UNROLL
    for (; count > 0; --count) {
      const auto vvvm = factor(tangent(square<Schedule::latency>(p)));
      const auto left = blended<fourth_lane>(vvvm, p);  // (X, Y, Z^2, m)
      const auto second = weighted<1, 2, 1, 1>(multiply<Schedule::latency>(left, vvvm));
      const auto factors = blended<first_lane>(permuted<3, 3, 3, 3>(vvvm), p);
      p = finish(second, permuted<3, 3, 3, 3>(second), factors);
    }
    point = p;
  }

 private:
  /// (v, v, v, m) = (4 Y^2, 4 Y^2, 4 Y^2, 3 X^2 + a Z^4), from the squares of a point's lanes.
  HALFSCALAR_INLINE static auto tangent(const typename F::Product& squares) noexcept {
    const auto plain = permuted<1, 1, 1, 0>(squares), zzzz = permuted<2, 2, 2, 2>(squares);
    if constexpr (Bulk::a_is_minus_three) {
      const auto unscaled = blended<fourth_lane>(plain - zzzz, plain);  // (v / 4, v / 4, v / 4, m / 3)
      return (unscaled + unscaled) + weighted<2, 2, 2, 1>(unscaled);
    } else {
      return (plain + plain) + blended<fourth_lane>(plain + scaled_by<C::a>(zzzz), plain + plain);
    }
  }

  /// The last stage of both rules: X = x_start - 2 u h^2, and Y = r (u h^2 - X) - s h^3. x_start is in
  /// lane 0, and X, Y and Z are the result's.
  ///
  ///   lane      0               1       2        3
  ///   known     u h^2           h^3     Z^2      unused
  ///   left      u h^2 - X       h^3     unused   h^3
  ///   factors   r               s       unused   Z^3 / h^3
  ///   last      r (u h^2 - X)   s h^3   unused   Z^3
  template <Bound A, Bound B, Bound D>
  HALFSCALAR_INLINE static Point finish(const Element<F, A>& known, const Element<F, B>& x_start,
                                        const Element<F, D>& factors) noexcept {
    const auto x = x_start - (known + known);
    const auto left = blended<first_lane>(known - x, permuted<1, 1, 1, 1>(known));
    const auto last = multiply<Schedule::latency>(left, factors);
    const auto early = blended<first_lane>(x, known);                                 // X and Z^2
    const auto late = blended<second_lane>(permuted<0, 0, 0, 0>(last) - last, last);  // Y and Z^3
    return F::stored(blended<(first_lane | third_lane)>(early, late));
  }

  /// Ends an addition whose Z = Z1 Z2 h may be 0. If p or q is neutral, the sum is the other. If neither is,
  /// Z = 0 means h = 0 and X = r^2. Opposite points have r != 0, and the chord's neutral point is right.
  /// Equal points have r = 0 and so X = 0, and their sum is a doubling.
  HALFSCALAR_NOINLINE static void mend(Point& p, const Point& chord, const Point& q) noexcept {
    const Mask zeros = F::zeros(chord), p_neutral = Base::identity_lanes(p),
               q_neutral = Base::identity_lanes(q);
    const Mask equal = fours_with(zeros, 0) & fours_with(zeros, 2) & ~p_neutral & ~q_neutral;
    if (equal != 0) {
      Point twice = p;
      double_n(twice, 1);
      p = choose(whole_fours<F>(equal), twice, p);
    }
    p = choose(whole_fours<F>(equal | q_neutral), p, choose(whole_fours<F>(p_neutral), q, chord));
  }
};

}  // namespace HALFSCALAR_KERNELS

#endif
