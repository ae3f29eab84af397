// Seed: the hash of everything that a chunk's equations depend on. transcript.kernel.hpp makes and expands
// it.
#pragma once

#include <halfscalar/hash/block_hash.hpp>
#include <halfscalar/integer/fixed_int.hpp>

namespace HALFSCALAR_DETAIL {

using Seed = FixedInt<8>;

inline Seed finish_seed(Sha512& hash) noexcept {
  u8 digest[Sha512::digest_size];
  hash.finish(digest);
  Seed seed{};
  for (size_t i = 0; i < 8; ++i) seed.limbs[i] = load_word<Endian::big>(digest + 8 * i);
  return seed;
}

/// The seed of a chunk, from those of its shares.
inline Seed join_seeds(const Seed* seeds, size_t count) noexcept {
  if (count == 1) return seeds[0];
  constexpr char domain[] = "halfscalar shares";
  Sha512 hash;
  hash.update({domain, sizeof domain});
  hash.update({seeds, count * sizeof(Seed)});
  return finish_seed(hash);
}

}  // namespace HALFSCALAR_DETAIL
