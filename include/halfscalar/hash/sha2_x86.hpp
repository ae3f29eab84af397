// SHA-2's compression functions for x86-64. sha2.kernel.hpp has the formulas, and compression.hpp chooses.
#pragma once

#include <halfscalar/core/x86.hpp>
#include <halfscalar/hash/sha2.kernel.hpp>

#if HALFSCALAR_X86_64
namespace HALFSCALAR_DETAIL::x86 {

/// SHA-256 on the SHA extensions (Intel's manual, volume 2). SHA256RNDS2 does two rounds on a state held as
/// f, e, b, a and h, g, d, c. SHA256MSG1 and SHA256MSG2 add the small sigmas to four words of the schedule.
template <class Word>
void absorb_by_instructions(Word (&state)[8], const u8* blocks, size_t count) noexcept {
  using Four = u32 __attribute__((vector_size(16)));
  constexpr Four big_endian = {0x00010203, 0x04050607, 0x08090a0b, 0x0c0d0e0f};
  Four feba = {state[5], state[4], state[1], state[0]}, hgdc = {state[7], state[6], state[3], state[2]};
  for (; count > 0; --count, blocks += 64) {
    const Four old_feba = feba, old_hgdc = hgdc;
    Four w[4], input;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < 16; ++i) {
      Four& next = w[i % 4];
      if (i < 4) {
        __builtin_memcpy(&next, blocks + 16 * i, 16);
        __asm__("pshufb {%1, %0|%0, %1}" : "+x"(next) : "x"(big_endian));
      } else {
        Four seven_back = w[(i + 3) % 4];
        __asm__("palignr {$4, %1, %0|%0, %1, 4}" : "+x"(seven_back) : "x"(w[(i + 2) % 4]));
        __asm__("sha256msg1 {%1, %0|%0, %1}" : "+x"(next) : "x"(w[(i + 1) % 4]));
        next += seven_back;
        __asm__("sha256msg2 {%1, %0|%0, %1}" : "+x"(next) : "x"(w[(i + 3) % 4]));
      }
      __builtin_memcpy(&input, sha2_constants<Word>.k + 4 * i, 16);
      input += next;
      __asm__(
          "sha256rnds2 {%2, %1, %0|%0, %1, %2}\n\tpunpckhqdq %2, %2\n\t"
          "sha256rnds2 {%2, %0, %1|%1, %0, %2}"
          : "+x"(hgdc), "+x"(feba), "+Yz"(input));
    }
    feba += old_feba, hgdc += old_hgdc;
  }
  state[0] = feba[3], state[1] = feba[2], state[2] = hgdc[3], state[3] = hgdc[2];
  state[4] = feba[1], state[5] = feba[0], state[6] = hgdc[1], state[7] = hgdc[0];
}

HALFSCALAR_BEGIN_FEATURES("bmi,bmi2,avx2")

/// The schedules of two blocks, one in each half of a vector. `Rotates` says that the CPU has AVX-512VL.
template <class Word, bool Rotates>
struct PairedSchedule {
  using Half [[gnu::vector_size(16)]] = Word;
  using Pair [[gnu::vector_size(32)]] = Word;
  static constexpr bool wide = sizeof(Word) == 8;
  static constexpr size_t step = 16 / sizeof(Word), ring = 16 / step;

  /// The last sixteen words of each block, as a ring.
  Pair w[ring];

  /// Each half of `low` less its first Bytes, and then the first Bytes of that half of `high`.
  template <int Bytes>
  HALFSCALAR_INLINE static Pair straddle(Pair low, Pair high) noexcept {
    __asm__("vpalignr {%3, %1, %2, %0|%0, %2, %1, %3}" : "=x"(low) : "x"(low), "x"(high), "i"(Bytes));
    return low;
  }

  template <int Bits>
  HALFSCALAR_INLINE static Pair rotate(Pair x) noexcept {
    if constexpr (!Rotates) return x >> Bits ^ x << (8 * static_cast<int>(sizeof(Word)) - Bits);
    if constexpr (Rotates && wide) __asm__("vprorq {%2, %1, %0|%0, %1, %2}" : "=x"(x) : "x"(x), "i"(Bits));
    if constexpr (Rotates && !wide) __asm__("vprord {%2, %1, %0|%0, %1, %2}" : "=x"(x) : "x"(x), "i"(Bits));
    return x;
  }

  template <int A, int B, int C>
  HALFSCALAR_INLINE static Pair sigma(Pair x) noexcept {
    Pair a = rotate<A>(x), b = rotate<B>(x), c = x >> C;
    if constexpr (!Rotates) return a ^ b ^ c;
    __asm__("vpternlogd {$0x96, %2, %1, %0|%0, %1, %2, 0x96}" : "+x"(a) : "x"(b), "x"(c));  // a ^ b ^ c
    return a;
  }

  HALFSCALAR_INLINE static Pair load(const void* low, const void* high) noexcept {
    Half a, b;
    Pair x;
    __builtin_memcpy(&a, low, 16), __builtin_memcpy(&b, high, 16);
    __asm__("vinserti128 {$1, %2, %t1, %0|%0, %t1, %2, 1}" : "=x"(x) : "x"(a), "x"(b));
    return x;
  }

  HALFSCALAR_INLINE void read(size_t i, const u8* first, const u8* second) noexcept {
    using Order = u64 __attribute__((vector_size(32)));
    constexpr u64 low = wide ? 0x0001020304050607 : 0x0405060700010203, high = low + 0x0808080808080808;
    __asm__("vpshufb {%2, %1, %0|%0, %1, %2}"
            : "=x"(w[i])
            : "x"(load(first + 16 * i, second + 16 * i)), "x"(Order{low, high, low, high}));
  }

  /// Replaces w[i], the oldest words, with the next ones.
  HALFSCALAR_INLINE void extend(size_t i) noexcept {
    const Pair newest = w[(i + ring - 1) % ring];
    const Pair fifteen_back = straddle<sizeof(Word)>(w[i], w[(i + 1) % ring]);
    w[i] += straddle<sizeof(Word)>(w[(i + ring / 2) % ring], w[(i + ring / 2 + 1) % ring]);
    if constexpr (wide) {
      w[i] += sigma<1, 8, 7>(fifteen_back) + sigma<19, 61, 6>(newest);
    } else {  // The last two of the four new words depend on the first two. The sigma of zero is zero.
      w[i] += sigma<7, 18, 3>(fifteen_back) + sigma<17, 19, 10>(straddle<8>(newest, Pair{}));
      w[i] += sigma<17, 19, 10>(straddle<8>(Pair{}, w[i]));
    }
  }

  /// Stores w[i] plus the constants of the rounds from t on.
  HALFSCALAR_INLINE void store(size_t i, Word* inputs, const Word* k) const noexcept {
    Pair sum;
    __asm__("vbroadcasti128 {%1, %0|%0, %1}" : "=x"(sum) : "m"(*reinterpret_cast<const Half*>(k)));
    sum += w[i];
    __builtin_memcpy(inputs, &sum, 32);
    __asm__("" : "+m"(*reinterpret_cast<Word(*)[2 * step]>(inputs)));
  }
};

/// Takes two blocks at a time, or the last one twice. Vectors make both schedules during the first block's
/// rounds, which leaves the integer units to the rounds.
template <class Word, bool Rotates>
void absorb_in_pairs(Word (&state)[8], const u8* blocks, size_t count) noexcept {
  using Schedule = PairedSchedule<Word, Rotates>;
  constexpr size_t rounds = Sha2Core<Word>::rounds, size = Sha2Core<Word>::block_size, step = Schedule::step;
  // K[t] + W[t]: `step` words of the first block, then as many of the second, and so on.
  alignas(32) Word inputs[2 * rounds];
  Word v[8];
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < 8; ++i) v[i] = state[i];
  for (size_t block = 0; block < count; ++block, blocks += size) {
    Word* input = inputs + block % 2 * step;
    if (block % 2 == 0) {
      Schedule schedule;
      const Word* k = sha2_constants<Word>.k;
      HALFSCALAR_UNROLL
      for (size_t i = 0; i < Schedule::ring; ++i) {
        schedule.read(i, blocks, block + 1 < count ? blocks + size : blocks);
        schedule.store(i, input + 2 * step * i, k + step * i);
      }
      HALFSCALAR_NO_UNROLL
      for (k += 16; input != inputs + 2 * (rounds - 16); input += 32, k += 16) {
        HALFSCALAR_UNROLL
        for (size_t t = 0; t < 16; ++t) {
          if (t % step == 0) schedule.extend(t / step), schedule.store(t / step, input + 32 + 2 * t, k + t);
          portable::one_round<Word>(v, t, input[2 * t - t % step]);
        }
      }
    }
    HALFSCALAR_NO_UNROLL
    for (; input < inputs + 2 * rounds; input += 16) {
      HALFSCALAR_UNROLL
      for (size_t t = 0; t < 8; ++t) portable::one_round<Word>(v, t, input[2 * t - t % step]);
    }
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < 8; ++i) state[i] = v[i] += state[i];
  }
}

HALFSCALAR_END_FEATURES

}  // namespace HALFSCALAR_DETAIL::x86
#endif
