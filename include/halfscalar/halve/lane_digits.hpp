// The scalar side of halving in lanes: values go in as digits, and rows come out as checked fractions.
#pragma once

#include <halfscalar/halve/halvers.hpp>

namespace HALFSCALAR_DETAIL {

/// Digits and matrix entries fit the lanes' signed 32-bit multiplier.
inline constexpr int lane_digit_bits = 30;

template <size_t N>
HALFSCALAR_INLINE constexpr u64 lane_digit(const FixedInt<N>& x, size_t i) noexcept {
  return word_at(x, static_cast<int>(i) * lane_digit_bits) & low_mask(lane_digit_bits);
}

constexpr double real_power_of_two(int exponent) noexcept {
  double power = 1;
  for (; exponent > 0; --exponent) power *= 2;
  for (; exponent < 0; ++exponent) power /= 2;
  return power;
}

template <int Exponent>
inline constexpr double two_to_the = real_power_of_two(Exponent);

/// A signed integer in each lane: digit[i][j] is digit i of lane j. Only the top digit has a sign.
template <size_t Count, size_t Lanes>
struct LaneDigits {
  alignas(64) u64 digit[Count][Lanes];

  template <size_t N>
  HALFSCALAR_INLINE constexpr void set(size_t lane, const FixedInt<N>& x) noexcept {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < Count; ++i) digit[i][lane] = lane_digit(x, i);
  }

  /// Requires: the top digit is less than 2^lane_digit_bits in size.
  template <size_t L>
  [[nodiscard]] HALFSCALAR_INLINE constexpr Signed<L> get(size_t lane) const noexcept {
    const u64 negative = digit[Count - 1][lane] >> 63;
    FixedInt<Count / 2 + 2> complement{};
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < Count; ++i) {
      const u64 bits = (digit[i][lane] ^ (0 - negative)) & low_mask(lane_digit_bits);
      const size_t limb = i * lane_digit_bits / 64;
      const int offset = static_cast<int>(i * lane_digit_bits % 64);
      complement.limbs[limb] |= bits << offset;
      complement.limbs[limb + 1] |= shift_up({bits, 0}, offset);
    }
    return {resize<L>(complement) + FixedInt<L>{{negative}}, negative != 0};
  }
};

/// One row from each lane.
template <auto M, size_t Lanes>
struct LaneRows {
  /// t stays within a few times modulus / 2^stop.
  static constexpr size_t t_digits = ceil_div(bit_length(M) / 2 + 8, lane_digit_bits);
  static constexpr size_t r_digits = ceil_div(bit_length(M) + 1, lane_digit_bits);

  LaneDigits<r_digits, Lanes> r;
  LaneDigits<t_digits, Lanes> t;

  /// The row or its negative, whichever has rho >= 0.
  [[nodiscard]] HALFSCALAR_INLINE constexpr Fraction<limbs_of<M>> get(size_t lane) const noexcept {
    const auto rho = r.template get<limbs_of<M>>(lane), tau = t.template get<limbs_of<M>>(lane);
    return {{rho.magnitude, false}, {tau.magnitude, !is_zero(tau.magnitude) && tau.negative != rho.negative}};
  }
};

template <auto M, bool OddTau>
constexpr Fraction<limbs_of<M>> halve_one(const IntFor<M>& v) noexcept {
  if constexpr (OddTau) {
    return LehmerHalver::halve_odd<M>(v);
  } else {
    return LehmerHalver::halve<M>(v);
  }
}

template <auto M>
HALFSCALAR_INLINE constexpr bool is_half_size(const Fraction<limbs_of<M>>& row) noexcept {
  constexpr IntFor<M> limit = power_of_two<limbs_of<M>>(HalvingProblem<M>::stop);
  return row.rho.magnitude < limit && row.tau.magnitude < limit;
}

/// Writes a result for each lane. Most lanes need only their shorter row.
template <auto M, bool OddTau, size_t Lanes>
HALFSCALAR_NOINLINE void finish_lanes(const LaneRows<M, Lanes>& shorter, const LaneRows<M, Lanes>& longer,
                                      const IntFor<M>* v, Fraction<limbs_of<M>>* out) noexcept {
  for (size_t j = 0; j < Lanes; ++j) {
    out[j] = shorter.get(j);
    if (!OddTau && is_half_size<M>(out[j])) continue;
    Basis<limbs_of<M>> basis{longer.get(j), out[j]};
    undo_overshoot<HalvingProblem<M>>(basis);
    if (!is_half_size<M>(basis.shorter)) {
      out[j] = halve_one<M, OddTau>(v[j]);
    } else if constexpr (OddTau) {
      out[j] = odd_row<M>(basis, v[j]);
    } else {
      out[j] = basis.shorter;
    }
  }
}

}  // namespace HALFSCALAR_DETAIL
