// Absorbs the waiting blocks of several Merlin transcripts at once, with one Keccak state in each lane.
//
// Each block takes a step of state = Keccak-f(state ^ block). The steps of one transcript depend on each
// other, but those of different signatures do not, so one permutation of vectors serves them all. A lane's
// state is copied out after its last block. merlin.hpp says how the blocks are made, and why they can wait.
#ifndef HALFSCALAR_HASH_MERLIN_KERNEL
#define HALFSCALAR_HASH_MERLIN_KERNEL

#include <halfscalar/hash/merlin.hpp>
#include <halfscalar/lanes/memory.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// As catch_up on each of them. Requires: count <= vector_lanes.
template <class Lanes = decltype(hash_lanes_of(u64{}))>
HALFSCALAR_NOINLINE void catch_up_together(WaitingBlocks* const* sponges, size_t count) noexcept {
  alignas(64) u64 words[25][vector_lanes] = {};
  size_t most = 0;
  for (size_t j = 0; j < count; ++j) {
    for (size_t i = 0; i < 25; ++i) words[i][j] = sponges[j]->state[i];
    most = max_of(most, sponges[j]->count);
  }
  for (size_t index = 0; index < most; ++index) {
    for (size_t j = 0; j < count; ++j) {
      if (index >= sponges[j]->count) continue;
      for (size_t i = 0; i < WaitingBlocks::words; ++i) words[i][j] ^= sponges[j]->word(index, i);
    }
    Lanes state[25];
    for (size_t i = 0; i < 25; ++i) state[i] = load_lanes<Lanes>(words[i]);
    keccak_permute(state);
    for (size_t i = 0; i < 25; ++i) store_lanes(words[i], state[i]);
    for (size_t j = 0; j < count; ++j) {
      if (index + 1 != sponges[j]->count) continue;
      for (size_t i = 0; i < 25; ++i) sponges[j]->state[i] = words[i][j];
      sponges[j]->count = 0;
    }
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
