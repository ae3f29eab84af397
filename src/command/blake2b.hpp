// BLAKE2b with a digest of 64 bytes and no key (RFC 7693), which minisign hashes a file with.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include <halfscalar/core/bytes.hpp>
#include <halfscalar/hash/cores.hpp>

namespace command {

class Blake2b {
 public:
  static constexpr std::size_t digest_size = 64;

  Blake2b() {
    std::copy_n(halfscalar::detail::sha2_initial, 8, state_);
    state_[0] ^= 0x01010000 | digest_size;
  }

  /// A full block waits until more follows, because the last block is marked.
  void update(halfscalar::Bytes bytes) {
    for (const std::uint8_t* data = bytes.begin(); data != bytes.end();) {
      if (used_ == block_size) compress(buffer_, block_size, false), used_ = 0;
      for (; used_ == 0 && bytes.end() - data > std::ptrdiff_t{block_size}; data += block_size)
        compress(data, block_size, false);
      const std::size_t taken = std::min(block_size - used_, static_cast<std::size_t>(bytes.end() - data));
      std::copy_n(data, taken, buffer_ + used_);
      data += taken, used_ += taken;
    }
  }

  void finish(std::uint8_t* digest) {
    std::fill(buffer_ + used_, buffer_ + block_size, 0);
    compress(buffer_, used_, true);
    for (std::size_t i = 0; i < 8; ++i) halfscalar::detail::store_word<order>(digest + 8 * i, state_[i]);
  }

 private:
  static constexpr std::size_t block_size = 128;
  static constexpr auto order = halfscalar::detail::Endian::little;
  static constexpr std::uint8_t sigma[10][16] = {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
                                                 {14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3},
                                                 {11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4},
                                                 {7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8},
                                                 {9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13},
                                                 {2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9},
                                                 {12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11},
                                                 {13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10},
                                                 {6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5},
                                                 {10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0}};

  void compress(const std::uint8_t* block, std::size_t size, bool is_last) {
    std::uint64_t v[16];
    HALFSCALAR_UNROLL
    for (std::size_t i = 0; i < 8; ++i) v[i] = state_[i], v[8 + i] = halfscalar::detail::sha2_initial[i];
    v[12] ^= total_ += size;
    if (is_last) v[14] = ~v[14];
    HALFSCALAR_UNROLL
    for (std::size_t round = 0; round < 12; ++round) {
      // The function G, on the four columns and then on the four diagonals.
      HALFSCALAR_UNROLL
      for (std::size_t i = 0; i < 8; ++i) {
        const std::size_t slant = i / 4;
        std::uint64_t &a = v[i % 4], &b = v[4 + (i + slant) % 4];
        std::uint64_t &c = v[8 + (i + 2 * slant) % 4], &d = v[12 + (i + 3 * slant) % 4];
        a += halfscalar::detail::load_word<order>(block + 8 * sigma[round % 10][2 * i]), a += b;
        d = std::rotr(d ^ a, 32), c += d, b = std::rotr(b ^ c, 24);
        a += halfscalar::detail::load_word<order>(block + 8 * sigma[round % 10][2 * i + 1]), a += b;
        d = std::rotr(d ^ a, 16), c += d, b = std::rotr(b ^ c, 63);
      }
    }
    HALFSCALAR_UNROLL
    for (std::size_t i = 0; i < 8; ++i) state_[i] ^= v[i] ^ v[8 + i];
  }

  std::uint64_t state_[8], total_ = 0;
  std::uint8_t buffer_[block_size];
  std::size_t used_ = 0;
};

}  // namespace command
