// Division by powers of two modulo an odd number, which every binary inversion needs.
#pragma once

#include <halfscalar/integer/combine.hpp>

namespace HALFSCALAR_DETAIL {

/// An odd constant with its negated_word_inverse. Any type with these two members will do in its place.
template <auto M>
struct OddConstant {
  static constexpr auto value = M;
  static constexpr u64 word_inverse = negated_word_inverse(M.limbs[0]);
};

/// x + k * m, for the k <= mask that clears the bits of the mask, which are low bits.
template <size_t N, class Odd>
HALFSCALAR_INLINE constexpr FixedInt<N> with_low_bits_cleared(const FixedInt<N>& x, u64 mask,
                                                              const Odd& m) noexcept {
  return x + scaled<N>(x.limbs[0] * m.word_inverse & mask, m.value);
}

/// x / 2^exponent modulo m, for x < m.
template <size_t N, class Odd>
HALFSCALAR_INLINE constexpr FixedInt<N> divided_by_power_of_two(FixedInt<N> x, int exponent,
                                                                const Odd& m) noexcept {
  x = shifted_down(with_low_bits_cleared(resize<N + 1>(x), low_mask(exponent & 63), m), exponent & 63);
  for (; exponent >= 64; exponent -= 64) {
    x = resize<N, 1>(with_low_bits_cleared(resize<N + 1>(x), ~u64{0}, m));
  }
  return x;
}

}  // namespace HALFSCALAR_DETAIL
