// The product and the square of limbs, for any shape: it passes them to the code for the shape's multiplier.
// The output must not overlap a factor.
#ifndef HALFSCALAR_FIELD_PRODUCT_KERNEL
#define HALFSCALAR_FIELD_PRODUCT_KERNEL

#include <halfscalar/field/int128/product.kernel.hpp>
#include <halfscalar/field/split/product.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <class S, bool Square, class Word>  // From target/general_passes.hpp.
HALFSCALAR_INLINE constexpr void montgomery_product(Word (&out)[S::n], const Word (&a)[S::n],
                                                    const Word (&b)[S::n]) noexcept;

/// For a Square, b must be a.
template <class S, bool Square, Schedule When, class Word>
HALFSCALAR_INLINE constexpr void product_of_limbs(Word (&out)[S::n], const Word (&a)[S::n],
                                                  const Word (&b)[S::n]) noexcept {
  if constexpr (S::multiplier == Multiplier::saturated) {
    S::template multiply<Square>(out, a, b);
  } else if constexpr (S::multiplier == Multiplier::split) {
    split_product<S, Square, When>(out, a, b);
  } else if constexpr (S::montgomery) {
    montgomery_product<S, Square>(out, a, b);
  } else {
    sparse_product<S, Square>(out, a, b);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
