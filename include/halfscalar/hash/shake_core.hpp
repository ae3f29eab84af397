// The parameters and padding of SHAKE256 (FIPS 202), as cores.hpp has those of SHA-2.
#pragma once

#include <halfscalar/hash/cores.hpp>

namespace halfscalar::detail {

template <size_t DigestSize>
struct Shake256Core {
  using Word = u64;
  static constexpr Endian order = Endian::little;
  static constexpr size_t state_words = 25, block_size = 136, digest_size = DigestSize;
  static constexpr size_t min_padding = 1;
  static constexpr u8 first_pad = 0x1f;
  static_assert(0 < digest_size && digest_size <= block_size, "halfscalar: Shake256 gives 1 to 136 bytes");

  HALFSCALAR_TAGGED static constexpr Word initial(size_t /*i*/) noexcept { return 0; }

  HALFSCALAR_TAGGED static void close(u8* block, u64 /*message_size*/) noexcept {
    block[block_size - 1] |= 0x80;
  }
};

}  // namespace halfscalar::detail
