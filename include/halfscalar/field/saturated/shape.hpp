// GF(P) in four full words, for primes just below a power of two.
//
// It takes little more than half the instructions of five 51-bit limbs. An element is any 256-bit number.
// Nothing can overflow, because every carry out of the top word comes back in as `wrap` = 2^256 mod P.
// All of it rests on six word routines, which plain_words.hpp states.
#pragma once

#include <halfscalar/field/layout.hpp>

#if HALFSCALAR_X86_64
#include <halfscalar/field/saturated/x86_64_words.hpp>
#elif HALFSCALAR_AARCH64
#include <halfscalar/field/saturated/aarch64_words.hpp>
#else
#include <halfscalar/field/saturated/plain_words.hpp>
#endif

namespace HALFSCALAR_DETAIL {

template <auto P>
inline constexpr bool can_saturate =
    P.limbs.size() == 4 && bit_length(P) >= 250 && fold_of<P> == Fold::sparse &&
    bit_length(remainder(power_of_two<5>(256), P)) <= 48;

inline constexpr FixedInt<4> four_word_montgomery_prime = {{~u64{0}, 0xffffffff, 0, 0xffffffff00000001}};

HALFSCALAR_INLINE void copy_words(u64 (&out)[4], const u64* z) noexcept {
  out[0] = z[0], out[1] = z[1], out[2] = z[2], out[3] = z[3];
}

/// z = a b. For a Square, b must be a.
template <class Routines, bool Square>
HALFSCALAR_INLINE void multiply_words(u64 (&z)[8], const u64* a, const u64* b) noexcept {
  if constexpr (Square) return Routines::square_words(z, a);
  z[4] = Routines::set_word_product(z, a[0], b);
  z[5] = Routines::add_word_product(z + 1, a[1], b);
  z[6] = Routines::add_word_product(z + 2, a[2], b);
  z[7] = Routines::add_word_product(z + 3, a[3], b);
}

/// What a Shape is to the other fields, with its arithmetic. Requires: can_saturate<P>.
template <auto P, class Routines = NativeWords>
struct SaturatedShape {
  using Int = FixedInt<4>;
  using Words = u64[4];
  static constexpr auto p = P;
  static constexpr Multiplier multiplier = Multiplier::saturated;
  static constexpr bool montgomery = false;
  static constexpr size_t n = 4;
  static constexpr int radix = 64;
  static constexpr u64 room = 0;
  static constexpr u64 wrap = remainder(power_of_two<5>(256), P).limbs[0];

  HALFSCALAR_INLINE static constexpr Limbs<u64, 4> represent(const Int& x) noexcept {
    return {{x.limbs[0], x.limbs[1], x.limbs[2], x.limbs[3]}};
  }

  HALFSCALAR_INLINE static void add(Words& out, const Words& a, const Words& b) noexcept {
    Words z = {a[0], a[1], a[2], a[3]};
    Routines::add_words(z, b, wrap);
    copy_words(out, z);
  }

  HALFSCALAR_INLINE static void subtract(Words& out, const Words& a, const Words& b) noexcept {
    Words z = {a[0], a[1], a[2], a[3]};
    Routines::subtract_words(z, b, wrap);
    copy_words(out, z);
  }

  HALFSCALAR_INLINE static void scale(Words& out, const Words& a, u64 factor) noexcept {
    Words z = {};
    Routines::fold_top_word(z, Routines::set_word_product(z, factor, a), wrap);
    copy_words(out, z);
  }

  template <bool Square>
  HALFSCALAR_INLINE static void multiply(Words& out, const Words& a, const Words& b) noexcept {
    u64 z[8] = {};
    multiply_words<Routines, Square>(z, a, b);
    const u64 top = Routines::add_word_product(z, wrap, z + 4);
#if HALFSCALAR_AARCH64  // For a short wrap, this spares the upper half of a product.
    if (top > wrap) __builtin_unreachable();
#endif
    Routines::fold_top_word(z, top, wrap);
    copy_words(out, z);
  }

  /// The integer in [0, P).
  HALFSCALAR_INLINE static Int reduce(const Words& x) noexcept {
    constexpr int spare = 256 - bit_length(P);
    Int r{{x[0], x[1], x[2], x[3] << spare >> spare}};
    add_to(r, Int{{(x[3] >> 1 >> (63 - spare)) * (wrap >> spare)}});  // Now below 2P.
    Int less = r;
    return subtract_from(less, P) ? r : less;
  }

  /// From the carried limbs of the shape T.
  template <class T>
  HALFSCALAR_INLINE static void from_limbs(Words& out, const u64 (&limbs)[T::n]) noexcept {
    // A limb may exceed its radix by a bit, so neighbours are added rather than merged.
    FixedInt<5> parts[2] = {};
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < T::n; ++i) {
      const size_t word = i * T::radix / 64, bit = i * T::radix % 64;
      parts[i % 2].limbs[word] |= limbs[i] << bit;
      if (bit + T::radix >= 64) parts[i % 2].limbs[word + 1] |= limbs[i] >> (64 - bit);
    }
    add_to(parts[0], parts[1]);
    Words z = {parts[0].limbs[0], parts[0].limbs[1], parts[0].limbs[2], parts[0].limbs[3]};
    if constexpr (T::n * T::radix >= 256) Routines::fold_top_word(z, parts[0].limbs[4], wrap);
    copy_words(out, z);
  }
};

template <auto P, class Routines>
inline constexpr LimbBounds limb_bounds<SaturatedShape<P, Routines>> = {};

struct NativeMontgomeryWords;
template <class Routines = NativeMontgomeryWords>  // These two are from target/general_passes.hpp.
struct MontgomeryShape;

/// Whether P has either shape of four words.
template <auto P>
inline constexpr bool has_four_words =
    can_saturate<P> || (P.limbs.size() == 4 && resize<4>(P) == four_word_montgomery_prime);

template <auto P>
using FourWordShape = std::conditional_t<can_saturate<P>, SaturatedShape<P>, MontgomeryShape<>>;

}  // namespace HALFSCALAR_DETAIL
