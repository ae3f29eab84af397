// Any number of lanes in plain C++, so that the vector algorithms can be tested on any CPU.
// Every operation checks that no limb overflows and that the multiplier drops no bits.
#pragma once

#include <cstdlib>

#include <halfscalar/core/emulated_targets.hpp>
#include <halfscalar/lanes/portable.hpp>

namespace HALFSCALAR_DETAIL::emulated {

using detail::shift_signed;

/// Limbs are Checked; hash words and sums with biases wrap.
template <class Word, size_t N, bool Checked>
struct Lanes {
  Word lane[N];

  static void require(bool no_overflow) noexcept {
    if (Checked && !no_overflow) std::abort();
  }

  static Lanes all(Word x) noexcept {
    return make([&](size_t /*j*/) { return x; });
  }

  template <class Function>
  static Lanes make(Function lane_value) noexcept {
    Lanes r{};
    for (size_t j = 0; j < N; ++j) r.lane[j] = lane_value(j);
    return r;
  }

  explicit operator Lanes<Word, N, true>() const noexcept
    requires(!Checked)
  {
    return Lanes<Word, N, true>::make([&](size_t j) { return lane[j]; });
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
  friend Lanes operator|(const Lanes& a, Word b) noexcept { return a | all(b); }
  friend Lanes operator^(const Lanes& a, Word b) noexcept { return a ^ all(b); }
};

template <size_t N>
using Words = Lanes<u64, N, true>;

inline void require(bool no_overflow) noexcept { Words<1>::require(no_overflow); }

inline Wide product_of_factors(u64 a, u64 b) noexcept {
  require((a | b) >> 52 == 0);
  return multiply_wide(a, b);
}

/// sum + (a * b mod 2^52), for factors below 2^52.
template <size_t N>
Words<N> add_low_product(const Words<N>& sum, const Words<N>& a, const Words<N>& b) noexcept {
  return sum + Words<N>::make(
                   [&](size_t j) { return product_of_factors(a.lane[j], b.lane[j]).low & low_mask(52); });
}

/// sum + floor(a * b / 2^52), for factors below 2^52.
template <size_t N>
Words<N> add_high_product(const Words<N>& sum, const Words<N>& a, const Words<N>& b) noexcept {
  return sum +
         Words<N>::make([&](size_t j) { return shift_down(product_of_factors(a.lane[j], b.lane[j]), 52); });
}

/// Four lanes have the fused multiplier, whose factors are doubles.
using Factors = Lanes<double, 4, true>;
using Biased = Lanes<u64, 4, false>;

/// x as a double. Requires: x < 2^52.
inline Factors multiplicand(const Words<4>& x) noexcept {
  return Factors::make([&](size_t j) {
    require(x.lane[j] >> 52 == 0);
    return static_cast<double>(x.lane[j]);
  });
}

struct BiasedHalves {
  Biased low, high;
};

/// low_half_bias + (a b mod 2^52) and high_half_bias + floor(a b / 2^52), for whole numbers with a b < 2^104.
inline BiasedHalves biased_halves(const Factors& a, const Factors& b) noexcept {
  BiasedHalves halves{};
  for (size_t j = 0; j < 4; ++j) {
    require(a.lane[j] >= 0 && b.lane[j] >= 0 && max_of(a.lane[j], b.lane[j]) < 0x1p53);
    const Wide product = multiply_wide(static_cast<u64>(a.lane[j]), static_cast<u64>(b.lane[j]));
    require(product.high >> (104 - 64) == 0);
    halves.low.lane[j] = low_half_bias + low_bits(product, 52);
    halves.high.lane[j] = high_half_bias + shift_down(product, 52);
  }
  return halves;
}

inline void broadcast_from_memory(Biased& x, const u64& word) noexcept { x = Biased::all(word); }

/// x mod 2^52, for use as a factor and for nothing else.
template <size_t N>
Words<N> low_factor(const Words<N>& x) noexcept {
  return x & low_mask(52);
}

template <size_t N>
Words<N> times(const Words<N>& x, u64 factor) noexcept {
  return Words<N>::make([&](size_t j) {
    const Wide size = multiply_wide(Words<N>::is_negative(x.lane[j]) ? 0 - x.lane[j] : x.lane[j], factor);
    require(size.high == 0 && !Words<N>::is_negative(size.low));
    return x.lane[j] * factor;
  });
}

/// Splits sum + x * factor + carry, which may fill a word, into its low_factor and the next carry.
template <size_t N>
Words<N> add_product_with_carry(const Words<N>& sum, const Words<N>& x, u64 factor,
                                Words<N>& carry) noexcept {
  return Words<N>::make([&](size_t j) {
    const Wide whole = multiply_wide(x.lane[j], factor) + widen(sum.lane[j]) + widen(carry.lane[j]);
    require(whole.high == 0);
    carry.lane[j] = whole.low >> 52;
    return low_bits(whole, 52);
  });
}

template <size_t N>
Words<N> shift_signed(const Words<N>& x, int bits) noexcept {
  return Words<N>::make([&](size_t j) { return shift_signed(x.lane[j], bits); });
}

template <size_t N>
Words<N> select(Mask mask, const Words<N>& if_set, const Words<N>& if_clear) noexcept {
  return Words<N>::make([&](size_t j) { return has_lane(mask, j) ? if_set.lane[j] : if_clear.lane[j]; });
}

template <size_t N>
Words<N> subtract_where(Mask mask, const Words<N>& from, const Words<N>& x) noexcept {
  return select(mask, from - x, x);
}

template <size_t N>
Mask zero_lanes(const Words<N>& x) noexcept {
  Mask mask = 0;
  for (size_t j = 0; j < N; ++j) mask |= lane_if(x.lane[j] == 0, j);
  return mask;
}

template <size_t N>
Mask negative_lanes(const Words<N>& x) noexcept {
  return zero_lanes(~x & u64{1} << 63);
}

template <size_t N>
Words<N> add_small_product(const Words<N>& sum, const Words<N>& x, u64 factor) noexcept {
  const Words<N> product = times(x, factor);
  require(zero_lanes(product >> 52) == first_lanes(N));
  if constexpr (N == 4) require(zero_lanes(x >> 32) == first_lanes(N));  // The fused multiplier's rule.
  return sum + product;
}

/// x * 2^bits in each lane, or 0 where bits is 64.
template <size_t N>
Words<N> shift_or_clear(const Words<N>& x, const Words<N>& bits) noexcept {
  return Words<N>::make([&](size_t j) {
    return bits.lane[j] == 64 ? 0 : (Words<1>{{x.lane[j]}} << static_cast<int>(bits.lane[j])).lane[0];
  });
}

/// select and subtract_where, for a mask that is known while compiling.
template <Mask Chosen, size_t N>
Words<N> select(const Words<N>& if_set, const Words<N>& if_clear) noexcept {
  return select(Chosen, if_set, if_clear);
}

template <Mask Chosen, size_t N>
Words<N> subtract_where(const Words<N>& from, const Words<N>& x) noexcept {
  return subtract_where(Chosen, from, x);
}

// The rest are plain loops: with UBSan, g++ 12 miscompiles a subscript of a conditional array.

/// Lane j takes lane Picks[j] of a, or lane Picks[j] - N of b.
template <int... Picks, size_t N>
Words<N> shuffle(const Words<N>& a, const Words<N>& b) noexcept {
  static_assert(sizeof...(Picks) == N && ((Picks >= 0 && size_t{Picks} < 2 * N) && ...));
  u64 both[2 * N];
  for (size_t j = 0; j < N; ++j) both[j] = a.lane[j], both[N + j] = b.lane[j];
  return {{both[Picks]...}};
}

/// Half of the lanes at each address.
template <size_t N>
void load_halves(Words<N>& x, const u64* low, const u64* high) noexcept {
  for (size_t j = 0; j < N / 2; ++j) x.lane[j] = low[j], x.lane[N / 2 + j] = high[j];
}

template <size_t N>
void store_halves(u64* low, u64* high, const Words<N>& x) noexcept {
  for (size_t j = 0; j < N / 2; ++j) low[j] = x.lane[j], high[j] = x.lane[N / 2 + j];
}

}  // namespace HALFSCALAR_DETAIL::emulated

// The kernels find the functions above through their arguments.
namespace HALFSCALAR_DETAIL::emulated4 {

using Vector = emulated::Words<4>;

template <class Word>
emulated::Lanes<Word, 4, false> hash_lanes_of(Word);

}  // namespace HALFSCALAR_DETAIL::emulated4

namespace HALFSCALAR_DETAIL::emulated8 {

using Vector = emulated::Words<8>;

template <class Word>
emulated::Lanes<Word, 8, false> hash_lanes_of(Word);

}  // namespace HALFSCALAR_DETAIL::emulated8
