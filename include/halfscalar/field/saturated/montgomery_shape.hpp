// GF(p) in four full words and Montgomery's form, for p = 2^256 - 2^224 + 2^192 + 2^96 - 1.
//
// x is held as any 256-bit number that is congruent to x R, with R = 2^256. As in SaturatedShape, a carry out
// of the top word comes back in at once, so there are no bounds to track.
#pragma once

#include <halfscalar/field/saturated/montgomery_words.hpp>

namespace HALFSCALAR_DETAIL {

template <class Routines>
struct MontgomeryShape {
  using Int = FixedInt<4>;
  using Words = u64[4];
  static constexpr Int p = four_word_montgomery_prime;
  static constexpr Multiplier multiplier = Multiplier::saturated;
  static constexpr bool montgomery = true;
  static constexpr size_t n = 4;
  static constexpr int radix = 64;
  static constexpr u64 room = 0;
  /// R mod p.
  static constexpr Int overflow = Int{} - p;

  static constexpr Limbs<u64, 4> represent(const Int& x) noexcept {
    return cut_into_limbs<4>(Residues<p>::multiply(x, overflow), radix);
  }

  HALFSCALAR_INLINE static void add(Words& out, const Words& a, const Words& b) noexcept {
    Words z = {a[0], a[1], a[2], a[3]};
    Routines::add_modulo(z, b);
    copy_words(out, z);
  }

  HALFSCALAR_INLINE static void subtract(Words& out, const Words& a, const Words& b) noexcept {
    Words z = {a[0], a[1], a[2], a[3]};
    Routines::subtract_modulo(z, b);
    copy_words(out, z);
  }

  /// By doubling and adding, since the formulas have no factor above 16. Requires: factor > 0.
  HALFSCALAR_INLINE static void scale(Words& out, const Words& a, u64 factor) noexcept {
    Words z = {a[0], a[1], a[2], a[3]};
    for (int bit = word_length(factor) - 2; bit >= 0; --bit) {
      add(z, z, z);
      if ((factor >> bit & 1) != 0) add(z, z, a);
    }
    copy_words(out, z);
  }

  /// a b / R: the low half of a b, divided by R, plus the high half.
  template <bool Square>
  HALFSCALAR_INLINE static void multiply(Words& out, const Words& a, const Words& b) noexcept {
    u64 z[8] = {};
    multiply_words<Routines, Square>(z, a, b);
    HALFSCALAR_UNROLL
    for (int round = 0; round < 4; ++round) Routines::drop_low_word(z);
    Routines::add_modulo(z, z + 4);
    copy_words(out, z);
  }

  /// The number in [0, p) that is congruent to the words. It still has the factor R.
  HALFSCALAR_INLINE static Int reduce(const Words& x) noexcept {
    const Int r{{x[0], x[1], x[2], x[3]}};
    Int less = r;
    return subtract_from(less, p) ? r : less;
  }

  /// From a stored element of the shape T, whose R is 16 times ours. Its value v is below 2^257, so v 2^60
  /// has five words, and one round of reduction makes v / 16 of that.
  template <class T>
  HALFSCALAR_INLINE static void from_limbs(Words& out, const u64 (&limbs)[T::n]) noexcept {
    static_assert(T::montgomery && T::n == 5 && T::radix == 52 && T::room < 256);
    Words z = {limbs[0] << 60, limbs[0] >> 4 | limbs[1] << 48, limbs[1] >> 16 | limbs[2] << 36,
               limbs[2] >> 28 | limbs[3] << 24};
    const Words top = {0, 0, 0, limbs[3] >> 40 | limbs[4] << 12};
    Routines::drop_low_word(z);
    Routines::add_modulo(z, top);
    copy_words(out, z);
  }
};

template <class Routines>
inline constexpr LimbBounds limb_bounds<MontgomeryShape<Routines>> = {};

}  // namespace HALFSCALAR_DETAIL
