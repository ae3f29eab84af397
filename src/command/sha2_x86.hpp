// Faster compression functions for one long message, on the x86 CPUs that have the instructions.
//
// The library hashes short messages, many at a time. For the command, hashing a file is all of the work.
#pragma once

#include <bit>

#include <halfscalar/hash/hash.hpp>

#if HALFSCALAR_X86_64
#include <cpuid.h>
#include <immintrin.h>

namespace command {

/// Each core differs from the library's only in `compress`, and may be used if `is_supported`.
struct Sha256Instructions : halfscalar::detail::Sha2Core<std::uint32_t> {
  static bool is_supported() {
    unsigned a = 0, b = 0, c = 0, d = 0;
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) != 0 && (b & bit_SHA) != 0 &&
           __builtin_cpu_supports("ssse3");
  }

  using Words = std::uint32_t __attribute__((vector_size(16)));

  /// SHA256RNDS2 does two rounds on the state held as FEBA and HGDC. SHA256MSG1 and 2 extend the schedule.
  __attribute__((target("sha,ssse3"))) static void compress(Word (&s)[8], const std::uint8_t* block) {
    const auto add = [](auto x, auto y) {
      return std::bit_cast<__m128i>(std::bit_cast<Words>(x) + std::bit_cast<Words>(y));
    };
    const auto swap_pairs = [](__m128i x) { return _mm_shuffle_epi32(x, 0xb1); };
    __m128i halves[2], w[4];
    std::memcpy(halves, s, sizeof s);
    const __m128i first = swap_pairs(_mm_unpacklo_epi64(halves[1], halves[0]));
    const __m128i second = swap_pairs(_mm_unpackhi_epi64(halves[1], halves[0]));
    __m128i feba = first, hgdc = second;
    HALFSCALAR_UNROLL
    for (std::size_t i = 0; i < 16; ++i) {
      __m128i& next = w[i % 4];
      if (i < 4) {
        std::memcpy(&next, block + 16 * i, 16);
        next = _mm_shuffle_epi8(next, _mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203));
      } else {
        const __m128i last = w[(i + 3) % 4], seven_back = _mm_alignr_epi8(last, w[(i + 2) % 4], 4);
        next = _mm_sha256msg2_epu32(add(_mm_sha256msg1_epu32(next, w[(i + 1) % 4]), seven_back), last);
      }
      const auto k = [&](std::size_t j) {
        return static_cast<Word>(halfscalar::detail::sha2_round_constants[4 * i + j] >> unused_bits);
      };
      const __m128i input = add(next, Words{k(0), k(1), k(2), k(3)});
      hgdc = _mm_sha256rnds2_epu32(hgdc, feba, input);
      feba = _mm_sha256rnds2_epu32(feba, hgdc, _mm_unpackhi_epi64(input, input));
    }
    const __m128i efab = swap_pairs(add(feba, first)), ghcd = swap_pairs(add(hgdc, second));
    halves[0] = _mm_unpackhi_epi64(efab, ghcd), halves[1] = _mm_unpacklo_epi64(efab, ghcd);
    std::memcpy(s, halves, sizeof s);
  }
};

/// The schedule is extended two words at a time in vectors, which leaves the integer units to the rounds.
template <class Core>
struct Sha512Vectors : Core {
  static bool is_supported() { return __builtin_cpu_supports("avx") && __builtin_cpu_supports("bmi2"); }

  using Pair = std::uint64_t __attribute__((vector_size(16)));

  __attribute__((target("avx,bmi,bmi2"))) static void compress(std::uint64_t (&state)[8],
                                                               const std::uint8_t* block) {
    namespace sha = halfscalar::detail::portable;
    using Word = std::uint64_t;
    Pair w[8];
    Word v[8], input[16];
    HALFSCALAR_UNROLL
    for (std::size_t i = 0; i < 8; ++i) {
      __m128i bytes;
      std::memcpy(&bytes, block + 16 * i, 16);
      w[i] = std::bit_cast<Pair>(
          _mm_shuffle_epi8(bytes, _mm_set_epi64x(0x08090a0b0c0d0e0f, 0x0001020304050607)));
      v[i] = state[i];
    }
    HALFSCALAR_UNROLL
    for (std::size_t round = 0; round < 80; round += 2) {
      const std::size_t i = round / 2;
      Pair k;
      std::memcpy(&k, halfscalar::detail::sha2_round_constants + round, 16);
      k += w[i % 8];
      std::memcpy(input + round % 16, &k, 16);
      halfscalar::detail::keep_in_memory(input);
      if (round < 64) {
        const auto straddling = [&](std::size_t j) { return Pair{w[j % 8][1], w[(j + 1) % 8][0]}; };
        w[i % 8] += sha::small_sigma<Word, 1, 8, 7>(straddling(i)) + straddling(i + 4) +
                    sha::small_sigma<Word, 19, 61, 6>(w[(i + 7) % 8]);
      }
      sha::one_round<Word>(v, round % 16, input[round % 16]);
      sha::one_round<Word>(v, round % 16 + 1, input[round % 16 + 1]);
    }
    HALFSCALAR_UNROLL
    for (std::size_t i = 0; i < 8; ++i) state[i] += v[i];
  }
};

}  // namespace command
#endif
