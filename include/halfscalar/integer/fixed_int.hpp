// FixedInt: an unsigned integer of a fixed number of 64-bit limbs. Everything here is constexpr.
#pragma once

#include <array>
#include <compare>

#include <halfscalar/core/word.hpp>

namespace halfscalar {

/// Arithmetic wraps modulo 2^(64 * Limbs).
template <std::size_t Limbs>
struct FixedInt {
  static_assert(Limbs >= 1);
  std::array<std::uint64_t, Limbs> limbs;  // Low first.

  /// Widens by itself. It never narrows.
  template <std::size_t More>
    requires(More > Limbs)
  HALFSCALAR_TAGGED constexpr operator FixedInt<More>() const noexcept {
    FixedInt<More> wider{};
    for (std::size_t i = 0; i < Limbs; ++i) wider.limbs[i] = limbs[i];
    return wider;
  }
};

/// Sign and magnitude. The library never returns a negative zero.
template <std::size_t Limbs>
struct Signed {
  FixedInt<Limbs> magnitude;
  bool negative;
};

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

constexpr size_t limbs_for(int bits) noexcept { return static_cast<size_t>(max_of(1, ceil_div(bits, 64))); }

/// a += b. Returns the carry.
template <size_t N>
HALFSCALAR_INLINE constexpr bool add_to(FixedInt<N>& a, const FixedInt<N>& b) noexcept {
  u8 carry = 0;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) a.limbs[i] = add_carry(a.limbs[i], b.limbs[i], carry);
  return carry != 0;
}

/// a -= b. Returns the borrow.
template <size_t N>
HALFSCALAR_INLINE constexpr bool subtract_from(FixedInt<N>& a, const FixedInt<N>& b) noexcept {
  u8 borrow = 0;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) a.limbs[i] = sub_borrow(a.limbs[i], b.limbs[i], borrow);
  return borrow != 0;
}

/// -x if mask is all ones, x if it is zero. Branch-free, because the signs met here are coin flips.
template <size_t N>
HALFSCALAR_INLINE constexpr FixedInt<N> negated_if(FixedInt<N> x, u64 mask) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) x.limbs[i] ^= mask;
  u8 borrow = 0;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) x.limbs[i] = sub_borrow(x.limbs[i], mask, borrow);
  return x;
}

/// The low R limbs of a * b + product, less the partial products that belong in the limbs below First.
template <size_t R, size_t First = 0, size_t A, size_t B>
HALFSCALAR_INLINE constexpr FixedInt<R> multiply_low(const FixedInt<A>& a, const FixedInt<B>& b,
                                                     FixedInt<R> product = {}) noexcept {
  ColumnSum sum{};
  HALFSCALAR_UNROLL
  for (size_t k = First; k < R; ++k) {
    const Wide start = Wide{sum.low, sum.middle} + widen(product.limbs[k]);
    sum = {start.low, start.high, 0};
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < A; ++i) {
      if (i <= k && k - i < B) accumulate(sum, a.limbs[i], b.limbs[k - i]);
    }
    product.limbs[k] = sum.low;
    sum = {sum.middle, sum.high, 0};
  }
  return product;
}

template <size_t A, size_t B>
HALFSCALAR_INLINE constexpr FixedInt<A + B> multiply_full(const FixedInt<A>& a,
                                                          const FixedInt<B>& b) noexcept {
  return multiply_low<A + B>(a, b);
}

/// Limbs [First, First + R) of x, which is zero beyond its own.
template <size_t R, size_t First = 0, size_t N>
HALFSCALAR_INLINE constexpr FixedInt<R> resize(const FixedInt<N>& x) noexcept {
  FixedInt<R> r{};
  constexpr size_t end = min_of(N, First + R);
  HALFSCALAR_UNROLL
  for (size_t i = First; i < end; ++i) r.limbs[i - First] = x.limbs[i];
  return r;
}

template <size_t N>
HALFSCALAR_INLINE constexpr bool is_zero(const FixedInt<N>& x) noexcept {
  u64 any = 0;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) any |= x.limbs[i];
  return any == 0;
}

template <size_t N>
HALFSCALAR_INLINE constexpr bool is_odd(const FixedInt<N>& x) noexcept {
  return (x.limbs[0] & 1) != 0;
}

/// a == b, for when the lowest limbs nearly always tell.
template <size_t N>
HALFSCALAR_INLINE constexpr bool rarely_equal(const FixedInt<N>& a, const FixedInt<N>& b) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) {
    if (a.limbs[i] != b.limbs[i]) return false;
  }
  return true;
}

/// Bits [position, position + 64) of x, for position >= 0.
template <size_t N>
HALFSCALAR_INLINE constexpr u64 word_at(const FixedInt<N>& x, int position) noexcept {
  const size_t i = static_cast<size_t>(position) / 64;
  return shift_down({i < N ? x.limbs[i] : 0, i + 1 < N ? x.limbs[i + 1] : 0}, position & 63);
}

template <size_t N>
HALFSCALAR_INLINE constexpr bool bit_at(const FixedInt<N>& x, int position) noexcept {
  return (word_at(x, position) & 1) != 0;
}

/// Requires: x != 0.
template <size_t N>
constexpr int trailing_zeros(const FixedInt<N>& x) noexcept {
  size_t i = 0;
  while (i + 1 < N && x.limbs[i] == 0) ++i;
  return static_cast<int>(64 * i) + trailing_zeros(x.limbs[i]);
}

/// 2^exponent, or 0 if that does not fit.
template <size_t N>
constexpr FixedInt<N> power_of_two(int exponent) noexcept {
  FixedInt<N> r{};
  const size_t i = static_cast<size_t>(exponent) / 64;
  if (i < N) r.limbs[i] = u64{1} << (exponent & 63);
  return r;
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// The position of the top set bit plus one; 0 for 0.
template <std::size_t N>
HALFSCALAR_INLINE constexpr int bit_length(const FixedInt<N>& x) noexcept {
  int length = 0;
  HALFSCALAR_UNROLL
  for (std::size_t i = 0; i < N; ++i) {
    if (x.limbs[i] != 0) length = static_cast<int>(64 * i + 64) - detail::leading_zeros(x.limbs[i]);
  }
  return length;
}

template <std::size_t N>
HALFSCALAR_INLINE constexpr bool operator==(const FixedInt<N>& a, const FixedInt<N>& b) noexcept {
  std::uint64_t difference = 0;
  HALFSCALAR_UNROLL
  for (std::size_t i = 0; i < N; ++i) difference |= a.limbs[i] ^ b.limbs[i];
  return difference == 0;
}

template <std::size_t N>
HALFSCALAR_INLINE constexpr std::strong_ordering operator<=>(const FixedInt<N>& a,
                                                             const FixedInt<N>& b) noexcept {
  HALFSCALAR_UNROLL
  for (std::size_t i = N - 1; i > 0; --i) {
    if (a.limbs[i] != b.limbs[i]) return a.limbs[i] <=> b.limbs[i];
  }
  return a.limbs[0] <=> b.limbs[0];
}

template <std::size_t N>
HALFSCALAR_INLINE constexpr FixedInt<N> operator+(FixedInt<N> a, const FixedInt<N>& b) noexcept {
  detail::add_to(a, b);
  return a;
}

template <std::size_t N>
HALFSCALAR_INLINE constexpr FixedInt<N> operator-(FixedInt<N> a, const FixedInt<N>& b) noexcept {
  detail::subtract_from(a, b);
  return a;
}

template <std::size_t N>
HALFSCALAR_INLINE constexpr FixedInt<N> operator*(const FixedInt<N>& a, const FixedInt<N>& b) noexcept {
  return detail::multiply_low<N>(a, b);
}

/// Any shift of 0 or more.
template <std::size_t N>
HALFSCALAR_INLINE constexpr FixedInt<N> operator>>(const FixedInt<N>& x, int shift) noexcept {
  FixedInt<N> r{};
  if (shift >= static_cast<int>(64 * N)) return r;
  for (std::size_t i = 0; i < N; ++i) r.limbs[i] = detail::word_at(x, shift + static_cast<int>(64 * i));
  return r;
}

/// Any shift of 0 or more.
template <std::size_t N>
HALFSCALAR_INLINE constexpr FixedInt<N> operator<<(const FixedInt<N>& x, int shift) noexcept {
  FixedInt<N> r{};
  const std::size_t whole = static_cast<std::size_t>(shift) / 64;
  const int bits = shift & 63;
  for (std::size_t i = whole; i < N; ++i) {
    r.limbs[i] = x.limbs[i - whole] << bits | (i > whole ? x.limbs[i - whole - 1] >> 1 >> (63 - bits) : 0);
  }
  return r;
}

}  // namespace HALFSCALAR_PUBLIC
