// Element: a member of GF(p) in each lane, whose type bounds its limbs.
//
// Sums and differences leave their carries pending; a product carries the factors that need it. An expression
// that might overflow has no type, so whatever compiles cannot overflow. F is a LaneField. Each limb is at
// most B.limb in size. In Montgomery's form limbs may be negative, and the value is in [0, B.multiple p]. A
// sum or product whose multiple would exceed F::S::room first lowers its larger operand. In vectors the
// states are:
//
//   state          made by       2^255 - 19, 5 x 51 bits   P-256, 5 x 52 bits in Montgomery's form
//   F::Stored      F::stored     limbs < 2^51 + 2^17       limbs < 2^52, value <= 2p
//   a factor       factor        limbs < 2^52              limbs < 2^52, the two values' product <= 16 p^2
//   F::Product     *, square     limbs < 2^61              |limbs| < 2^56, value <= 2p
//   any Element    +, -          limbs < 2^63              |limbs| < 2^63, value <= 16p
//
// F::Loose holds a Stored or a Product. `carried` brings the limbs down to those of a Stored. `lowered`
// brings down a Montgomery value, by subtracting a multiple of p. F::stored does whichever is needed.
#ifndef HALFSCALAR_FIELD_ELEMENT_KERNEL
#define HALFSCALAR_FIELD_ELEMENT_KERNEL

#include <halfscalar/field/bound.hpp>
#include <halfscalar/field/carry.kernel.hpp>
#include <halfscalar/field/product.kernel.hpp>
#include <halfscalar/lanes/memory.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class F, Bound B>
struct Element : Limbs<typename F::Word, F::n> {
  static_assert(B.limb <= carry_cap && B.multiple <= F::S::room, "a limb might overflow");

  template <Bound Larger>
    requires(within(B, Larger))
  HALFSCALAR_INLINE operator Element<F, Larger>() const noexcept {
    Element<F, Larger> r;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < F::n; ++i) r.limb[i] = this->limb[i];
    return r;
  }
};

/// x. g++ copies a whole element in pieces of 16 bytes or less, which stalls the vector loads that follow.
template <class F, Bound B>
HALFSCALAR_INLINE Element<F, B> copied(const Element<F, B>& x) noexcept {
  Element<F, B> r;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i) r.limb[i] = x.limb[i];
  return r;
}

template <class F, Bound A, Bound B>
HALFSCALAR_INLINE auto operator+(const Element<F, A>& a, const Element<F, B>& b) noexcept {
  if constexpr (A.multiple + B.multiple > F::S::room && A.multiple >= B.multiple) {
    return lowered(a) + b;
  } else if constexpr (A.multiple + B.multiple > F::S::room) {
    return a + lowered(b);
  } else {
    Element<F, A + B> r;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < F::n; ++i) r.limb[i] = a.limb[i] + b.limb[i];
    return r;
  }
}

/// bias - x, where the bias is a multiple of p that is at least x (bound.hpp).
template <class F, Bound B>
HALFSCALAR_INLINE auto operator-(const Element<F, B>& x) noexcept {
  Element<F, negated_bound<typename F::S, B>> r;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i)
    r.limb[i] = typename F::Word{} + bias<typename F::S, B>.limb[i] - x.limb[i];
  return r;
}

template <class F, Bound A, Bound B>
HALFSCALAR_INLINE auto operator-(const Element<F, A>& a, const Element<F, B>& b) noexcept {
  return a + -b;
}

/// -x in the lanes of the mask, x in the others.
template <class F, Bound B>
HALFSCALAR_INLINE auto negate_where(Mask mask, const Element<F, B>& x) noexcept {
  const MaskOf<typename F::Word> lanes = mask;
  Element<F, negated_bound<typename F::S, B>> r;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i) {
    r.limb[i] = subtract_where(lanes, typename F::Word{} + bias<typename F::S, B>.limb[i], x.limb[i]);
  }
  return r;
}

template <class F, Bound A, Bound B>
HALFSCALAR_INLINE auto choose(Mask mask, const Element<F, A>& if_set,
                              const Element<F, B>& if_clear) noexcept {
  const MaskOf<typename F::Word> lanes = mask;
  Element<F, either(A, B)> r;
  // For one lane: no branch to mispredict.
  const typename F::Word* const by_mask[2] = {if_clear.limb, if_set.limb};
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < F::n; ++i) {
    r.limb[i] = F::lanes == 1 ? by_mask[mask & 1][i] : select(lanes, if_set.limb[i], if_clear.limb[i]);
  }
  return r;
}

/// x, carried if a limb might exceed Limit.
template <u64 Limit, class F, Bound B>
HALFSCALAR_INLINE decltype(auto) carry_above(const Element<F, B>& x) noexcept {
  if constexpr (B.limb <= Limit) {
    return copied(x);
  } else {
    Element<F, Bound{F::bounds.carried, B.multiple}> r;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < F::n; ++i) r.limb[i] = x.limb[i];
    carry_limbs<typename F::S>(r.limb);
    return r;
  }
}

template <class F, Bound B>
HALFSCALAR_INLINE auto carried(const Element<F, B>& x) noexcept {
  return carry_above<F::bounds.carried>(x);
}

/// x, carried if the multiplier could not take it. lower.kernel.hpp adds an overload that lowers it too.
/// A formula calls this for a factor used twice, which each product would otherwise carry for itself.
template <class F, Bound B>
HALFSCALAR_INLINE auto factor(const Element<F, B>& x) noexcept {
  return carry_above<F::bounds.factor>(x);
}

/// For a Square, b must be a.
template <class F, bool Square>
HALFSCALAR_NOINLINE typename F::Product outlined_product(const typename F::Word (&a)[F::n],
                                                         const typename F::Word (&b)[F::n]) noexcept {
  typename F::Product r;
  product_of_limbs<typename F::S, Square, Schedule::throughput>(r.limb, a, Square ? a : b);
  return r;
}

/// Inlining keeps limbs in registers, but pays only while the loop fits the CPU's cache of decoded
/// instructions. So long products (250 instructions or more) are called, except in a formula by coordinates
/// (`latency`), which has only two or three, and except non-squares at a radix below 52, whose fold is short.
template <class F>
constexpr bool inlines_product(bool square, Schedule when) noexcept {
  return F::is_small &&
         (!backend.has_long_products || when == Schedule::latency || (!square && F::S::radix < 52));
}

/// For a Square, b must be a.
template <bool Square, Schedule When, class F, Bound A, Bound B>
HALFSCALAR_INLINE typename F::Product product(const Element<F, A>& a, const Element<F, B>& b) noexcept {
  constexpr bool too_large = A.multiple * B.multiple > F::S::room;
  if constexpr (Square && too_large) {
    const auto x = lowered(a);
    return product<true, When>(x, x);
  } else if constexpr (Square && A.limb > F::bounds.factor) {
    const auto x = factor(a);
    return product<true, When>(x, x);
  } else if constexpr (too_large && A.multiple >= B.multiple) {
    return product<false, When>(lowered(a), b);
  } else if constexpr (too_large) {
    return product<false, When>(a, lowered(b));
  } else if constexpr (B.limb > F::bounds.factor) {
    return product<false, When>(a, carry_above<F::bounds.factor>(b));
  } else if constexpr (A.limb > F::bounds.factor) {
    return product<false, When>(carry_above<F::bounds.factor>(a), b);
  } else if constexpr (!inlines_product<F>(Square, When)) {
    return outlined_product<F, Square>(a.limb, b.limb);
  } else {
    typename F::Product r;
    product_of_limbs<typename F::S, Square, When>(r.limb, a.limb, b.limb);
    return r;
  }
}

template <Schedule When, class F, Bound A, Bound B>
HALFSCALAR_INLINE auto multiply(const Element<F, A>& a, const Element<F, B>& b) noexcept {
  return product<false, When>(a, b);
}

template <class F, Bound A, Bound B>
HALFSCALAR_INLINE auto operator*(const Element<F, A>& a, const Element<F, B>& b) noexcept {
  return multiply<Schedule::throughput>(a, b);
}

template <Schedule When = Schedule::throughput, class F, Bound B>
HALFSCALAR_INLINE auto square(const Element<F, B>& x) noexcept {
  return product<true, When>(x, x);
}

/// The "blank" lanes, whose limbs are all 0, as in F::zero() or a product with it. Other forms of 0 are not.
template <class Word, size_t N>
HALFSCALAR_INLINE Mask blank_lanes(const Limbs<Word, N>& x) noexcept {
  Word any = x.limb[0];
  HALFSCALAR_UNROLL
  for (size_t i = 1; i < N; ++i) any = any | x.limb[i];
  return zero_lanes(any);
}

/// K * x, by a small multiplication if that cannot overflow.
template <u64 K, class F, Bound B>
HALFSCALAR_INLINE auto small_multiple(const Element<F, B>& x) noexcept {
  if constexpr (K == 0) {
    return Element<F, Bound{0, 0}>{};
  } else if constexpr (K == 1) {
    return x;
  } else if constexpr (K * B.multiple > F::S::room) {
    return small_multiple<K>(lowered(x));
  } else {
    const auto summand = carry_above<summand_cap / K>(x);
    constexpr u64 limb = B.limb <= summand_cap / K ? B.limb : F::bounds.carried;
    Element<F, Bound{K * limb, K * B.multiple}> r;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < F::n; ++i) r.limb[i] = times(summand.limb[i], K);
    return r;
  }
}

/// Constant * x for any constant of the field, as cheaply as its size allows.
template <auto Constant, class F, Bound B>
HALFSCALAR_INLINE auto scaled_by(const Element<F, B>& x) noexcept {
  constexpr typename F::Int largest_factor{
      {F::S::montgomery ? 8 : summand_cap / max_of<u64>(F::bounds.carried, 1)}};
  constexpr typename F::Int opposite = F::S::p - Constant;
  if constexpr (Constant <= largest_factor && Constant < opposite) {
    return small_multiple<Constant.limbs[0]>(x);
  } else if constexpr (opposite <= largest_factor) {
    return -small_multiple<opposite.limbs[0]>(x);
  } else {
    return x * F::template constant<Constant>();
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
