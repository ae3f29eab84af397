// The fastest inversion modulo an odd number: a binary GCD that finds 2^k / v, and divides by 2^k last.
//
// A step replaces the larger of two odd numbers by their difference, less its trailing zeros. A round
// takes the comparisons from the top words and the zeros from the bottom words. It ends before any step
// that they cannot decide, so the steps are exactly those of the plain algorithm, whose cofactors are
// never negative and never exceed M.
#pragma once

#include <halfscalar/halve/shrink.hpp>
#include <halfscalar/invert/montgomery_shift.hpp>

namespace HALFSCALAR_DETAIL {

/// 2^shift a' = xa a - ya b and 2^shift b' = yb b - xb a.
struct BinaryMatrix {
  u64 xa, ya, xb, yb;
  int shift;
};

/// Steps on odd a and b, given their top 63 bits and their bottom words, for up to 62 bits of shift.
/// If they are Whole, the top words are the numbers themselves.
template <bool Whole>
HALFSCALAR_NOINLINE constexpr BinaryMatrix binary_word_steps(u64 a, u64 b, u64 a_low, u64 b_low) noexcept {
  // A top word starts less than 1 from the truth, and each step adds less than 1 to that.
  constexpr u64 margin = 128;
  u64 xa = 1, ya = 0, xb = 0, yb = 1;
  int room = 62;
  for (;;) {
    const u64 low_difference = Whole ? a - b : a_low - b_low;
    if (low_difference == 0 || (!Whole && a - b + margin < 2 * margin)) break;
    const int zeros = trailing_zeros(low_difference);
    if (zeros > room) break;
    room -= zeros;

    // a takes the difference and b the smaller, whose row is scaled in place of a division.
    const u64 x_sum = xa + xb, y_sum = ya + yb;
    const WordPair row = pick_if_below(a, b, {xa, ya}, {xb, yb});
    xa = x_sum, xb = row.first << zeros;
    ya = y_sum, yb = row.second << zeros;
    if constexpr (!Whole) {
      const WordPair low = pick_if_below(a, b, {b_low - a_low, a_low}, {low_difference, b_low});
      a_low = low.first >> zeros, b_low = low.second;
    }
    const WordPair top = pick_if_below(a, b, {b - a, a}, {a - b, b});
    a = top.first >> zeros, b = top.second;
  }
  // The determinant is negative if a and b have changed places.
  const u64 swapped = (xa * yb - xb * ya) >> 63;
  const WordPair first = pick_if_below(0, swapped, {xb, yb}, {xa, ya});
  const WordPair second = pick_if_below(0, swapped, {xa, ya}, {xb, yb});
  return {first.first, first.second, second.first, second.second, 62 - room};
}

/// Invariant, for the value y: a and b are odd, 2^k a = u y and 2^k b = -v y (mod M), and u b + v a = M.
template <size_t N>
struct AlmostInverse {
  FixedInt<N> a, b, u, v;
  int k;

  [[nodiscard]] HALFSCALAR_INLINE constexpr bool needs_limb(size_t i) const noexcept {
    return (a.limbs[i] | b.limbs[i]) != 0;
  }

  template <size_t W>
  [[nodiscard]] HALFSCALAR_INLINE constexpr bool done() const noexcept {
    return resize<W>(a) == resize<W>(b);
  }

  template <size_t W>
  HALFSCALAR_INLINE constexpr void step() noexcept {
    BinaryMatrix m{};
    if constexpr (W == 1) {
      m = binary_word_steps<true>(a.limbs[0], b.limbs[0], 0, 0);
    } else {
      const LeadingWords top = leading_words<W>(a, b);
      m = binary_word_steps<false>(top.a >> 1, top.b >> 1, a.limbs[0], b.limbs[0]);
    }
    if (m.shift == 0) [[unlikely]] {
      return long_step();
    }
    const FixedInt<W> old_a = resize<W>(a), old_b = resize<W>(b);
    a = resize<N>(shifted_down(scaled<W + 1>(m.xa, old_a) - scaled<W + 1>(m.ya, old_b), m.shift));
    b = resize<N>(shifted_down(scaled<W + 1>(m.yb, old_b) - scaled<W + 1>(m.xb, old_a), m.shift));
    update_cofactors(m);
  }

  HALFSCALAR_NOINLINE constexpr void update_cofactors(const BinaryMatrix& m) noexcept {
    const FixedInt<N> next_u = scaled<N>(m.xa, u) + scaled<N>(m.ya, v);
    v = scaled<N>(m.xb, u) + scaled<N>(m.yb, v);
    u = next_u;
    k += m.shift;
  }

  /// One step on the whole numbers. Their top or bottom words agree, so it removes more than 50 bits.
  HALFSCALAR_NOINLINE constexpr void long_step() noexcept {
    const bool a_is_larger = a > b;
    FixedInt<N>& larger = a_is_larger ? a : b;
    FixedInt<N>&larger_cofactor = a_is_larger ? u : v, &smaller_cofactor = a_is_larger ? v : u;
    subtract_from(larger, a_is_larger ? b : a);
    add_to(larger_cofactor, smaller_cofactor);
    const int zeros = trailing_zeros(larger);
    larger = larger >> zeros;
    smaller_cofactor = smaller_cofactor << zeros;
    k += zeros;
  }
};

/// 1 / y modulo the odd m, or 0 if there is no inverse. Requires: y < m.
template <bool ShrinkLimbs, size_t N, class Odd>
HALFSCALAR_NOINLINE constexpr FixedInt<N> odd_modulus_inverse(const FixedInt<N>& y, const Odd& m) noexcept {
  if (is_zero(y)) return {};
  const int zeros = trailing_zeros(y);
  AlmostInverse<N> gcd{y, m.value, {{1}}, {}, zeros};
  gcd.a = zeros < 64 ? shifted_down(resize<N + 1>(y), zeros) : y >> zeros;
  run_shrinking<N, LimbSchedule{ShrinkLimbs ? 1 : N}>(gcd, NoObserver{});
  if (gcd.a != FixedInt<N>{{1}}) return {};
  return divided_by_power_of_two(gcd.u, gcd.k, m);
}

/// The same for an odd constant M, and any v.
template <auto M, bool ShrinkLimbs = true>
HALFSCALAR_INLINE constexpr IntFor<M> odd_inverse_or_zero(const IntFor<M>& v) noexcept {
  constexpr size_t used = limbs_for(bit_length(M));
  return resize<limbs_of<M>>(
      odd_modulus_inverse<ShrinkLimbs>(resize<used>(reduced<M>(v)), OddConstant<resize<used>(M)>{}));
}

}  // namespace HALFSCALAR_DETAIL
