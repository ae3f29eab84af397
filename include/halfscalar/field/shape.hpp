// How an element of GF(p) is cut into limbs, and how a double-length product is folded back.
#pragma once

#include <halfscalar/integer/residue.hpp>

namespace halfscalar::detail {

/// `split` gives the low and high 52 bits of a product apart (IFMA); `int128` gives 128 bits at once.
/// `saturated` is `int128` on full words: see saturated/shape.hpp.
enum class Multiplier : u8 { split, int128, saturated };

/// `sparse` uses 2^b = excess (mod p), where the excess has one or two non-zero limbs: that covers
/// pseudo-Mersenne and Goldilocks primes. `montgomery` serves any odd p, and holds x as x * 2^(radix * n).
enum class Fold : bool { sparse, montgomery };

/// `throughput` chains a column's products through one accumulator, for the fewest instructions.
/// `latency` adds several accumulators at the end, for the shortest chain.
enum class Schedule : bool { throughput, latency };

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

template <class Word, size_t N>
struct Limbs {
  alignas(sizeof(Word) >= 32 ? sizeof(Word) : alignof(Word)) Word limb[N];
};

/// For `= {}`, g++ clears a long array in memory, even if the words then live in registers.
template <class Word, size_t N>
HALFSCALAR_INLINE constexpr void clear_words(Word (&words)[N]) noexcept {
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i) words[i] = Word{};
}

/// Requires: x < 2^(radix * N).
template <size_t N, size_t L>
HALFSCALAR_INLINE constexpr Limbs<u64, N> cut_into_limbs(const FixedInt<L>& x, int radix) noexcept {
  Limbs<u64, N> r{};
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < N; ++i)
    r.limb[i] = word_at(x, radix * static_cast<int>(i)) & ~u64{0} >> (64 - radix);
  return r;
}

/// Montgomery's R = 2^(radix * n) has at least this many bits more than p.
inline constexpr int montgomery_headroom = 4;

/// Limbs share the bits of p evenly, unless they are Packed to the 52 bits of the split multiplier.
template <auto P, Multiplier M, Fold F, bool Packed = false>
struct Shape {
  using Int = typename Residues<P>::Int;
  static constexpr auto p = P;
  static constexpr Multiplier multiplier = M;
  static constexpr bool montgomery = F == Fold::montgomery;
  static constexpr int bits = bit_length(P);

  /// At least two: g++ mishandles a struct of one vector in code that has a target attribute.
  static constexpr size_t n =
      static_cast<size_t>(max_of(2, montgomery ? ceil_div(bits + montgomery_headroom, 52)
                                               : ceil_div(bits, M == Multiplier::split ? 52 : 56)));
  static constexpr int radix = montgomery || Packed ? 52 : ceil_div(bits, static_cast<int>(n));
  static constexpr u64 mask = low_mask(radix);
  /// The bits of p in its top limb, if it reaches that far.
  static constexpr int top_bits = bits - radix * static_cast<int>(n - 1);

  /// 2^(radix * n) mod p.
  static constexpr Int overflow = remainder(power_of_two<n + 1>(radix * static_cast<int>(n)), P);

  /// R / p, or less. A Montgomery value may be this multiple of p; factors of up to A p and B p with
  /// A B <= room give a product of up to 2p.
  static constexpr u64 room = [] {
    const auto ratio = divide(power_of_two<n + 1>(radix * static_cast<int>(n)), P).quotient;
    return bit_length(ratio) > 16 ? u64{1} << 16 : ratio.limbs[0];
  }();

  static constexpr Limbs<u64, n> prime = cut_into_limbs<n>(P, radix);
  static constexpr Limbs<u64, n> wrap = cut_into_limbs<n>(overflow, radix);
  static constexpr Limbs<u64, n> excess = cut_into_limbs<n>(power_of_two<P.limbs.size()>(bits) - P, radix);

  /// -1 / p mod 2^radix.
  static constexpr u64 minus_inverse = negated_word_inverse(P.limbs[0]) & mask;

  static constexpr size_t wrap_weight = [] {
    size_t weight = 0;
    for (const u64 limb : wrap.limb) weight += limb != 0 ? 1 : 0;
    return weight;
  }();

  /// The limbs that stand for x.
  static constexpr Limbs<u64, n> represent(const Int& x) noexcept {
    if constexpr (montgomery) {
      return cut_into_limbs<n>(Residues<P>::multiply(x, overflow), radix);
    } else {
      return cut_into_limbs<n>(x, radix);
    }
  }
};

}  // namespace HALFSCALAR_DETAIL
