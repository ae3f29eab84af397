// Words that hold an upper bound instead of a value. Running a product or a carry on them, while
// compiling, bounds its result for all inputs and shows that no step overflows.
#pragma once

#include <halfscalar/lanes/lanes.hpp>

namespace HALFSCALAR_DETAIL {

/// No limb may exceed this in magnitude.
inline constexpr u64 limb_cap = low_mask(63);

namespace intervals {

using detail::multiply_wide, detail::shift_down;

/// Any number in [0, most], or in [-most, most] if it `has_sign`. Once a step may have overflowed, or has
/// been given a sign that it does not allow for, everything computed from it says so.
struct Interval {
  u64 most;
  bool overflowed, has_sign = false;
};

struct WideInterval {
  Wide most;
  bool overflowed, has_sign = false;
};

/// For a step that takes no negative number.
template <class Range>
constexpr bool unfit(const Range& a) noexcept {
  return a.overflowed || a.has_sign;
}

constexpr Interval operator+(Interval a, Interval b) noexcept {
  return {a.most + b.most, a.overflowed || b.overflowed || (a.most | b.most | (a.most + b.most)) > limb_cap,
          a.has_sign || b.has_sign};
}
constexpr Interval operator+(Interval a, u64 b) noexcept { return a + Interval{b, false}; }
constexpr Interval operator-(Interval a, Interval b) noexcept {
  return a + Interval{b.most, b.overflowed, true};
}
constexpr Interval operator&(Interval a, u64 mask) noexcept {
  return {a.has_sign ? mask : min_of(a.most, mask), a.overflowed};
}
constexpr Interval operator>>(Interval a, int bits) noexcept { return {a.most >> bits, unfit(a)}; }
constexpr Interval shift_signed(Interval a, int bits) noexcept {
  return {(a.most >> bits) + (a.has_sign ? 1 : 0), a.overflowed, a.has_sign};
}

constexpr Interval times(Interval a, u64 factor) noexcept {
  const Wide product = multiply_wide(a.most, factor);
  return {product.low, unfit(a) || product.high != 0 || product.low > limb_cap};
}
constexpr Interval operator<<(Interval a, int bits) noexcept { return times(a, u64{1} << bits); }

constexpr WideInterval widen(Interval a) noexcept { return {{a.most, 0}, unfit(a)}; }
constexpr WideInterval widen_signed(Interval a) noexcept {
  return {{a.most, 0}, a.overflowed || a.most > limb_cap, a.has_sign};
}

constexpr WideInterval multiply_wide(Interval a, Interval b) noexcept {
  return {multiply_wide(a.most, b.most), unfit(a) || unfit(b)};
}

constexpr WideInterval operator+(WideInterval a, WideInterval b) noexcept {
  return {a.most + b.most, a.overflowed || b.overflowed || (a.most.high | b.most.high) > limb_cap,
          a.has_sign || b.has_sign};
}
constexpr WideInterval operator-(WideInterval a, WideInterval b) noexcept {
  return a + WideInterval{b.most, b.overflowed, true};
}

constexpr Interval low_bits(WideInterval a, int bits) noexcept {
  return {a.has_sign || a.most.high != 0 ? low_mask(bits) : min_of(a.most.low, low_mask(bits)), a.overflowed};
}

constexpr Interval shift_down(WideInterval a, int bits) noexcept {
  return {shift_down(a.most, bits) + (a.has_sign ? 1 : 0),
          a.overflowed || a.most.high >> (a.has_sign ? bits - 2 : bits) != 0, a.has_sign};
}

constexpr Interval low_factor(Interval a) noexcept { return a & low_mask(52); }

constexpr WideInterval product_of_factors(Interval a, Interval b) noexcept {
  return {multiply_wide(a.most, b.most), unfit(a) || unfit(b) || (a.most | b.most) >> 52 != 0};
}

constexpr Interval add_low_product(Interval sum, Interval a, Interval b) noexcept {
  return sum + low_bits(product_of_factors(a, b), 52);
}

constexpr Interval add_high_product(Interval sum, Interval a, Interval b) noexcept {
  return sum + shift_down(product_of_factors(a, b), 52);
}

constexpr Interval add_small_product(Interval sum, Interval x, u64 factor) noexcept {
  const Interval product = times(x, factor);
  return sum + Interval{product.most, product.overflowed || product.most >> 52 != 0};
}

constexpr Interval add_product_with_carry(Interval sum, Interval x, u64 factor, Interval& carry) noexcept {
  WideInterval whole = multiply_wide(x, Interval{factor, false}) + widen(sum) + widen(carry);
  whole.overflowed = whole.overflowed || whole.most.high != 0;
  carry = shift_down(whole, 52);
  return low_bits(whole, 52);
}

}  // namespace intervals

using intervals::Interval;

}  // namespace HALFSCALAR_DETAIL
