// SHA-2's compression functions for x86-64. sha2.kernel.hpp has the formulas, and compression.hpp chooses.
#pragma once

#include <halfscalar/hash/sha2.kernel.hpp>

#if HALFSCALAR_X86_64
namespace HALFSCALAR_DETAIL::x86 {

template <class Word>  // From sha256_x86.hpp.
void absorb_by_instructions(Word (&state)[8], const u8* blocks, size_t count) noexcept;

HALFSCALAR_BEGIN_FEATURES("bmi,bmi2,avx2")
/// Sixteen bytes of one block's schedule in the lower half, and the same of the next block's in the upper.
template <class Word>
struct Paired {
  using Pair [[gnu::vector_size(32)]] = Word;
  static constexpr size_t step = 16 / sizeof(Word), ring = 16 / step, bits = 8 * sizeof(Word);

  /// In each half, `low` without its first N words, and then the first N of `high`.
  template <size_t N>
  HALFSCALAR_INLINE static Pair straddle(Pair low, Pair high) noexcept {
    __asm__("vpalignr {%3, %1, %2, %0|%0, %2, %1, %3}" : "=x"(low) : "x"(low), "x"(high), "i"(N * bits / 8));
    return low;
  }

  template <size_t A, size_t B, size_t C>
  HALFSCALAR_INLINE static Pair sigma(Pair x) noexcept {
    return (x >> A | x << (bits - A)) ^ (x >> B | x << (bits - B)) ^ x >> C;
  }

  /// Sixteen bytes at any alignment, in both halves.
  HALFSCALAR_INLINE static Pair twice(const void* bytes) noexcept {
    Pair x;
    __asm__("vbroadcasti128 {%1, %0|%0, %1}" : "=x"(x) : "m"(*static_cast<const u8(*)[16]>(bytes)));
    return x;
  }

  /// In the ring w of the last sixteen words, replaces w[i], the oldest, with the next ones, and returns
  /// those.
  HALFSCALAR_INLINE static Pair extend(Pair (&w)[ring], size_t i) noexcept {
    const Pair newest = w[(i + ring - 1) % ring], fifteen_back = straddle<1>(w[i], w[(i + 1) % ring]);
    w[i] += straddle<1>(w[(i + ring / 2) % ring], w[(i + ring / 2 + 1) % ring]);
    if constexpr (bits == 64) return w[i] += sigma<1, 8, 7>(fifteen_back) + sigma<19, 61, 6>(newest);
    // The last two of SHA-256's four new words depend on the first two. The sigma of zero is zero.
    w[i] += sigma<7, 18, 3>(fifteen_back) + sigma<17, 19, 10>(straddle<2>(newest, Pair{}));
    return w[i] += sigma<17, 19, 10>(straddle<2>(Pair{}, w[i]));
  }

  /// Takes two blocks at a time, or the last one twice. Vectors make both schedules during the first block's
  /// rounds, which leaves the integer units to the rounds.
  HALFSCALAR_INLINE static void absorb(Word (&state)[8], const u8* blocks, size_t count) noexcept {
    constexpr u64 order = bits == 64 ? 0x0001020304050607 : 0x0405060700010203;
    static constexpr u64 big_endian[2] = {order, order + 0x0808080808080808};
    constexpr size_t size = Sha2Core<Word>::block_size, rounds = Sha2Core<Word>::rounds;
    Pair w[ring], inputs[rounds / step];  // W, and K + W: word t of the first block is at 2 t - t % step.
    Word v[8];
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < 8; ++i) v[i] = state[i];
    for (size_t block = 0; block < count; ++block, blocks += size) {
      Pair* row = inputs;
      if (block % 2 == 0) {
        const u8* const second = block + 1 < count ? blocks + size : blocks;
        const Word* k = sha2_constants<Word>.k;
        HALFSCALAR_UNROLL
        for (size_t i = 0; i < ring; ++i, k += step) {
          __asm__("vpblendd {$0xf0, %2, %1, %0|%0, %1, %2, 0xf0}\n\tvpshufb {%3, %0, %0|%0, %0, %3}"
                  : "=&x"(w[i])
                  : "x"(twice(blocks + 16 * i)), "x"(twice(second + 16 * i)), "x"(twice(big_endian)));
          inputs[i] = w[i] + twice(k);
        }
        HALFSCALAR_NO_UNROLL
        for (; row != inputs + (rounds - 16) / step; row += ring, k += 16) {
          HALFSCALAR_UNROLL
          for (size_t t = 0; t < 16; ++t) {
            if (t % step == 0) row[ring + t / step] = extend(w, t / step) + twice(k + t);
            portable::one_round<Word>(v, t, reinterpret_cast<const Word*>(row)[2 * t - t % step]);
          }
        }
      }
      HALFSCALAR_NO_UNROLL
      for (; row != inputs + rounds / step; row += ring) {
        const Word* const input = reinterpret_cast<const Word*>(row) + block % 2 * step;
        HALFSCALAR_UNROLL
        for (size_t t = 0; t < 16; ++t) portable::one_round<Word>(v, t, input[2 * t - t % step]);
      }
      HALFSCALAR_UNROLL
      for (size_t i = 0; i < 8; ++i) state[i] = v[i] += state[i];
    }
    __builtin_ia32_vzeroupper();  // g++ omits it below -O2, which slows the caller's SSE code.
  }
};
HALFSCALAR_END_FEATURES

/// The same code, in which the compiler may use the rotations and the XOR of three of AVX-512VL.
template <class Word>
[[gnu::target("bmi,bmi2,avx512vl")]] void absorb_by_avx512(Word (&state)[8], const u8* blocks,
                                                           size_t count) noexcept {
  Paired<Word>::absorb(state, blocks, count);
}

}  // namespace HALFSCALAR_DETAIL::x86
#endif
