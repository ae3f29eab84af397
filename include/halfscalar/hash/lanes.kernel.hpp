// Hashes one input in each lane.
#if defined(HALFSCALAR_HASH_LANES_KERNEL) == defined(HALFSCALAR_TOGGLE)
#ifdef HALFSCALAR_HASH_LANES_KERNEL
#undef HALFSCALAR_HASH_LANES_KERNEL
#else
#define HALFSCALAR_HASH_LANES_KERNEL
#endif

#include <halfscalar/hash/hash.hpp>
#include <halfscalar/hash/input.hpp>
#include <halfscalar/hash/keccak.kernel.hpp>
#include <halfscalar/hash/sha2.kernel.hpp>
#include <halfscalar/lanes/memory.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// The states of one hash in each lane, as plain words: state[i][j] is word i of lane j.
template <class Core>
struct LaneHash {
  using Word = typename Core::Word;
  static constexpr size_t block_words = Core::block_size / sizeof(Word);

  alignas(64) Word state[Core::state_words][vector_lanes];
  alignas(64) Word block[block_words][vector_lanes];

  HALFSCALAR_INLINE void reset() noexcept {
    for (size_t i = 0; i < Core::state_words; ++i) {
      for (Word& word : state[i]) word = Core::initial(i);
    }
  }

  HALFSCALAR_NOINLINE void compress() noexcept {
    using Lanes = decltype(hash_lanes_of(Word{}));
    Lanes state_lanes[Core::state_words], block_lanes[block_words];
    for (size_t i = 0; i < Core::state_words; ++i) state_lanes[i] = load_lanes<Lanes>(state[i]);
    for (size_t i = 0; i < block_words; ++i) block_lanes[i] = load_lanes<Lanes>(block[i]);
    compress_block(Core{}, state_lanes, block_lanes);
    for (size_t i = 0; i < Core::state_words; ++i) store_lanes(state[i], state_lanes[i]);
  }
};

/// A caller's hash has no lane form, and takes the inputs one by one.
template <class H>
void hash_inputs(const H* /*kind*/, u8 (*digests)[H::digest_size], const HashInput* inputs,
                 size_t count) noexcept {
  for (size_t j = 0; j < count; ++j) {
    H hash{};
    hash.update(inputs[j].prefix());
    hash.update(inputs[j].message());
    hash.finish(digests[j]);
  }
}

/// Requires: count <= vector_lanes. The lanes run for as long as two of them have work.
template <class Core>
HALFSCALAR_NOINLINE void hash_inputs(const BlockHash<Core>* /*kind*/, u8 (*digests)[Core::digest_size],
                                     const HashInput* inputs, size_t count) noexcept {
  using Word = typename Core::Word;
  u64 blocks[vector_lanes] = {}, longest = 0, shared = 0;
  for (size_t j = 0; j < count; ++j) {
    blocks[j] = inputs[j].blocks<Core>();
    shared = vector_lanes == 1 ? blocks[j] : max(shared, min(longest, blocks[j]));
    longest = max(longest, blocks[j]);
  }

  LaneHash<Core> hash{};
  hash.reset();
  u8 scratch[vector_lanes][Core::block_size];
  for (u64 index = 0; index <= shared; ++index) {
    const u8* bytes[vector_lanes] = {};
    for (size_t j = 0; j < count; ++j) {
      if (index > blocks[j]) continue;
      if (index < min(blocks[j], shared)) {
        bytes[j] = inputs[j].block<Core>(index, scratch[j]);
        continue;
      }
      Word state[Core::state_words];
      for (size_t i = 0; i < Core::state_words; ++i) state[i] = hash.state[i][j];
      for (u64 rest = index; rest < blocks[j]; ++rest)
        absorb_block<Core>(state, inputs[j].block<Core>(rest, scratch[j]));
      write_digest<Core>(digests[j], state);
    }
    for (size_t j = 0; j < count; ++j) {
      if (bytes[j] == nullptr) continue;
      HALFSCALAR_UNROLL
      for (size_t i = 0; i < LaneHash<Core>::block_words; ++i)
        hash.block[i][j] = load_word<Core::order, Word>(bytes[j] + sizeof(Word) * i);
    }
    if (index < shared) hash.compress();
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
