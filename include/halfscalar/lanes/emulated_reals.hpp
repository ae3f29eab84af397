// Eight doubles in plain C++, for estimates: results may differ from the real lanes' in their last bits.
#pragma once

#include <halfscalar/lanes/emulated.hpp>

namespace HALFSCALAR_DETAIL::emulated {

using Reals = Lanes<double, true>;

Reals reals_of(Vector);

inline void fill_lanes(Reals& lanes, double x) noexcept { lanes = Reals::all(x); }

inline double size_of(double x) noexcept { return x < 0 ? -x : x; }

/// x as an integer, which must fit 32 bits with its sign.
inline i64 checked_int32(u64 x) noexcept {
  Vector::require((x + (u64{1} << 31)) >> 32 == 0);
  return static_cast<i64>(x);
}

/// a * b, for factors that fit 32 bits with their signs.
inline Vector signed_product32(const Vector& a, const Vector& b) noexcept {
  return Vector::make(
      [&](size_t j) { return static_cast<u64>(checked_int32(a.lane[j]) * checked_int32(b.lane[j])); });
}

/// For integers that fit 32 bits with their signs.
inline Reals to_reals(const Vector& x) noexcept {
  return Reals::make([&](size_t j) { return static_cast<double>(checked_int32(x.lane[j])); });
}

/// For whole numbers below 2^52 in size.
inline Vector to_integers(const Reals& x) noexcept {
  return Vector::make([&](size_t j) {
    Vector::require(size_of(x.lane[j]) < 0x1p52);
    return static_cast<u64>(static_cast<i64>(x.lane[j]));
  });
}

inline Reals add_product(const Reals& sum, const Reals& a, const Reals& b) noexcept {
  return Reals::make([&](size_t j) { return sum.lane[j] + a.lane[j] * b.lane[j]; });
}

inline Reals subtract_product(const Reals& from, const Reals& a, const Reals& b) noexcept {
  return Reals::make([&](size_t j) { return from.lane[j] - a.lane[j] * b.lane[j]; });
}

/// In the lanes of the mask, the integer nearest to a number within a factor 1 +- 2^-14 of a / b, which
/// must be below 2^51 in size. 0 in the other lanes. The error is made on purpose, to match the hardware.
inline Reals rough_quotient(Mask mask, const Reals& a, const Reals& b) noexcept {
  return Reals::make([&](size_t j) {
    if (!has_lane(mask, j)) return 0.0;
    const double quotient = a.lane[j] / b.lane[j] * (j % 2 == 0 ? 1 + 0x1p-14 : 1 - 0x1p-14);
    Vector::require(size_of(quotient) < 0x1p51);
    return static_cast<double>(static_cast<i64>(quotient < 0 ? quotient - 0.5 : quotient + 0.5));
  });
}

/// max(|a|, |b|).
inline Reals larger_size(const Reals& a, const Reals& b) noexcept {
  return Reals::make([&](size_t j) { return max(size_of(a.lane[j]), size_of(b.lane[j])); });
}

/// The lanes of the mask in which |a| >= |b|.
inline Mask at_least_in_size(Mask mask, const Reals& a, const Reals& b) noexcept {
  Mask result = 0;
  for (size_t j = 0; j < 8; ++j) result |= lane_if(size_of(a.lane[j]) >= size_of(b.lane[j]), j);
  return result & mask;
}

}  // namespace HALFSCALAR_DETAIL::emulated
