// Lanes of doubles in plain C++, for estimates: results may differ from the real lanes' in their last bits.
#pragma once

#include <halfscalar/lanes/emulated.hpp>

namespace HALFSCALAR_DETAIL::emulated {

template <size_t N>
using Reals = Lanes<double, N, true>;

template <size_t N>
Reals<N> reals_of(Words<N>);

template <size_t N>
void fill_lanes(Reals<N>& lanes, double x) noexcept {
  lanes = Reals<N>::all(x);
}

inline double size_of(double x) noexcept { return x < 0 ? -x : x; }

/// x as an integer, which must fit 32 bits with its sign.
inline i64 checked_int32(u64 x) noexcept {
  require((x + (u64{1} << 31)) >> 32 == 0);
  return static_cast<i64>(x);
}

/// a * b, for factors that fit 32 bits with their signs.
template <size_t N>
Words<N> signed_product32(const Words<N>& a, const Words<N>& b) noexcept {
  return Words<N>::make(
      [&](size_t j) { return static_cast<u64>(checked_int32(a.lane[j]) * checked_int32(b.lane[j])); });
}

/// For integers that fit 32 bits with their signs.
template <size_t N>
Reals<N> to_reals(const Words<N>& x) noexcept {
  return Reals<N>::make([&](size_t j) { return static_cast<double>(checked_int32(x.lane[j])); });
}

/// For whole numbers below 2^51 in size.
template <size_t N>
Words<N> to_integers(const Reals<N>& x) noexcept {
  return Words<N>::make([&](size_t j) {
    require(size_of(x.lane[j]) < 0x1p51);
    return static_cast<u64>(static_cast<i64>(x.lane[j]));
  });
}

template <size_t N>
Reals<N> add_product(const Reals<N>& sum, const Reals<N>& a, const Reals<N>& b) noexcept {
  return Reals<N>::make([&](size_t j) { return sum.lane[j] + a.lane[j] * b.lane[j]; });
}

template <size_t N>
Reals<N> subtract_product(const Reals<N>& from, const Reals<N>& a, const Reals<N>& b) noexcept {
  return Reals<N>::make([&](size_t j) { return from.lane[j] - a.lane[j] * b.lane[j]; });
}

/// In the lanes of the mask, the integer nearest to a number within a factor 1 +- 2^-14 of a / b, which
/// must be below 2^51 in size. 0 in the other lanes. The error is made on purpose, to match the hardware.
template <size_t N>
Reals<N> rough_quotient(Mask mask, const Reals<N>& a, const Reals<N>& b) noexcept {
  return Reals<N>::make([&](size_t j) {
    if (!has_lane(mask, j)) return 0.0;
    const double quotient = a.lane[j] / b.lane[j] * (j % 2 == 0 ? 1 + 0x1p-14 : 1 - 0x1p-14);
    require(size_of(quotient) < 0x1p51);
    return static_cast<double>(static_cast<i64>(quotient < 0 ? quotient - 0.5 : quotient + 0.5));
  });
}

/// max(|a|, |b|).
template <size_t N>
Reals<N> larger_size(const Reals<N>& a, const Reals<N>& b) noexcept {
  return Reals<N>::make([&](size_t j) { return max_of(size_of(a.lane[j]), size_of(b.lane[j])); });
}

/// The lanes of the mask in which |a| >= |b|.
template <size_t N>
Mask at_least_in_size(Mask mask, const Reals<N>& a, const Reals<N>& b) noexcept {
  Mask result = 0;
  for (size_t j = 0; j < N; ++j) result |= lane_if(size_of(a.lane[j]) >= size_of(b.lane[j]), j);
  return result & mask;
}

}  // namespace HALFSCALAR_DETAIL::emulated
