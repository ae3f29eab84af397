// Primes whose p + 1 has few digits, as NIST's have, for which Montgomery's reduction takes few products.
#pragma once

#include <halfscalar/field/shape.hpp>

namespace HALFSCALAR_DETAIL {

/// A number as the sum of (plus[j] - minus[j]) * 2^(52 j).
template <size_t N>
struct SignedDigits {
  u64 plus[N], minus[N];
  bool has_minus;
  /// How many digits are neither 0 nor a power of two in size.
  int dense;
};

/// A limb borrows from the next if that leaves it 0 or minus a power of two. Requires: x < 2^(52 N - 1).
template <size_t N, size_t L>
constexpr SignedDigits<N> signed_digits(const FixedInt<L>& x) noexcept {
  const Limbs<u64, N> limbs = cut_into_limbs<N>(x, 52);
  SignedDigits<N> digits{};
  u64 carry = 0;
  for (size_t j = 0; j < N; ++j) {
    const u64 limb = limbs.limb[j] + carry, lack = (u64{1} << 52) - limb;
    carry = lack < limb && (lack == 0 || is_power_of_two(lack)) ? 1 : 0;
    digits.plus[j] = carry != 0 ? 0 : limb, digits.minus[j] = carry != 0 ? lack : 0;
    digits.has_minus = digits.has_minus || digits.minus[j] != 0;
    if (digits.plus[j] != 0 && !is_power_of_two(limb)) ++digits.dense;
  }
  return digits;
}

/// For a Montgomery Shape.
template <class S>
struct PrimeDigits {
  static constexpr size_t n = S::n;

  /// The digits of p + 1, and whether Montgomery's fold should go by them: see
  /// split/montgomery_fold.kernel.hpp.
  static constexpr SignedDigits<n> digits = signed_digits<n>(resize<n + 1>(S::p) + FixedInt<n + 1>{{1}});
  static constexpr bool friendly =
      digits.dense <= 1 && digits.minus[0] == 0 &&
      (digits.plus[0] == 0 || (is_power_of_two(digits.plus[0]) && digits.plus[0] >> 26 != 0));

  /// Whether p is so close below 2^bits that a value's top limb tells its quotient by p: see lower_quickly.
  /// A field with more room seldom needs that.
  static constexpr bool lowers_quickly = [] {
    if constexpr (friendly && S::room <= 32 && !digits.has_minus) {
      u64 any = 0;
      for (const u64 digit : digits.plus) any |= digit;
      const u64 lack = (u64{1} << S::top_bits) - digits.plus[n - 1];
      return any >> 49 == 0 && lack >> 13 != 0 && lack >> (S::top_bits - 8) == 0;
    }
    return false;
  }();
};

}  // namespace HALFSCALAR_DETAIL
