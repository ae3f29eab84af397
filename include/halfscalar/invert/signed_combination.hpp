// SignedCombination: applies a matrix of steps in binary_gcd.hpp and safegcd.hpp.
#pragma once

#include <halfscalar/invert/montgomery_shift.hpp>

namespace HALFSCALAR_DETAIL {

/// A row of a matrix of binary steps. |x| + |y| is at most 2 to the number of steps.
struct SignedCombination {
  i64 x, y;

  /// x * a + y * b in two's complement.
  template <size_t N>
  [[nodiscard]] HALFSCALAR_INLINE constexpr FixedInt<N> of(const FixedInt<N>& a,
                                                           const FixedInt<N>& b) const noexcept {
    return scaled<N>(absolute(x), negated_if(a, mask_if(x < 0))) +
           scaled<N>(absolute(y), negated_if(b, mask_if(y < 0)));
  }

  /// (x * a + y * b) / 2^Steps modulo M, for a, b < M and Steps <= 62.
  template <auto M, int Steps>
  [[nodiscard]] HALFSCALAR_INLINE constexpr IntFor<M> of_residues(const IntFor<M>& a,
                                                                  const IntFor<M>& b) const noexcept {
    constexpr size_t limbs = limbs_of<M> + 1;
    const auto sum =
        with_low_bits_cleared(of(resize<limbs>(a), resize<limbs>(b)), low_mask(Steps), OddConstant<M>{});
    // The quotient is in (-M, 2 M).
    FixedInt<limbs> r = exactly_divided<Steps>(sum);
    r = r + scaled<limbs>(sign_mask(r) & 1, M);
    const FixedInt<limbs> less = r - resize<limbs>(M);
    return resize<limbs_of<M>>(less + scaled<limbs>(sign_mask(less) & 1, M));
  }

  /// n / 2^Steps in two's complement.
  template <int Steps, size_t N>
  HALFSCALAR_INLINE static constexpr FixedInt<N> exactly_divided(const FixedInt<N>& n) noexcept {
    FixedInt<N + 1> extended = resize<N + 1>(n);
    extended.limbs[N] = sign_mask(n);
    return shifted_down(extended, Steps);
  }
};

}  // namespace HALFSCALAR_DETAIL
