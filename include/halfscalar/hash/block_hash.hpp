// The Hash concept, the buffering that all our hashes share, and SHA-512. hash.hpp has the others.
#pragma once

#include <concepts>

#include <halfscalar/core/bytes.hpp>
#include <halfscalar/hash/compression.hpp>

namespace halfscalar {

/// A hash that starts empty. `finish` writes digest_size bytes and is called once. Nothing may throw.
template <class H>
concept Hash = std::default_initializable<H> && requires(H hash, Bytes bytes, std::uint8_t* digest) {
  requires H::digest_size > 0;
  hash.update(bytes);
  hash.finish(digest);
};

namespace detail {

/// It holds no choice of code, so it may pass between files that are built with different flags.
template <class Core, HashCode Best = HashCode::instructions>
class BlockHash {
 public:
  static constexpr size_t digest_size = Core::digest_size;

  HALFSCALAR_TAGGED BlockHash() noexcept {
    for (size_t i = 0; i < Core::state_words; ++i) state_[i] = Core::initial(i);
  }

  HALFSCALAR_TAGGED void update(Bytes bytes) noexcept {
    const u8* data = bytes.data();
    size_t left = bytes.size();
    const size_t used = buffered(), room = Core::block_size - used;
    size_ += left;
    if (left < room) return copy_bytes(buffer_ + used, data, left);
    if (used != 0) {
      std::memcpy(buffer_ + used, data, room);
      absorb(buffer_, 1);
      data += room, left -= room;
    }
    if (left >= Core::block_size) absorb(data, left / Core::block_size);
    std::memcpy(buffer_, data + (left - buffered()), buffered());
  }

  HALFSCALAR_TAGGED void finish(u8* digest) noexcept {
    const size_t used = buffered(), count = ceil_div(used + Core::min_padding, Core::block_size);
    u8 blocks[2 * Core::block_size] = {};
    std::memcpy(blocks, buffer_, used);
    for (size_t at = 0; at < count * Core::block_size; at += Core::block_size)
      pad_block<Core>(blocks + at, size_ - used + at, size_);
    absorb(blocks, count);
    write_digest<Core>(digest, state_);
  }

 private:
  HALFSCALAR_TAGGED size_t buffered() const noexcept { return static_cast<size_t>(size_ % Core::block_size); }
  HALFSCALAR_TAGGED HALFSCALAR_NOINLINE void absorb(const u8* blocks, size_t count) noexcept {
    choose_compression<Core>(Best).absorb(state_, blocks, count);
  }

  typename Core::Word state_[Core::state_words];
  u64 size_ = 0;
  u8 buffer_[Core::block_size];
};

/// The core of one of our hashes, and void for any other.
template <class H>
struct CoreOf {
  using Type = void;
};

template <class Core>
struct CoreOf<BlockHash<Core>> {
  using Type = Core;
};

}  // namespace detail

using Sha512 = detail::BlockHash<detail::Sha2Core<std::uint64_t>>;

}  // namespace halfscalar
