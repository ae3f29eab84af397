// The permutation Keccak-f[1600] (FIPS 202, section 3), on which SHAKE256 and Merlin are built. SHAKE256
// absorbs a block by XORing it into the first 17 words of the state, and permuting.
//
// The state is 5 by 5 words, with A[x, y] at x + 5 y and indices modulo 5. Each of the 24 rounds is:
//
//   theta    A[x, y] ^= C[x - 1] ^ rotate(C[x + 1], 1), where C[x] is the XOR of A[x, 0] to A[x, 4]
//   rho, pi  B[y, 2 x + 3 y] = rotate(A[x, y], rotation[x, y])
//   chi      A[x, y] = B[x, y] ^ (~B[x + 1, y] & B[x + 2, y])
//   iota     A[0, 0] ^= the round's constant
//
// `Lanes` is a word or a vector of words, so the same code permutes one state or one in each lane.
#ifndef HALFSCALAR_HASH_KECCAK_KERNEL
#define HALFSCALAR_HASH_KECCAK_KERNEL

#include <halfscalar/hash/shake_core.hpp>
#include <halfscalar/lanes/portable.hpp>

namespace HALFSCALAR_KERNELS {

struct KeccakConstants {
  int rotation[25];
  u64 round[24];
};

/// Algorithms 2, 5 and 6 of the standard.
inline constexpr KeccakConstants keccak_constants = [] {
  KeccakConstants constants{};
  for (int t = 0, x = 1, y = 0; t < 24; ++t) {
    constants.rotation[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    const int next_y = (2 * x + 3 * y) % 5;
    x = y, y = next_y;
  }
  u64 shift_register = 1;
  for (u64& round : constants.round) {
    for (int j = 0; j < 7; ++j) {
      round |= (shift_register & 1) << ((1 << j) - 1);
      shift_register = shift_register << 1 ^ (shift_register >> 7) * 0x171;
    }
  }
  return constants;
}();

template <class Lanes>
HALFSCALAR_INLINE Lanes rotate_left(const Lanes& x, int bits) noexcept {
  return x << bits | x >> (-bits & 63);
}

template <class Lanes>
HALFSCALAR_NOINLINE void keccak_permute(Lanes (&state)[25]) noexcept {
  Lanes a[25];
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < 25; ++i) a[i] = state[i];
  HALFSCALAR_NO_UNROLL
  for (size_t round = 0; round < 24; ++round) {
    Lanes c[5], b[25];
    HALFSCALAR_UNROLL
    for (size_t x = 0; x < 5; ++x) c[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < 25; ++i) {  // theta, rho and pi
      const size_t x = i % 5, y = i / 5;
      const Lanes d = c[(x + 4) % 5] ^ rotate_left(c[(x + 1) % 5], 1);
      b[y + 5 * ((2 * x + 3 * y) % 5)] = rotate_left(a[i] ^ d, keccak_constants.rotation[i]);
    }
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < 25; ++i) {  // chi
      const size_t row = i / 5 * 5;
      a[i] = b[i] ^ (~b[row + (i + 1) % 5] & b[row + (i + 2) % 5]);
    }
    a[0] = a[0] ^ keccak_constants.round[round];
  }
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < 25; ++i) state[i] = a[i];
}

template <size_t DigestSize, class Lanes>
HALFSCALAR_INLINE void compress_block(Shake256Core<DigestSize> /*core*/, Lanes (&state)[25],
                                      Lanes (&block)[17]) noexcept {
  for (size_t i = 0; i < 17; ++i) state[i] = state[i] ^ block[i];
  keccak_permute(state);
}

}  // namespace HALFSCALAR_KERNELS

#endif
