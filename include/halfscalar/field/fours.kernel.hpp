// Moves field elements among lanes, for groups that hold the coordinates of a point in four neighbouring
// ones. A vector has one such four or two, and a pattern applies to each alike.
#ifndef HALFSCALAR_FIELD_FOURS_KERNEL
#define HALFSCALAR_FIELD_FOURS_KERNEL

#include <halfscalar/field/field.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// The lanes of a four.
inline constexpr Mask first_lane = 1, second_lane = 2, third_lane = 4, fourth_lane = 8;

template <class F>
constexpr Mask in_each_four(Mask lanes) noexcept {
  static_assert(F::lanes == 4 || F::lanes == 8);
  return (lanes | lanes << 4) & F::all_lanes;
}

/// All lanes of the fours whose bit is set.
template <class F>
HALFSCALAR_INLINE Mask whole_fours(Mask fours) noexcept {
  return ((fours & 1) | (fours & 2) << 3) * first_lanes(4) & F::all_lanes;
}

/// Each lane is the picked one of a's lanes followed by b's.
template <int... Picks, class F, Bound Size>
HALFSCALAR_INLINE Element<F, Size> mixed(const Element<F, Size>& a, const Element<F, Size>& b) noexcept {
  Element<F, Size> r;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i) r.limb[i] = shuffle<Picks...>(a.limb[i], b.limb[i]);
  return r;
}

/// (x_A, x_B, x_C, x_D).
template <int A, int B, int C, int D, class F, Bound Size>
HALFSCALAR_INLINE Element<F, Size> permuted(const Element<F, Size>& x) noexcept {
  if constexpr (F::lanes == 4) {
    return mixed<A, B, C, D>(x, x);
  } else {
    return mixed<A, B, C, D, A + 4, B + 4, C + 4, D + 4>(x, x);
  }
}

/// The first four is lane Low of a, b, c and d. The second, if there is one, is their lane High.
template <int Low, int High, class F, Bound Size>
HALFSCALAR_INLINE Element<F, Size> gathered(const Element<F, Size>& a, const Element<F, Size>& b,
                                            const Element<F, Size>& c, const Element<F, Size>& d) noexcept {
  if constexpr (F::lanes == 4) {
    return mixed<0, 1, 4, 5>(mixed<Low, Low + 4, 0, 0>(a, b), mixed<Low, Low + 4, 0, 0>(c, d));
  } else {
    return mixed<0, 1, 8, 9, 2, 3, 10, 11>(mixed<Low, Low + 8, High, High + 8, 0, 0, 0, 0>(a, b),
                                           mixed<Low, Low + 8, High, High + 8, 0, 0, 0, 0>(c, d));
  }
}

/// The two fours change places.
template <class F, Bound Size>
HALFSCALAR_INLINE Element<F, Size> swapped_fours(const Element<F, Size>& x) noexcept {
  return mixed<4, 5, 6, 7, 0, 1, 2, 3>(x, x);
}

/// a in the given lanes, b in the others.
template <Mask Lanes, class F, Bound A, Bound B>
HALFSCALAR_INLINE auto blended(const Element<F, A>& a, const Element<F, B>& b) noexcept {
  Element<F, either(A, B)> r;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i) r.limb[i] = select<in_each_four<F>(Lanes)>(a.limb[i], b.limb[i]);
  return r;
}

/// -x in the given lanes, x in the others.
template <Mask Lanes, class F, Bound B>
HALFSCALAR_INLINE auto negated_in(const Element<F, B>& x) noexcept {
  Element<F, negated_bound<typename F::S, B>> r;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i) {
    r.limb[i] = subtract_where<in_each_four<F>(Lanes)>(typename F::Word{} + bias<typename F::S, B>.limb[i],
                                                       x.limb[i]);
  }
  return r;
}

/// (A x_0, B x_1, C x_2, D x_3), for weights of 0, 1 or 2.
template <int A, int B, int C, int D, class F, Bound Size>
HALFSCALAR_INLINE auto weighted(const Element<F, Size>& x) noexcept {
  static_assert(min_of(min_of(A, B), min_of(C, D)) >= 0 && max_of(max_of(A, B), max_of(C, D)) <= 2);
  constexpr bool doubles = max_of(max_of(A, B), max_of(C, D)) == 2;
  if constexpr (doubles && 2 * Size.multiple > F::S::room) {
    return weighted<A, B, C, D>(lowered(x));
  } else {
    constexpr u64 of[3] = {doubles ? 64 : 0, doubles ? 0 : ~u64{0},
                           1};  // By weight: a shift, or else a mask.
    constexpr u64 pattern[8] = {of[A], of[B], of[C], of[D], of[A], of[B], of[C], of[D]};
    const auto word = load_lanes<typename F::Word>(pattern);
    Element<F, doubles ? Size + Size : Size> r;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < F::n; ++i)
      r.limb[i] = doubles ? shift_or_clear(x.limb[i], word) : x.limb[i] & word;
    return r;
  }
}

/// Four j of x from *rows[j].
template <class F, Bound B>
HALFSCALAR_INLINE void load_fours(const FourRow<F::n>* const* rows, Element<F, B>& x) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i) {
    if constexpr (F::lanes == 4) {
      x.limb[i] = load_lanes<typename F::Word>(rows[0]->word + 4 * i);
    } else {
      load_halves(x.limb[i], rows[0]->word + 4 * i, rows[1]->word + 4 * i);
    }
  }
}

template <class F, Bound B>
HALFSCALAR_INLINE void store_fours(FourRow<F::n>* const* rows, const Element<F, B>& x) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i) {
    if constexpr (F::lanes == 4) {
      store_lanes(rows[0]->word + 4 * i, x.limb[i]);
    } else {
      store_halves(rows[0]->word + 4 * i, rows[1]->word + 4 * i, x.limb[i]);
    }
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
