// The input of one lane of a hash: a short prefix and a message in parts, read as padded blocks.
#pragma once

#include <halfscalar/core/message_view.hpp>
#include <halfscalar/core/word.hpp>
#include <halfscalar/hash/cores.hpp>

namespace HALFSCALAR_DETAIL {

class HashInput {
 public:
  static constexpr size_t capacity = 448;

  /// Extends the prefix. Check `fits` afterwards.
  HALFSCALAR_INLINE void update(Bytes bytes) noexcept {
    if (fits() && bytes.size() <= capacity - prefix_size_) {
      copy_bytes(prefix_ + prefix_size_, bytes.data(), bytes.size());
      prefix_size_ += bytes.size();
    } else {
      prefix_size_ = capacity + 1;
    }
  }

  bool fits() const noexcept { return prefix_size_ <= capacity; }
  HALFSCALAR_INLINE void set_message(MessageView message) noexcept {
    message_ = message, message_size_ = message.size(), cursor_ = {};
  }
  Bytes prefix() const noexcept { return {prefix_, prefix_size_}; }
  const MessageView& message() const noexcept { return message_; }

  template <class Core>
  u64 blocks() const noexcept {
    return ceil_div<u64>(size() + Core::min_padding, Core::block_size);
  }

  /// The bytes from this block on, as far as they lie in one piece. A block that is not in one piece is put
  /// together in `scratch`. Blocks are quickest in order.
  template <class Core>
  HALFSCALAR_INLINE Bytes from_block(u64 index, u8 (&scratch)[Core::block_size]) const noexcept {
    const u64 begin = index * Core::block_size, end = begin + Core::block_size;
    if (end <= prefix_size_) return {prefix_ + begin, static_cast<size_t>(prefix_size_ - begin)};
    if (begin >= prefix_size_ && end <= size()) {
      const Bytes rest = rest_of_part(begin - prefix_size_);
      if (rest.size() >= Core::block_size) return rest;
    }

    if (end > size()) std::memset(scratch, 0, sizeof scratch);
    if (begin < prefix_size_)
      std::memcpy(scratch, prefix_ + begin, static_cast<size_t>(prefix_size_ - begin));
    for (u64 from = max_of<u64>(begin, prefix_size_), to = min_of(end, size()); from < to;) {
      const Bytes rest = rest_of_part(from - prefix_size_);
      const size_t taken = min_of(rest.size(), static_cast<size_t>(to - from));
      std::memcpy(scratch + (from - begin), rest.data(), taken);
      from += taken;
    }
    pad_block<Core>(scratch, begin, size());
    return {scratch, sizeof scratch};
  }

 private:
  u64 size() const noexcept { return u64{prefix_size_} + message_size_; }

  /// From this byte of the message to the end of its part. Requires: offset < message_size_.
  HALFSCALAR_INLINE Bytes rest_of_part(u64 offset) const noexcept {
    const MessageView::Iterator parts = message_.begin();
    if (offset < cursor_.offset) cursor_ = {};
    while (offset - cursor_.offset >= parts[cursor_.part].size())
      cursor_.offset += parts[cursor_.part++].size();
    const auto skipped = static_cast<size_t>(offset - cursor_.offset);
    return {parts[cursor_.part].data() + skipped, parts[cursor_.part].size() - skipped};
  }

  u8 prefix_[capacity];
  size_t prefix_size_ = 0;
  MessageView message_;
  u64 message_size_ = 0;
  /// The part that was read last, and where it begins in the message.
  mutable struct {
    size_t part;
    u64 offset;
  } cursor_ = {};
};

}  // namespace HALFSCALAR_DETAIL
