// The compression function of SHA-256, SHA-384 and SHA-512 (FIPS 180-4, sections 6.2.2 and 6.4.2), which
// folds one block into a state of eight words, a to h. The block's 16 words begin a schedule W:
//
//   W[t] = sigma1(W[t - 2]) + W[t - 7] + sigma0(W[t - 15]) + W[t - 16]
//
// Round t, of 64 or 80, renames the state's words and makes two new ones:
//
//   T = h + Sigma1(e) + Ch(e, f, g) + K[t] + W[t],   e' = d + T,   a' = T + Sigma0(a) + Maj(a, b, c)
//
// `Lanes` is a word or a vector of words, so the same code hashes one message or one in each lane.
#ifndef HALFSCALAR_HASH_SHA2_KERNEL
#define HALFSCALAR_HASH_SHA2_KERNEL

#include <halfscalar/hash/cores.hpp>
#include <halfscalar/lanes/portable.hpp>

namespace HALFSCALAR_KERNELS {

template <class Word, int Bits, class Lanes>
HALFSCALAR_INLINE Lanes rotate_right(const Lanes& x) noexcept {
  return x >> Bits | x << (8 * static_cast<int>(sizeof(Word)) - Bits);
}

/// The functions that the standard writes as a capital sigma and as a small one.
template <class Word, int A, int B, int C, class Lanes>
HALFSCALAR_INLINE Lanes big_sigma(const Lanes& x) noexcept {
  return rotate_right<Word, A>(x) ^ rotate_right<Word, B>(x) ^ rotate_right<Word, C>(x);
}

template <class Word, int A, int B, int C, class Lanes>
HALFSCALAR_INLINE Lanes small_sigma(const Lanes& x) noexcept {
  return rotate_right<Word, A>(x) ^ rotate_right<Word, B>(x) ^ x >> C;
}

/// For a word what `bracketed` is for a vector. Left free, compilers regroup a round into longer chains.
template <class Lanes>
HALFSCALAR_INLINE Lanes apart(Lanes x) noexcept {
#if HALFSCALAR_X86_64
  if constexpr (std::is_integral_v<Lanes>) __asm__("" : "+r"(x));
#endif
  return x;
}

/// Round i of sixteen, on a word of the schedule and its constant k, unless that is in the word already.
template <class Word, class Lanes>
HALFSCALAR_INLINE void one_round(Lanes (&v)[8], size_t i, const Lanes& word, Word k = 0) noexcept {
  constexpr bool is_512 = sizeof(Word) == 8;
  const Lanes a = v[(16 - i) % 8], b = v[(17 - i) % 8], c = v[(18 - i) % 8];
  const Lanes e = v[(20 - i) % 8], f = v[(21 - i) % 8], g = v[(22 - i) % 8];
  Lanes &d = v[(19 - i) % 8], &h = v[(23 - i) % 8];
  // The big sigmas wait longest for the round before, so they are added last.
  const Lanes early = apart(bracketed(apart(bracketed(h + word + k)) + (g ^ apart(e & apart(f ^ g)))));
  const Lanes t =
      apart(bracketed(early + big_sigma<Word, is_512 ? 14 : 6, is_512 ? 18 : 11, is_512 ? 41 : 25>(e)));
  d = d + t;
  h = apart(bracketed(t + (b ^ apart((a ^ b) & (b ^ c))))) +
      big_sigma<Word, is_512 ? 28 : 2, is_512 ? 34 : 13, is_512 ? 39 : 22>(a);
}

/// Sixteen rounds, unrolled so that the rotation of the state v and of the schedule w is mere renaming.
template <class Word, bool Expands, class Lanes>
HALFSCALAR_INLINE void sixteen_rounds(Lanes (&v)[8], Lanes (&w)[16], const Word* constants) noexcept {
  constexpr bool is_512 = sizeof(Word) == 8;
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < 16; ++i) {
    if constexpr (Expands) {
      w[i] = w[i] + w[(i + 9) % 16] +
             small_sigma<Word, is_512 ? 1 : 7, is_512 ? 8 : 18, is_512 ? 7 : 3>(w[(i + 1) % 16]) +
             small_sigma<Word, is_512 ? 19 : 17, is_512 ? 61 : 19, is_512 ? 6 : 10>(w[(i + 14) % 16]);
    }
    one_round<Word>(v, i, w[i], constants[i]);
    if constexpr (sizeof(Lanes) == sizeof(Word)) keep_in_memory(w);  // The registers are for v.
  }
}

/// Overwrites the block w.
template <class Word, class Lanes>
HALFSCALAR_NOINLINE void compress_block(Sha2Core<Word> /*core*/, Lanes (&state)[8], Lanes (&w)[16]) noexcept {
  Lanes v[8];
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < 8; ++i) v[i] = state[i];
  sixteen_rounds<Word, false>(v, w, sha2_constants<Word>.k);
  HALFSCALAR_NO_UNROLL
  for (size_t round = 16; round < Sha2Core<Word>::rounds; round += 16)
    sixteen_rounds<Word, true>(v, w, sha2_constants<Word>.k + round);
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < 8; ++i) state[i] = state[i] + v[i];
}

template <size_t DigestSize, class Lanes>  // From target/keccak_passes.hpp.
HALFSCALAR_INLINE void compress_block(Shake256Core<DigestSize> core, Lanes (&state)[25],
                                      Lanes (&block)[17]) noexcept;

}  // namespace HALFSCALAR_KERNELS

#endif
