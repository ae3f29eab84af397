// SHA-256's compression function on the SHA extensions of x86-64. compression.hpp chooses it.
#pragma once

#include <halfscalar/hash/sha2_x86.hpp>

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
          "sha256rnds2 {%2, %1, %0|%0, %1, %2}\n\tpunpckhqdq %2, %2\n\tsha256rnds2 {%2, %0, %1|%1, %0, %2}"
          : "+x"(hgdc), "+x"(feba), "+Yz"(input));
    }
    feba += old_feba, hgdc += old_hgdc;
  }
  state[0] = feba[3], state[1] = feba[2], state[2] = hgdc[3], state[3] = hgdc[2];
  state[4] = feba[1], state[5] = feba[0], state[6] = hgdc[1], state[7] = hgdc[0];
}

}  // namespace HALFSCALAR_DETAIL::x86
#endif
