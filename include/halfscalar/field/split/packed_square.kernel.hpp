// A square for long runs of them, on limbs that fill the split multiplier's 52 bits.
//
// Such limbs have no room for sums, but a run has none. In return, high halves need no scaling and carried
// limbs no mask, which saves a fifth of the operations. The carry ripples, so the chain is longer.
#ifndef HALFSCALAR_FIELD_SPLIT_PACKED_SQUARE_KERNEL
#define HALFSCALAR_FIELD_SPLIT_PACKED_SQUARE_KERNEL

#include <halfscalar/field/split/columns.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// x = x^2, for a packed shape whose wrap and excess are one limb.
/// Before and after, a limb is its low 52 bits, and the top one is at most 2^top_bits + 2^12.
template <class S, class Word>
HALFSCALAR_INLINE constexpr void packed_square(Word (&x)[S::n]) noexcept {
  constexpr size_t n = S::n, top = n - 1;
  Word column[2 * n] = {};
  HALFSCALAR_UNROLL
  for (size_t j = 1; j < top; ++j) {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < j; ++i) add_both_halves(column[i + j], column[i + j + 1], x[i], x[j]);
  }
  HALFSCALAR_UNROLL
  for (Word& sum : column) sum = sum + sum;
  const Word twice_top = x[top] + x[top];  // Only this limb can be doubled as a factor.
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < n; ++i) {
    if (i < top) add_both_halves(column[i + top], column[i + top + 1], x[i], twice_top);
    add_both_halves(column[2 * i], column[2 * i + 1], x[i], x[i]);
  }

  // The top limb folds first, so that one ripple takes in every carry.
  const Word highest = add_small_product(column[top], column[top + n], S::wrap.limb[0]);
  column[0] = add_small_product(column[0], highest >> S::top_bits, S::excess.limb[0]);
  Word carry = {};
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < top; ++i)
    x[i] = add_product_with_carry(column[i], column[i + n], S::wrap.limb[0], carry);
  x[top] = (highest & low_mask(S::top_bits)) + carry;
}

}  // namespace HALFSCALAR_KERNELS

#endif
