// The parameters and padding of SHA-256 and SHA-512 (FIPS 180-4).
// A core's digest is the first bytes of its state.
#pragma once

#include <halfscalar/core/endian.hpp>

namespace halfscalar::detail {

/// SHA-256 takes the upper half of these constants.
inline constexpr u64 sha2_initial[8] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                                        0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                                        0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};
inline constexpr u64 sha2_round_constants[80] = {
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc, 0x3956c25bf348b538,
    0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118, 0xd807aa98a3030242, 0x12835b0145706fbe,
    0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2, 0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235,
    0xc19bf174cf692694, 0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5, 0x983e5152ee66dfab,
    0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4, 0xc6e00bf33da88fc2, 0xd5a79147930aa725,
    0x06ca6351e003826f, 0x142929670a0e6e70, 0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed,
    0x53380d139d95b3df, 0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30, 0xd192e819d6ef5218,
    0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8, 0x19a4c116b8d2d0c8, 0x1e376c085141ab53,
    0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8, 0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373,
    0x682e6ff3d6b2b8a3, 0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b, 0xca273eceea26619c,
    0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178, 0x06f067aa72176fba, 0x0a637dc5a2c898a6,
    0x113f9804bef90dae, 0x1b710b35131c471b, 0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc,
    0x431d67c49c100d4c, 0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817};

template <class TheWord>
struct Sha2Core {
  using Word = TheWord;
  static constexpr Endian order = Endian::big;
  static constexpr size_t state_words = 8, block_size = 16 * sizeof(Word), digest_size = 8 * sizeof(Word);
  static constexpr size_t min_padding = 1 + 2 * sizeof(Word), rounds = sizeof(Word) == 8 ? 80 : 64;
  static constexpr u8 first_pad = 0x80;
  static constexpr int unused_bits = 64 - 8 * sizeof(Word);

  HALFSCALAR_TAGGED static constexpr Word initial(size_t i) noexcept {
    return static_cast<Word>(sha2_initial[i] >> unused_bits);
  }

  HALFSCALAR_TAGGED static void close(u8* block, u64 message_size) noexcept {
    if constexpr (sizeof(Word) == 8) block[block_size - 9] = static_cast<u8>(message_size >> 61);
    store_word<order>(block + block_size - 8, message_size << 3);
  }
};

template <class Word>
inline constexpr auto sha2_constants = [] {
  struct {
    alignas(16) Word k[80];
  } table{};
  for (size_t t = 0; t < 80; ++t)
    table.k[t] = static_cast<Word>(sha2_round_constants[t] >> Sha2Core<Word>::unused_bits);
  return table;
}();

template <size_t DigestSize>
struct Shake256Core;  // From shake_core.hpp.

/// Pads the block that starts at byte `begin` of a message of `size` bytes: `first_pad` follows the message,
/// and `close` finishes the last block. Requires: the block is zero past the message's end.
template <class Core>
HALFSCALAR_TAGGED HALFSCALAR_INLINE void pad_block(u8* block, u64 begin, u64 size) noexcept {
  if (begin <= size && size - begin < Core::block_size) block[size - begin] = Core::first_pad;
  if (size + Core::min_padding <= begin + Core::block_size) Core::close(block, size);
}

template <class Core, class Word>
HALFSCALAR_TAGGED HALFSCALAR_INLINE void write_digest(u8* digest, const Word* state) noexcept {
  u8 bytes[Core::digest_size + sizeof(Word)];
  HALFSCALAR_UNROLL
  for (size_t i = 0; i < Core::digest_size; i += sizeof(Word)) store_word<Core::order>(bytes + i, *state++);
  std::memcpy(digest, bytes, Core::digest_size);
}

/// The kinds of compression function, slowest first. `instructions` are those made for the hash.
enum class HashCode : u8 { plain, avx2, avx512, instructions };

}  // namespace halfscalar::detail
