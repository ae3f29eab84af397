// Eight lanes in plain C++, so that the vector algorithms can be tested on any CPU.
// Every operation checks that no limb overflows and that the multiplier drops no bits.
#pragma once

#include <cstdlib>

#include <halfscalar/lanes/lanes.hpp>

namespace HALFSCALAR_DETAIL::emulated {

using detail::add_small_product, detail::negative_lanes, detail::select, detail::shift_signed;
using detail::subtract_where, detail::times, detail::zero_lanes;

/// Limbs are Checked; hash words wrap.
template <class Word, bool Checked>
struct Lanes {
  Word lane[8];

  static void require(bool no_overflow) noexcept {
    if (Checked && !no_overflow) std::abort();
  }

  static Lanes all(Word x) noexcept { return {{x, x, x, x, x, x, x, x}}; }

  template <class Function>
  static Lanes make(Function lane_value) noexcept {
    Lanes r{};
    for (size_t j = 0; j < 8; ++j) r.lane[j] = lane_value(j);
    return r;
  }

  static bool is_negative(Word x) noexcept { return x >> (8 * sizeof(Word) - 1) != 0; }

  friend Lanes operator+(const Lanes& a, const Lanes& b) noexcept {
    return make([&](size_t j) {
      const Word sum = a.lane[j] + b.lane[j];
      require(!is_negative((a.lane[j] ^ sum) & (b.lane[j] ^ sum)));
      return sum;
    });
  }
  friend Lanes operator-(const Lanes& a, const Lanes& b) noexcept {
    return make([&](size_t j) {
      const Word difference = a.lane[j] - b.lane[j];
      require(!is_negative((a.lane[j] ^ b.lane[j]) & (a.lane[j] ^ difference)));
      return difference;
    });
  }
  friend Lanes operator<<(const Lanes& a, int bits) noexcept {
    return make([&](size_t j) {
      const Word shifted = a.lane[j] << bits;
      require(shift_signed(shifted, bits) == a.lane[j]);
      return shifted;
    });
  }
  friend Lanes operator>>(const Lanes& a, int bits) noexcept {
    return make([&](size_t j) {
      require(!is_negative(a.lane[j]));
      return a.lane[j] >> bits;
    });
  }
  friend Lanes operator>>(const Lanes& a, const Lanes& bits) noexcept {
    return make([&](size_t j) {
      require(!is_negative(a.lane[j]) && bits.lane[j] < 64);
      return a.lane[j] >> bits.lane[j];
    });
  }
  friend Lanes operator&(const Lanes& a, const Lanes& b) noexcept {
    return make([&](size_t j) { return a.lane[j] & b.lane[j]; });
  }
  friend Lanes operator|(const Lanes& a, const Lanes& b) noexcept {
    return make([&](size_t j) { return a.lane[j] | b.lane[j]; });
  }
  friend Lanes operator^(const Lanes& a, const Lanes& b) noexcept {
    return make([&](size_t j) { return a.lane[j] ^ b.lane[j]; });
  }
  friend Lanes operator~(const Lanes& a) noexcept { return a ^ ~Word{0}; }
  friend Lanes operator+(const Lanes& a, Word b) noexcept { return a + all(b); }
  friend Lanes operator-(const Lanes& a, Word b) noexcept { return a - all(b); }
  friend Lanes operator&(const Lanes& a, Word b) noexcept { return a & all(b); }
  friend Lanes operator^(const Lanes& a, Word b) noexcept { return a ^ all(b); }
};

using Vector = Lanes<u64, true>;

template <class Word>
Lanes<Word, false> hash_lanes_of(Word);

inline Wide product_of_factors(u64 a, u64 b) noexcept {
  Vector::require((a | b) >> 52 == 0);
  return multiply_wide(a, b);
}

/// sum + (a * b mod 2^52), for factors below 2^52.
inline Vector add_low_product(const Vector& sum, const Vector& a, const Vector& b) noexcept {
  return sum +
         Vector::make([&](size_t j) { return product_of_factors(a.lane[j], b.lane[j]).low & low_mask(52); });
}

/// sum + floor(a * b / 2^52), for factors below 2^52.
inline Vector add_high_product(const Vector& sum, const Vector& a, const Vector& b) noexcept {
  return sum +
         Vector::make([&](size_t j) { return shift_down(product_of_factors(a.lane[j], b.lane[j]), 52); });
}

/// x mod 2^52, for use as a factor and for nothing else.
inline Vector low_factor(const Vector& x) noexcept { return x & low_mask(52); }

inline Vector times(const Vector& x, u64 factor) noexcept {
  return Vector::make([&](size_t j) {
    const Wide size = multiply_wide(Vector::is_negative(x.lane[j]) ? 0 - x.lane[j] : x.lane[j], factor);
    Vector::require(size.high == 0 && !Vector::is_negative(size.low));
    return x.lane[j] * factor;
  });
}

/// Splits sum + x * factor + carry, which may fill a word, into its low_factor and the next carry.
inline Vector add_product_with_carry(const Vector& sum, const Vector& x, u64 factor, Vector& carry) noexcept {
  return Vector::make([&](size_t j) {
    const Wide whole = multiply_wide(x.lane[j], factor) + widen(sum.lane[j]) + widen(carry.lane[j]);
    Vector::require(whole.high == 0);
    carry.lane[j] = whole.low >> 52;
    return low_bits(whole, 52);
  });
}

inline Vector shift_signed(const Vector& x, int bits) noexcept {
  return Vector::make([&](size_t j) { return shift_signed(x.lane[j], bits); });
}

inline Vector select(Mask mask, const Vector& if_set, const Vector& if_clear) noexcept {
  return Vector::make([&](size_t j) { return has_lane(mask, j) ? if_set.lane[j] : if_clear.lane[j]; });
}

inline Vector subtract_where(Mask mask, const Vector& from, const Vector& x) noexcept {
  return select(mask, from - x, x);
}

inline Mask zero_lanes(const Vector& x) noexcept {
  Mask mask = 0;
  for (size_t j = 0; j < 8; ++j) mask |= lane_if(x.lane[j] == 0, j);
  return mask;
}

inline Mask negative_lanes(const Vector& x) noexcept { return zero_lanes(~x & u64{1} << 63); }

inline Vector add_small_product(const Vector& sum, const Vector& x, u64 factor) noexcept {
  const Vector product = times(x, factor);
  Vector::require(zero_lanes(product >> 52) == first_lanes(8));
  return sum + product;
}

/// Lane j takes lane Picks[j] of a, or lane Picks[j] - 8 of b.
template <int... Picks>
Vector shuffle(const Vector& a, const Vector& b) noexcept {
  return {{(Picks < 8 ? a : b).lane[Picks % 8]...}};
}

/// x in the lanes of the mask, 0 in the others.
template <Mask Kept>
Vector keep_lanes(const Vector& x) noexcept {
  return select(Kept, x, Vector{});
}

/// Four words at each address.
inline void load_halves(Vector& x, const u64* low, const u64* high) noexcept {
  x = Vector::make([&](size_t j) { return j < 4 ? low[j] : high[j - 4]; });
}

inline void store_halves(u64* low, u64* high, const Vector& x) noexcept {
  for (size_t j = 0; j < 8; ++j) (j < 4 ? low : high)[j % 4] = x.lane[j];
}

}  // namespace HALFSCALAR_DETAIL::emulated
