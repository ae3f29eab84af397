// SHA-2's compression functions on the instructions of little-endian AArch64, from Arm's Architecture
// Reference Manual. sha2.kernel.hpp has the formulas, and compression.hpp chooses.
//
// Each statement tells the assembler of its extension, so the compiler needs no flag and no <arm_neon.h>.
#pragma once

#include <halfscalar/core/arm.hpp>
#include <halfscalar/hash/cores.hpp>

#if HALFSCALAR_GNU && defined(__AARCH64EL__) && defined(__ARM_NEON)
#define HALFSCALAR_ARM_SHA2

namespace HALFSCALAR_DETAIL::arm {

using Four = u32 __attribute__((vector_size(16)));
using Two = u64 __attribute__((vector_size(16)));

/// The upper word of `low`, and then the lower word of `high`.
HALFSCALAR_INLINE Two straddle(Two low, Two high) noexcept {
  __asm__("ext %0.16b, %1.16b, %2.16b, #8" : "=w"(low) : "w"(low), "w"(high));
  return low;
}

HALFSCALAR_INLINE void swap_bytes(Four& x) noexcept { __asm__("rev32 %0.16b, %0.16b" : "+w"(x)); }
HALFSCALAR_INLINE void swap_bytes(Two& x) noexcept { __asm__("rev64 %0.16b, %0.16b" : "+w"(x)); }

/// In the ring w of the schedule's last sixteen words, replaces w[i], the oldest, with the next ones.
HALFSCALAR_INLINE void extend(Four (&w)[4], size_t i) noexcept {
  __asm__(".arch_extension sha2\n\tsha256su0 %0.4s, %1.4s\n\tsha256su1 %0.4s, %2.4s, %3.4s"
          : "+&w"(w[i])
          : "w"(w[(i + 1) % 4]), "w"(w[(i + 2) % 4]), "w"(w[(i + 3) % 4]));
}

HALFSCALAR_INLINE void extend(Two (&w)[8], size_t i) noexcept {
  __asm__(".arch_extension sha3\n\tsha512su0 %0.2d, %1.2d\n\tsha512su1 %0.2d, %2.2d, %3.2d"
          : "+&w"(w[i])
          : "w"(w[(i + 1) % 8]), "w"(w[(i + 7) % 8]), "w"(straddle(w[(i + 4) % 8], w[(i + 5) % 8])));
}

/// Four rounds of SHA-256 on the state (a, b, c, d), (e, f, g, h). The input is K + W.
HALFSCALAR_INLINE void do_rounds(Four (&v)[2], Four input) noexcept {
  Four old;
  __asm__(".arch_extension sha2\n\tmov %2.16b, %0.16b\n\tsha256h %q0, %q1, %3.4s\n\tsha256h2 %q1, %q2, %3.4s"
          : "+&w"(v[0]), "+&w"(v[1]), "=&w"(old)
          : "w"(input));
}

/// Two rounds of SHA-512 on the state (a, b), (c, d), (e, f), (g, h). SHA512H makes both rounds' T, the first
/// round's in the upper word, and SHA512H2 makes the new a and b from those.
HALFSCALAR_INLINE void do_rounds(Two (&v)[4], Two input) noexcept {
  Two t = v[3] + straddle(input, input);
  __asm__(".arch_extension sha3\n\tsha512h %q0, %q1, %2.2d"
          : "+w"(t)
          : "w"(straddle(v[2], v[3])), "w"(straddle(v[1], v[2])));
  v[3] = v[2], v[2] = v[1] + t;
  __asm__(".arch_extension sha3\n\tsha512h2 %q0, %q1, %2.2d" : "+w"(t) : "w"(v[1]), "w"(v[0]));
  v[1] = v[0], v[0] = t;
}

template <class Word>
void absorb_by_instructions(Word (&state)[8], const u8* blocks, size_t count) noexcept {
  using Vector = std::conditional_t<sizeof(Word) == 4, Four, Two>;
  constexpr size_t step = 16 / sizeof(Word), ring = 16 / step;
  Vector before[8 / step], v[8 / step], w[ring], k;
  __builtin_memcpy(before, state, sizeof state);
  for (; count > 0; --count, blocks += Sha2Core<Word>::block_size) {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < 8 / step; ++i) v[i] = before[i];
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < Sha2Core<Word>::rounds / step; ++i) {
      if (i < ring) {
        __builtin_memcpy(&w[i], blocks + 16 * i, 16);
        swap_bytes(w[i]);
      } else {
        extend(w, i % ring);
      }
      __builtin_memcpy(&k, sha2_constants<Word>.k + step * i, 16);
      do_rounds(v, k + w[i % ring]);
    }
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < 8 / step; ++i) before[i] += v[i];
  }
  __builtin_memcpy(state, before, sizeof state);
}

}  // namespace HALFSCALAR_DETAIL::arm
#endif
