// What the GCD algorithms do to long integers: signs, short shifts, leading words, linear combinations.
#pragma once

#include <halfscalar/integer/divide.hpp>
#include <halfscalar/integer/word_tuning.hpp>

namespace HALFSCALAR_DETAIL {

template <auto M>
  requires requires { M.limbs; }
inline constexpr size_t limbs_of = M.limbs.size();

/// The integers that go with the modulus M.
template <auto M>
using IntFor = FixedInt<limbs_of<M>>;

template <size_t A, size_t B>
HALFSCALAR_NOINLINE constexpr Division<A, B> divide_rarely(const FixedInt<A>& x,
                                                           const FixedInt<B>& divisor) noexcept {
  return divide(x, divisor);
}

/// v mod m, for a v that is nearly always below m already.
template <size_t N>
HALFSCALAR_INLINE constexpr FixedInt<N> reduced(const FixedInt<N>& v, const FixedInt<N>& m) noexcept {
  FixedInt<N> difference = v;
  if (subtract_from(difference, m)) [[likely]] {
    return v;
  }
  return divide_rarely(v, m).remainder;
}

template <auto M>
HALFSCALAR_INLINE constexpr IntFor<M> reduced(const IntFor<M>& v) noexcept {
  static_assert(bit_length(M) >= 2, "halfscalar: a modulus must be at least 2");
  return reduced(v, M);
}

HALFSCALAR_INLINE constexpr u64 mask_if(bool condition) noexcept { return 0 - static_cast<u64>(condition); }

HALFSCALAR_INLINE constexpr u64 absolute(i64 x) noexcept {
  return x < 0 ? 0 - static_cast<u64>(x) : static_cast<u64>(x);
}

/// All ones if x, read as two's complement, is negative.
template <size_t N>
HALFSCALAR_INLINE constexpr u64 sign_mask(const FixedInt<N>& x) noexcept {
  return 0 - (x.limbs[N - 1] >> 63);
}

/// negated_if without its carry chain, which matters only when the low limb is 0.
template <size_t N>
HALFSCALAR_INLINE constexpr FixedInt<N> with_sign(FixedInt<N> x, u64 mask) noexcept {
  if (x.limbs[0] == 0) [[unlikely]] {
    return negated_if(x, mask);
  }
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) x.limbs[i] ^= mask;
  x.limbs[0] -= mask;
  return x;
}

/// From two's complement. The magnitude must fit R limbs.
template <size_t R, size_t N>
HALFSCALAR_INLINE constexpr Signed<R> to_signed(const FixedInt<N>& x) noexcept {
  return {resize<R>(with_sign(x, sign_mask(x))), sign_mask(x) != 0};
}

template <size_t R, size_t N>
HALFSCALAR_INLINE constexpr FixedInt<R> to_twos_complement(const Signed<N>& x) noexcept {
  return negated_if(resize<R>(x.magnitude), mask_if(x.negative));
}

/// The high word of x * 2^shift, for 0 <= shift < 64.
HALFSCALAR_INLINE constexpr u64 shift_up(Wide x, int shift) noexcept {
  return x.high << shift | x.low >> 1 >> (63 - shift);
}

/// The low R limbs of x * 2^shift, for 0 <= shift < 64. One multiplication gives both parts of a limb, in
/// fewer instructions than two shifts by a variable count.
template <size_t R, size_t N>
HALFSCALAR_INLINE constexpr FixedInt<R> shifted_up(const FixedInt<N>& x, int shift) noexcept {
  const u64 factor = opaque(u64{1} << shift);
  FixedInt<R> r{};
  u64 spilled = 0;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i + 1 < R; ++i) {
    const Wide product = multiply_add(x.limbs[i], factor, 0);
    r.limbs[i] = computed_now(product.low | spilled);
    spilled = product.high;
  }
  r.limbs[R - 1] = computed_now(x.limbs[R - 1] * factor | spilled);
  return r;
}

/// The low N - 1 limbs of x >> shift, for 0 <= shift < 64.
template <size_t N>
HALFSCALAR_INLINE constexpr FixedInt<N - 1> shifted_down(const FixedInt<N>& x, int shift) noexcept {
  FixedInt<N - 1> r{};
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N - 1; ++i) r.limbs[i] = shift_down({x.limbs[i], x.limbs[i + 1]}, shift);
  return r;
}

/// The low R limbs of factor * x.
template <size_t R, size_t N>
HALFSCALAR_INLINE constexpr FixedInt<R> scaled(u64 factor, const FixedInt<N>& x) noexcept {
  FixedInt<R> r{};
  u64 carry = 0;
  constexpr size_t count = min_of(N, R - 1);
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < count; ++i) {
    const Wide product = multiply_add(x.limbs[i], factor, carry);
    r.limbs[i] = product.low;
    carry = product.high;
  }
  if constexpr (R > N) {
    r.limbs[N] = carry;
  } else {
    r.limbs[R - 1] = computed_now(factor * x.limbs[R - 1] + carry);
  }
  return r;
}

/// Two integers divided by the same 2^shift and rounded down.
struct LeadingWords {
  u64 a, b;
  int shift;  // Negative if both fit in less than a word.
};

/// The top 64 bits of the larger of a and b, and the same bits of the other.
/// Requires: both fit Width limbs, and one is not 0.
template <size_t Width, size_t N>
HALFSCALAR_INLINE constexpr LeadingWords leading_words(const FixedInt<N>& a, const FixedInt<N>& b) noexcept {
  constexpr size_t top = Width - 1;
  const u64 either = a.limbs[top] | b.limbs[top];
  if constexpr (top == 0) {
    const int zeros = leading_zeros(either);
    return {a.limbs[0] << zeros, b.limbs[0] << zeros, -zeros};
  } else {
    if (either == 0) return leading_words<top>(a, b);
    const int zeros = leading_zeros(either);
    return {shift_up({a.limbs[top - 1], a.limbs[top]}, zeros),
            shift_up({b.limbs[top - 1], b.limbs[top]}, zeros), static_cast<int>(64 * top) - zeros};
  }
}

}  // namespace HALFSCALAR_DETAIL
