// Signed digits of a scalar in sliding windows, which are the fewest.
#pragma once

#include <halfscalar/integer/fixed_int.hpp>

namespace HALFSCALAR_DETAIL {

template <size_t L>
HALFSCALAR_INLINE constexpr Signed<L> negated(const Signed<L>& x) noexcept {
  return {x.magnitude, !x.negative && !is_zero(x.magnitude)};
}

/// The width-w non-adjacent form: odd digits below 2^(w - 1) in magnitude, at least w positions apart.
template <size_t L>
class SlidingWindows {
 public:
  struct Entry {
    std::int16_t position, digit;
  };

  SlidingWindows() = default;

  /// Requires: 4 <= width <= 15.
  HALFSCALAR_NOINLINE SlidingWindows(const Signed<L>& x, int width) noexcept {
    entries_[0] = {-1, 0};
    size_t size = 0;
    const int bits = bit_length(x.magnitude), sign = x.negative ? -1 : 1;
    u64 carry = 0;
    for (int position = 0; position < bits || carry != 0;) {
      // Bits equal to the carry give no digit.
      const u64 ahead = word_at(x.magnitude, position) ^ (0 - carry);
      if (ahead == 0) {
        position += 64;
        continue;
      }
      position += trailing_zeros(ahead);
      const u64 window = (word_at(x.magnitude, position) & low_mask(width)) + carry;
      carry = window >> (width - 1);
      const int digit = static_cast<int>(window) - static_cast<int>(carry << width);
      entries_[++size] = {static_cast<std::int16_t>(position), static_cast<std::int16_t>(sign * digit)};
      position += width;
    }
    size_ = size;
  }

  /// The highest digit that is left. Its position is -1 if there is none.
  HALFSCALAR_INLINE Entry top() const noexcept { return entries_[size_]; }
  HALFSCALAR_INLINE void pop() noexcept { --size_; }

 private:
  Entry entries_[16 * L + 2];
  size_t size_;
};

}  // namespace HALFSCALAR_DETAIL
