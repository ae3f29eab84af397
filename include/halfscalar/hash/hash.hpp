// The hashes that come with the library, beside block_hash.hpp's SHA-512.
#pragma once

#include <halfscalar/hash/block_hash.hpp>
#include <halfscalar/hash/sha256_x86.hpp>

namespace halfscalar {
namespace detail {

inline constexpr u64 sha384_initial[8] = {0xcbbb9d5dc1059ed8, 0x629a292a367cd507, 0x9159015a3070dd17,
                                          0x152fecd8f70e5939, 0x67332667ffc00b31, 0x8eb44a8768581511,
                                          0xdb0c2e0d64f98fa7, 0x47b5481dbefa4fa4};

/// SHA-512 from another state, and cut short.
struct Sha384Core : Sha2Core<u64> {
  static constexpr size_t digest_size = 48;

  HALFSCALAR_TAGGED static constexpr Word initial(size_t i) noexcept { return sha384_initial[i]; }
};

}  // namespace detail

using Sha256 = detail::BlockHash<detail::Sha2Core<std::uint32_t>>;
using Sha384 = detail::BlockHash<detail::Sha384Core>;
template <std::size_t DigestSize>
using Shake256 = detail::BlockHash<detail::Shake256Core<DigestSize>>;

}  // namespace halfscalar
