// Two Edwards points in one vector, as (X, Y, Z, T) in each half. The four products of each stage of a
// formula in edwards.kernel.hpp run side by side, so an operation is two products deep.
// It is a group of two lanes, for work that is one long chain.
#ifndef HALFSCALAR_GROUP_EDWARDS_PAIR_KERNEL
#define HALFSCALAR_GROUP_EDWARDS_PAIR_KERNEL

#include <halfscalar/group/edwards.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Lane i of each half takes lane Pick_i of that half.
template <int A, int B, int C, int D, class F, Bound Size>
HALFSCALAR_INLINE Element<F, Size> permuted(const Element<F, Size>& x) noexcept {
  Element<F, Size> r;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i)
    r.limb[i] = shuffle<A, B, C, D, A + 4, B + 4, C + 4, D + 4>(x.limb[i], x.limb[i]);
  return r;
}

/// Each lane is the picked one of a's eight followed by b's eight.
template <int... Picks, class F, Bound Size>
HALFSCALAR_INLINE Element<F, Size> mixed(const Element<F, Size>& a, const Element<F, Size>& b) noexcept {
  Element<F, Size> r;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i) r.limb[i] = shuffle<Picks...>(a.limb[i], b.limb[i]);
  return r;
}

/// x in the lanes of the mask, 0 in the others.
template <Mask Kept, class F, Bound Size>
HALFSCALAR_INLINE Element<F, Size> only(const Element<F, Size>& x) noexcept {
  Element<F, Size> r;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i) r.limb[i] = keep_lanes<Kept>(x.limb[i]);
  return r;
}

template <class TheCurve>
struct EdwardsPair {
  using Curve = TheCurve;
  using Wide = Edwards<Curve>;
  using C = typename Wide::C;
  using F = typename Wide::F;
  using Stored = typename F::Stored;
  static constexpr size_t lanes = 2;

  using Point = typename F::Loose;
  /// The parts of an Edwards::Addend in the order (u, v, z, t).
  using Addend = Stored;
  /// Half an Addend, limb by limb.
  struct alignas(32) Row {
    u64 word[4 * F::n];
  };

  HALFSCALAR_INLINE static Point identity() noexcept { return only < second | third > (F::one()); }

  HALFSCALAR_INLINE static Addend neutral_addend() noexcept {
    const auto q = Wide::neutral_addend();
    return choose(first | second, choose(first, q.u, q.v), choose(third, q.z, q.t));
  }

  /// The low half in every lane.
  HALFSCALAR_INLINE static typename Wide::Point to_lanes(const Point& p) noexcept {
    return {F::spread(p, 0), F::spread(p, 1), F::spread(p, 2), F::spread(p, 3)};
  }

  /// From two lanes of a wide point.
  template <int Low, int High>
  HALFSCALAR_INLINE static Point from_lanes(const typename Wide::Point& p) noexcept {
    return mixed<0, 1, 8, 9, 2, 3, 10, 11>(mixed<Low, Low + 8, High, High + 8, 0, 0, 0, 0>(p.x, p.y),
                                           mixed<Low, Low + 8, High, High + 8, 0, 0, 0, 0>(p.z, p.t));
  }

  HALFSCALAR_INLINE static Point swap_halves(const Point& p) noexcept {
    return mixed<4, 5, 6, 7, 0, 1, 2, 3>(p, p);
  }

  HALFSCALAR_NOINLINE static Addend addend(const Point& p) noexcept {
    const Stored scale =
        choose(fourth, F::template constant<Wide::addend_d>(),
               choose(C::a_is_minus_one ? third : 0, F::template constant<C::times(2, C::one)>(), F::one()));
    if constexpr (C::a_is_minus_one) {
      return carried(multiply<Schedule::latency>(difference_and_sum(p), scale));
    } else {
      return carried(multiply<Schedule::latency>(p, scale));
    }
  }

  /// p += q, or p -= q in the negative halves.
  HALFSCALAR_INLINE static void add(Point& p, const Addend& q, Mask negative, Next /*next*/) noexcept {
    const Mask minus = (negative & 1) * 0x0f | (negative & 2) * 0x78;
    if constexpr (C::a_is_minus_one) {
      const auto signed_q = negate_where(minus & fourth, choose(minus, permuted<1, 0, 2, 3>(q), q));
      const auto abdc = multiply<Schedule::latency>(difference_and_sum(p), signed_q);
      complete(p, permuted<1, 2, 2, 1>(abdc) + negate_where(first | third, permuted<0, 3, 3, 0>(abdc)));
    } else {  // E = X1 Y2 + Y1 X2 takes a second product, which does not wait for the first.
      const auto signed_q = factor(negate_where(minus & (first | fourth), q));
      const auto own = factor(p);
      const auto abdc = multiply<Schedule::latency>(own, signed_q);
      const auto cross = multiply<Schedule::latency>(own, permuted<1, 0, 2, 3>(signed_q));
      const auto accd = choose(first, cross,
                               choose(fourth, permuted<0, 0, 0, 0>(scaled_by<Wide::minus_a>(abdc)),
                                      negate_where(third, permuted<3, 3, 3, 3>(abdc))));
      complete(p, choose(first, permuted<1, 1, 1, 1>(cross), permuted<1, 2, 2, 1>(abdc)) + accd);
    }
  }

  HALFSCALAR_INLINE static void double_n(Point& p, int count) noexcept {
    HALFSCALAR_NO_UNROLL
    for (; count > 0; --count) {
      // (A, B, C, S) = (X, Y, Z, X + Y)^2
      const auto s =
          square<Schedule::latency>(permuted<0, 1, 2, 0>(p) + only<fourth>(permuted<1, 1, 1, 1>(p)));
      // (E, G, F, H) = (A + B - S, m - B, m - B + 2C, m + B), with m = -aA
      const auto m = first_or_scaled(permuted<0, 0, 0, 0>(s));
      const auto b = negate_where(second | third, permuted<1, 1, 1, 1>(s));
      complete(p, (m + b) + (only<third>(s + s) + only<first>(-permuted<3, 3, 3, 3>(s))));
    }
  }

  HALFSCALAR_NOINLINE static Mask identity_lanes(const Point& p) noexcept {
    const Mask zeros = F::zeros(p - only<second>(permuted<2, 2, 2, 2>(p)));  // X and Y - Z
    return lane_if((zeros & 0x03) == 0x03, 0) | lane_if((zeros & 0x30) == 0x30, 1);
  }

  HALFSCALAR_INLINE static Addend load(const Row* const* rows) noexcept {
    Addend q;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < F::n; ++i) load_halves(q.limb[i], rows[0]->word + 4 * i, rows[1]->word + 4 * i);
    return q;
  }

  HALFSCALAR_INLINE static void store(Row* const* rows, const Addend& q) noexcept {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < F::n; ++i) store_halves(rows[0]->word + 4 * i, rows[1]->word + 4 * i, q.limb[i]);
  }

 private:
  static constexpr Mask first = 0x11, second = 0x22, third = 0x44, fourth = 0x88;

  /// (Y - X, Y + X, Z, T).
  HALFSCALAR_INLINE static auto difference_and_sum(const Point& p) noexcept {
    return permuted<1, 1, 2, 3>(p) + negate_where(first, only < first | second > (permuted<0, 0, 0, 0>(p)));
  }

  /// (A, -aA, -aA, -aA).
  HALFSCALAR_INLINE static auto first_or_scaled(const typename F::Product& a) noexcept {
    if constexpr (C::a_is_minus_one) {
      return a;
    } else {
      return choose(first, a, scaled_by<Wide::minus_a>(a));
    }
  }

  /// (E, G, F, H) -> (EF, GH, FG, HE).
  template <Bound Size>
  HALFSCALAR_INLINE static void complete(Point& p, const Element<F, Size>& egfh) noexcept {
    const auto w = factor(egfh);
    p = multiply<Schedule::latency>(w, permuted<2, 3, 1, 0>(w));
  }
};

}  // namespace HALFSCALAR_KERNELS

#endif
