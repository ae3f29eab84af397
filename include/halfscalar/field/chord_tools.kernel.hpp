// Two operations on elements that only the Weierstrass formulas use: a sum of products, and a quick filter
// for 0.
#ifndef HALFSCALAR_FIELD_CHORD_TOOLS_KERNEL
#define HALFSCALAR_FIELD_CHORD_TOOLS_KERNEL

#include <halfscalar/field/lower.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// a b + c d, with one fold.
template <class S, class Word, size_t N>
HALFSCALAR_INLINE constexpr void split_product_sum(Word (&out)[N], const Word (&a)[N], const Word (&b)[N],
                                                   const Word (&c)[N], const Word (&d)[N]) noexcept {
  constexpr int spare = 52 - S::radix;
  Word column[2 * S::n];
  clear_words(column);
  if constexpr (backend.fuses_products) {
    Word more[2 * S::n];
    fused_columns<spare>(column, a, b);
    fused_columns<spare>(more, c, d);
    HALFSCALAR_UNROLL
    for (size_t k = 0; k < 2 * S::n; ++k) column[k] = column[k] + more[k];
  } else {
    split_columns<spare, Schedule::latency>(column, a, b);
    split_columns<spare, Schedule::latency>(column, c, d);
  }
  fold_columns<S>(out, column);
}

template <class S, u64 Factor>
inline constexpr u64 product_sum_bound = [] {
  const auto x = limbs_up_to<S::n>(Factor);
  Limbs<Interval, S::n> sum{};
  portable::split_product_sum<S>(sum.limb, x.limb, x.limb, x.limb, x.limb);
  return largest_limb(sum);
}();

/// a b + c d. Where products are inlined in lanes, the two share one fold.
template <class F, Bound A, Bound B, Bound C, Bound D>
HALFSCALAR_INLINE auto sum_of_products(const Element<F, A>& a, const Element<F, B>& b, const Element<F, C>& c,
                                       const Element<F, D>& d) noexcept {
  using S = typename F::S;
  if constexpr (F::lanes == 1 || !F::is_small ||
                max_of(A.multiple * B.multiple, C.multiple * D.multiple) > S::room) {
    return a * b + c * d;
  } else {
    constexpr u64 most = F::bounds.factor;
    constexpr u64 multiple =
        S::montgomery ? 1 + ceil_div(A.multiple * B.multiple + C.multiple * D.multiple, S::room) : 0;
    Element<F, Bound{product_sum_bound<S, most>, multiple}> r;
    split_product_sum<S>(r.limb, carry_above<most>(a).limb, carry_above<most>(b).limb,
                         carry_above<most>(c).limb, carry_above<most>(d).limb);
    return r;
  }
}

/// Every lane in which x is 0, and by chance a few others: at most one in 2^13. Such a lane holds k p for a
/// small k, so its lowest bits, divided by p's, are small too.
template <class F, Bound B>
  requires(B.limb <= F::bounds.carried)
HALFSCALAR_INLINE Mask may_be_zero(const Element<F, B>& x) noexcept {
  using S = typename F::S;
  constexpr int k_bits =
      B.multiple > 0 ? word_length(B.multiple) : S::radix * static_cast<int>(F::n) + 2 - bit_length(S::p);
  constexpr u64 low = low_mask(26), over_p = (0 - TableLayout<S::p>::minus_inverse) & low;
  static_assert(k_bits <= 13);
  return zero_lanes(add_small_product(typename F::Word{}, x.limb[0] & low, over_p) &
                    (low ^ low_mask(k_bits)));
}

}  // namespace HALFSCALAR_KERNELS

#endif
