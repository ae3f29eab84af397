// Edwards points held by coordinates: (X, Y, Z, T) in four lanes, so one point in a vector of four and two in
// one of eight. The four products of each stage of a formula in edwards.kernel.hpp run side by side, as
// Hisil, Wong, Carter and Dawson propose in their section 4, so an operation is two products deep. It is for
// work that is one long chain.
#ifndef HALFSCALAR_GROUP_EDWARDS_BY_COORDINATES_KERNEL
#define HALFSCALAR_GROUP_EDWARDS_BY_COORDINATES_KERNEL

#include <halfscalar/field/fours.kernel.hpp>
#include <halfscalar/group/edwards.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class TheCurve>
struct EdwardsByCoordinates {
  using Curve = TheCurve;
  using Bulk = Edwards<Curve>;
  using C = typename Bulk::C;
  using F = typename Bulk::F;
  using Stored = typename F::Stored;
  static constexpr size_t lanes = F::lanes / 4;
  static constexpr bool by_coordinates = true;

  using Point = typename F::Loose;
  /// The parts of an Edwards::Addend in the order (u, v, z, t).
  using Addend = Stored;
  using Row = FourRow<F::n>;

  HALFSCALAR_INLINE static Point identity() noexcept { return weighted<0, 1, 1, 0>(F::one()); }

  HALFSCALAR_INLINE static Addend neutral_addend() noexcept {
    const auto q = Bulk::neutral_addend();
    return gathered<0, 0>(q.u, q.v, q.z, q.t);
  }

  /// The first point in every lane.
  HALFSCALAR_INLINE static typename Bulk::Point to_lanes(const Point& p) noexcept {
    return {F::spread(p, 0), F::spread(p, 1), F::spread(p, 2), F::spread(p, 3)};
  }

  /// (X, Y, Z, anything) with x = X / Z and y = Y / Z.
  HALFSCALAR_INLINE static Stored homogeneous(const Point& p) noexcept { return carried(p); }

  /// The first point from one lane of a bulk point; the second, if there is one, from another.
  template <int First, int Second>
  HALFSCALAR_INLINE static Point from_lanes(const typename Bulk::Point& p) noexcept {
    return gathered<First, Second>(p.x, p.y, p.z, p.t);
  }

  HALFSCALAR_NOINLINE static Addend addend(const Point& p) noexcept {
    const Stored z_scale = F::template constant<C::times(C::a_is_minus_one ? 2 : 1, C::one)>();
    const Stored scale = gathered<0, 0>(F::one(), F::one(), z_scale, F::template constant<Bulk::addend_d>());
    if constexpr (C::a_is_minus_one) {
      return F::mul(F::stored(difference_and_sum(p)), scale);
    } else {
      return F::mul(F::stored(p), scale);
    }
  }

  /// p += q, or p -= q for the negative points: -q has u and v exchanged, and -t. For a = -1:
  ///
  ///   lane       0           1           2           3
  ///   from p     Y1 - X1     Y1 + X1     Z1          T1
  ///   signed_q   Y2 - X2     Y2 + X2     2 Z2        2d T2
  ///   abdc       A           B           D           C
  ///   egfh       E = B - A   G = D + C   F = D - C   H = B + A
  HALFSCALAR_INLINE static void add(Point& p, const Addend& q, Mask negative, Next /*next*/) noexcept {
    const Mask minus = whole_fours<F>(negative);
    if constexpr (C::a_is_minus_one) {
      const auto signed_q =
          negate_where(minus & in_each_four<F>(fourth_lane), choose(minus, permuted<1, 0, 2, 3>(q), q));
      const auto abdc = multiply<Schedule::latency>(difference_and_sum(p), signed_q);
      complete(
          p, permuted<1, 2, 2, 1>(abdc) + negated_in<(first_lane | third_lane)>(permuted<0, 3, 3, 0>(abdc)));
    } else {  // E = X1 Y2 + Y1 X2 takes a second product, which does not wait for the first.
      const auto signed_q = factor(negate_where(minus & in_each_four<F>(first_lane | fourth_lane), q));
      const auto own = factor(p);
      const auto abdc = multiply<Schedule::latency>(own, signed_q);
      const auto cross = multiply<Schedule::latency>(own, permuted<1, 0, 2, 3>(signed_q));
      // (E, G, F, H) = (Y1 X2 + X1 Y2, D + C, D - C, B - aA)
      const auto right = blended<fourth_lane>(permuted<0, 0, 0, 0>(scaled_by<Bulk::minus_a>(abdc)),
                                              negated_in<third_lane>(permuted<3, 3, 3, 3>(abdc)));
      complete(p, blended<first_lane>(permuted<1, 0, 2, 3>(cross), permuted<1, 2, 2, 1>(abdc)) +
                      blended<first_lane>(cross, right));
    }
  }

  HALFSCALAR_INLINE static void double_n(Point& p, int count) noexcept {
    HALFSCALAR_NO_UNROLL
    for (; count > 0; --count) {
      // (A, B, C, S) = (X, Y, Z, X + Y)^2
      const auto s =
          square<Schedule::latency>(permuted<0, 1, 2, 0>(p) + weighted<0, 0, 0, 1>(permuted<1, 1, 1, 1>(p)));
      // (E, G, F, H) = (A + B - S, m - B, m + 2C - B, m + B), with m = -aA
      const auto m = first_or_scaled(permuted<0, 0, 0, 0>(s));
      complete(p, m + weighted<1, 0, 2, 1>(permuted<1, 1, 2, 1>(s)) -
                      weighted<1, 1, 1, 0>(permuted<3, 1, 1, 1>(s)));
    }
  }

  HALFSCALAR_NOINLINE static Mask identity_lanes(const Point& p) noexcept {
    const Mask zeros = F::zeros(p - weighted<0, 1, 0, 0>(permuted<2, 2, 2, 2>(p)));  // (X, Y - Z, ...)
    constexpr Mask both = first_lane | second_lane;
    return lane_if((zeros & both) == both, 0) | lane_if((zeros >> 4 & both) == both, 1);
  }

  HALFSCALAR_INLINE static Addend load(const Row* const* rows) noexcept {
    Addend q;
    load_fours(rows, q);
    return q;
  }

  HALFSCALAR_INLINE static void store(Row* const* rows, const Addend& q) noexcept { store_fours(rows, q); }

 private:
  /// (Y - X, Y + X, Z, T).
  HALFSCALAR_INLINE static auto difference_and_sum(const Point& p) noexcept {
    return permuted<1, 0, 2, 3>(p) + negated_in<first_lane>(weighted<1, 1, 0, 0>(p));
  }

  /// (A, -aA, -aA, -aA).
  HALFSCALAR_INLINE static auto first_or_scaled(const typename F::Product& a) noexcept {
    if constexpr (C::a_is_minus_one) {
      return a;
    } else {
      return blended<first_lane>(a, scaled_by<Bulk::minus_a>(a));
    }
  }

  /// (X, Y, Z, T) = (E, G, F, H) times (F, H, G, E).
  template <Bound Size>
  HALFSCALAR_INLINE static void complete(Point& p, const Element<F, Size>& egfh) noexcept {
    const auto w = factor(egfh);
    p = copied(multiply<Schedule::latency>(w, permuted<2, 3, 1, 0>(w)));
  }
};

}  // namespace HALFSCALAR_KERNELS

#endif
