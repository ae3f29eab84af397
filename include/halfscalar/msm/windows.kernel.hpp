// Signed digits in fixed windows, one in each lane.
//
// This is Booth's recoding: a digit is its window, read in two's complement, plus the bit below it. No carry
// passes between digits, so they can be read in any order. They must cover one bit more than the scalar.
#ifndef HALFSCALAR_MSM_WINDOWS_KERNEL
#define HALFSCALAR_MSM_WINDOWS_KERNEL

#include <halfscalar/integer/fixed_int.hpp>
#include <halfscalar/lanes/memory.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// The position of the top window of a scalar of this many bits.
constexpr int top_window(int bits, int width) noexcept { return bits / width * width; }

/// Bits [position - 1, position + 62) of x, for position >= 0.
template <size_t L>
HALFSCALAR_INLINE u64 bits_from_below(const FixedInt<L>& x, int position) noexcept {
  return (position == 0 ? x.limbs[0] << 1 : word_at(x, position - 1)) & low_mask(63);
}

/// Sets magnitudes of at most 2^(width - 1), and returns the lanes whose digit is negative.
/// Each lane of `bits` begins with the bit below its window.
template <class Word>
HALFSCALAR_INLINE Mask booth_digits(Word& magnitude, const Word& bits, int width) noexcept {
  const Mask negative = zero_lanes(bits & u64{1} << width) ^ first_lanes(lanes_of<Word>);
  magnitude = (subtract_where(negative, Word{} + low_mask(width), bits & low_mask(width)) + u64{1}) >> 1;
  return negative;
}

/// A scalar of L limbs in each lane, 0 until it is set, for reading the same window of all.
template <size_t L, size_t Lanes>
class LaneScalars {
 public:
  /// The lane takes the windows of x from bit `start` on.
  HALFSCALAR_INLINE void set(size_t lane, const Signed<L>& x, int start) noexcept {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < slices - 1; ++i)
      slice_[i][lane] = bits_from_below(x.magnitude, start + stride * static_cast<int>(i));
    negative_ |= lane_if(x.negative, lane);
  }

  /// The windows at any position, for booth_digits of a width up to 14, from one lane on.
  template <class Word>
  HALFSCALAR_INLINE Word windows(int position, size_t lane) const noexcept {
    const auto at = static_cast<size_t>(position);
    return load_lanes<Word>(slice_[min_of(at / stride, slices - 1)] + lane) >> static_cast<int>(at % stride);
  }

  HALFSCALAR_INLINE Mask negative() const noexcept { return negative_; }

 private:
  /// Slices overlap, so that every window lies within one. The last stays 0, for all windows past the scalar.
  static constexpr int stride = 48;
  static constexpr size_t slices = 64 * L / stride + 2;

  alignas(Lanes * sizeof(u64)) u64 slice_[slices][Lanes] = {};
  Mask negative_ = 0;
};

}  // namespace HALFSCALAR_KERNELS

#endif
