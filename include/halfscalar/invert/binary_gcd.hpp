// Inversion by Pornin's Optimized Binary GCD for Modular Inversion, Algorithm 2, with k = 32.
//
// It has the author's later corrections: an approximation holds k - 1 low bits and k + 1 top bits, and a
// round takes k - 1 steps. The count of rounds is fixed, but nothing here is written for constant time.
#pragma once

#include <halfscalar/invert/inverse.hpp>
#include <halfscalar/invert/signed_combination.hpp>

namespace HALFSCALAR_DETAIL {

inline constexpr int pornin_steps = 31;

/// The matrix of one round, with rows packed as f + 2^32 g, from approximations of a and the odd b.
constexpr WordPair pornin_word_steps(u64 a, u64 b) noexcept {
  u64 row_a = 1, row_b = u64{1} << 32;
  for (int step = 0; step < pornin_steps; ++step) {
    const u64 odd = mask_if((a & 1) != 0), swap = odd & mask_if(a < b);
    const u64 value_change = (a ^ b) & swap, row_change = (row_a ^ row_b) & swap;
    b ^= value_change, row_b ^= row_change;
    a = ((a ^ value_change) - (b & odd)) >> 1;
    row_a = (row_a ^ row_change) - (row_b & odd);
    row_b <<= 1;
  }
  return {row_a, row_b};
}

/// Entries are in (-2^31, 2^31].
constexpr SignedCombination unpack_pornin_row(u64 packed) noexcept {
  constexpr i64 bias = 0x7fffffff;
  const u64 biased = packed + 0x7fffffff7fffffff;
  return {static_cast<i64>(biased & 0xffffffff) - bias, static_cast<i64>(biased >> 32) - bias};
}

/// |row.of(a, b)| / 2^31. Negates the row if the approximations misjudged its sign.
template <size_t N>
HALFSCALAR_INLINE constexpr FixedInt<N> pornin_update(SignedCombination& row, const FixedInt<N>& a,
                                                      const FixedInt<N>& b) noexcept {
  const auto n = to_signed<N + 1>(row.of(resize<N + 1>(a), resize<N + 1>(b)));
  if (n.negative) row = {-row.x, -row.y};
  return shifted_down(n.magnitude, pornin_steps);
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// As inverse, for odd M.
template <auto M>
[[nodiscard]] constexpr std::optional<detail::IntFor<M>> inverse_by_binary_gcd(
    const detail::IntFor<M>& y) noexcept {
  static_assert(detail::is_odd(M), "halfscalar: inverse_by_binary_gcd needs an odd modulus");
  using Int = detail::IntFor<M>;
  constexpr int steps = detail::pornin_steps, rounds = detail::ceil_div(2 * bit_length(M) - 1, steps);
  constexpr std::uint64_t low = detail::low_mask(steps);

  Int a = detail::reduced<M>(y), b = M, u{{1}}, v{};  // a = u y and b = v y (mod M).
  for (int round = 0; round < rounds; ++round) {
    auto top = detail::leading_words<detail::limbs_of<M>>(a, b);
    if (top.shift < 0) top = {a.limbs[0], b.limbs[0], 0};
    const auto matrix =
        detail::pornin_word_steps((top.a & ~low) | (a.limbs[0] & low), (top.b & ~low) | (b.limbs[0] & low));
    auto row_a = detail::unpack_pornin_row(matrix.first), row_b = detail::unpack_pornin_row(matrix.second);

    const Int next_a = detail::pornin_update(row_a, a, b);
    b = detail::pornin_update(row_b, a, b);
    a = next_a;
    const Int next_u = row_a.template of_residues<M, steps>(u, v);
    v = row_b.template of_residues<M, steps>(u, v);
    u = next_u;
  }
  return detail::unless_zero(b == Int{{1}} ? v : Int{});
}

}  // namespace HALFSCALAR_PUBLIC
