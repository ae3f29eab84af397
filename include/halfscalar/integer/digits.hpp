// Signed digits of a scalar: fixed windows, which keep lanes in step, and sliding ones, which are fewer.
#pragma once

#include <halfscalar/core/endian.hpp>
#include <halfscalar/integer/fixed_int.hpp>

namespace HALFSCALAR_DETAIL {

template <size_t L>
HALFSCALAR_INLINE constexpr Signed<L> negated(const Signed<L>& x) noexcept {
  return {x.magnitude, !x.negative && !is_zero(x.magnitude)};
}

struct Digit {
  u32 magnitude;
  u32 negative;  // 0 or 1
};

/// Booth's recoding. A digit is its window, read in two's complement, plus the bit below it. No carry
/// passes between digits, so they can be read in any order. They must cover one bit more than the scalar.
template <size_t L>
class FixedWindows {
 public:
  FixedWindows() = default;

  HALFSCALAR_INLINE explicit FixedWindows(const Signed<L>& x) noexcept : negative_(x.negative ? 1 : 0) {
    u64 below = 0;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < L + 2; ++i) {
      const u64 limb = i < L ? x.magnitude.limbs[i] : 0;
      store_word<Endian::little>(doubled_ + 8 * i, limb << 1 | below >> 63);
      below = limb;
    }
  }

  /// Its magnitude is at most 2^(width - 1). Requires: position >= 0 and width <= 24.
  HALFSCALAR_INLINE Digit at(int position, int width) const noexcept {
    const u32 bit = min<u32>(static_cast<u32>(position), 64 * L + 8);
    const u32 window = load_word<Endian::little, u32>(doubled_ + bit / 8) >> bit % 8;
    const u32 sign = window >> width & 1;
    return {(((window ^ (0 - sign)) & static_cast<u32>(low_mask(width))) + 1) / 2, sign ^ negative_};
  }

 private:
  u8 doubled_[8 * L + 16];
  u32 negative_;
};

/// The position of the top fixed window of a scalar of this many bits.
constexpr int top_window(int bits, int width) noexcept { return bits / width * width; }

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
      const u64 ahead =
          word_at(x.magnitude, position) ^ (0 - carry);  // Bits equal to the carry give no digit.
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
