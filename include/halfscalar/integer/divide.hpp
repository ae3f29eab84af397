// Long division (Knuth, The Art of Computer Programming, volume 2, section 4.3.1, Algorithm D).
#pragma once

#include <halfscalar/integer/fixed_int.hpp>

namespace HALFSCALAR_DETAIL {

template <size_t A, size_t B>
struct Division {
  FixedInt<A> quotient;
  FixedInt<B> remainder;
};

/// Requires: divisor != 0.
template <size_t A, size_t B>
constexpr Division<A, B> divide(const FixedInt<A>& dividend, const FixedInt<B>& divisor) noexcept {
  const int divisor_bits = bit_length(divisor);
  const size_t n = limbs_for(divisor_bits), m = limbs_for(bit_length(dividend));
  if (m < n) return {{}, resize<B>(dividend)};

  // With the divisor's top bit set, a digit estimated from the top words is at most 2 too large.
  const int shift = -divisor_bits & 63;
  const FixedInt<B> v = divisor << shift;
  FixedInt<A + 1> u = resize<A + 1>(dividend) << shift;
  FixedInt<A> quotient{};
  for (size_t j = m - n + 1; j-- > 0;) {
    u64* const window = u.limbs.data() + j;
    u64 digit = window[n] < v.limbs[n - 1] ? divide_wide({window[n - 1], window[n]}, v.limbs[n - 1]).quotient
                                           : ~u64{0};
    u64 owed = 0;
    for (size_t i = 0; i < n; ++i) {
      const Wide product = multiply_wide(digit, v.limbs[i]) + Wide{owed, 0};
      owed = product.high + (window[i] < product.low ? 1 : 0);
      window[i] -= product.low;
    }
    for (window[n] -= owed; window[n] != 0; --digit) {  // Negative: add the divisor back.
      u8 carry = 0;
      for (size_t i = 0; i < n; ++i) window[i] = add_carry(window[i], v.limbs[i], carry);
      window[n] += carry;
    }
    quotient.limbs[j] = digit;
  }
  return {quotient, resize<B>(u >> shift)};
}

/// x mod modulus, for modulus != 0.
template <size_t A, size_t B>
constexpr FixedInt<B> remainder(const FixedInt<A>& x, const FixedInt<B>& modulus) noexcept {
  return divide(x, modulus).remainder;
}

}  // namespace HALFSCALAR_DETAIL
