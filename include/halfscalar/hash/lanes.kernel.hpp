// Hashes one input in each lane. The rounds of one hash depend on each other, but those of different messages
// do not, so a vector takes a block of each at once. What is left of the longest inputs is hashed alone.
#ifndef HALFSCALAR_HASH_LANES_KERNEL
#define HALFSCALAR_HASH_LANES_KERNEL

#include <halfscalar/hash/block_hash.hpp>
#include <halfscalar/hash/input.hpp>
#include <halfscalar/hash/sha2.kernel.hpp>
#include <halfscalar/lanes/memory.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// The states of one hash in each lane, as plain words: state[i][j] is word i of lane j.
template <class Core>
struct LaneHash {
  using Word = typename Core::Word;
  using Lanes = decltype(hash_lanes_of(Word{}));
  static constexpr size_t block_words = Core::block_size / sizeof(Word);

  alignas(64) Word state[Core::state_words][vector_lanes];
  alignas(64) Word block[block_words][vector_lanes];

  HALFSCALAR_INLINE void reset() noexcept {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < Core::state_words; ++i) store_lanes(state[i], Lanes{} + Core::initial(i));
  }

  HALFSCALAR_INLINE void set_block(size_t lane, const u8* bytes) noexcept {
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < block_words; ++i)
      block[i][lane] = load_word<Core::order, Word>(bytes + sizeof(Word) * i);
  }

  HALFSCALAR_NOINLINE void compress() noexcept {
    Lanes state_lanes[Core::state_words], block_lanes[block_words];
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < Core::state_words; ++i) state_lanes[i] = load_lanes<Lanes>(state[i]);
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < block_words; ++i) block_lanes[i] = load_lanes<Lanes>(block[i]);
    compress_block(Core{}, state_lanes, block_lanes);
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < Core::state_words; ++i) store_lanes(state[i], state_lanes[i]);
  }

  /// Takes one lane out, and hashes alone the blocks of its input from `index` on.
  HALFSCALAR_INLINE void finish(size_t lane, u8* digest, const HashInput& input, u64 index) const noexcept {
    Word own[Core::state_words];
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < Core::state_words; ++i) own[i] = state[i][lane];
    for (u8 scratch[Core::block_size]; index < input.blocks<Core>();) {
      const Bytes run = input.from_block<Core>(index, scratch);
      choose_compression<Core>().absorb(own, run.data(), run.size() / Core::block_size);
      index += run.size() / Core::block_size;
    }
    write_digest<Core>(digest, own);
  }
};

/// The lanes run for as long as `fewest` of them have work.
template <class Core>
HALFSCALAR_NOINLINE void hash_blocks_in_lanes(u8 (*digests)[Core::digest_size], const HashInput* inputs,
                                              size_t count, size_t fewest) noexcept {
  u64 blocks[vector_lanes] = {}, shared = 0;
  for (size_t j = 0; j < count; ++j) blocks[j] = inputs[j].blocks<Core>();
  for (size_t j = 0; j < count; ++j) {
    size_t as_long = 0;
    for (const u64 other : blocks) as_long += other >= blocks[j] ? 1 : 0;
    if (as_long >= fewest) shared = max_of(shared, blocks[j]);
  }

  LaneHash<Core> hash{};
  hash.reset();
  u8 scratch[vector_lanes][Core::block_size];
  for (u64 index = 0;; ++index) {
    for (size_t j = 0; j < count; ++j) {
      if (index == min_of(blocks[j], shared)) hash.finish(j, digests[j], inputs[j], index);
    }
    if (index == shared) return;
    // All blocks are put together before any is read, so that no load waits for a store.
    const u8* bytes[vector_lanes];
    for (size_t j = 0; j < count; ++j)
      bytes[j] = index < blocks[j] ? inputs[j].from_block<Core>(index, scratch[j]).data() : nullptr;
    for (size_t j = 0; j < count; ++j) {
      if (bytes[j] != nullptr) hash.set_block(j, bytes[j]);
    }
    hash.compress();
  }
}

/// A caller's hash has no lane form, and takes the inputs one by one. So does ours in one lane.
/// Requires: count <= vector_lanes.
template <class H>
HALFSCALAR_INLINE void hash_inputs(u8 (*digests)[H::digest_size], const HashInput* inputs,
                                   size_t count) noexcept {
  using Core = typename CoreOf<H>::Type;
  if constexpr (std::is_void_v<Core> || vector_lanes == 1 || backend.hashes_alone) {
    for (size_t j = 0; j < count; ++j) {
      H hash{};
      hash.update(inputs[j].prefix());
      for (const Bytes& part : inputs[j].message()) hash.update(part);
      hash.finish(digests[j]);
    }
  } else {
    // The fewest lanes that beat hashing each input alone. The 6 is from counts of operations, not measured.
    const HashCode alone = choose_compression<Core>().code;
    const size_t fewest = alone == HashCode::plain || vector_lanes == 8 ? 2 : 3;
    hash_blocks_in_lanes<Core>(digests, inputs, count, alone == HashCode::instructions ? 6 : fewest);
  }
}

}  // namespace HALFSCALAR_KERNELS

#endif
