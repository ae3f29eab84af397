// The input of one lane of a hash: a short prefix and a message, read as padded blocks.
#pragma once

#include <halfscalar/core/bytes.hpp>
#include <halfscalar/core/endian.hpp>
#include <halfscalar/core/word.hpp>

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
  void set_message(Bytes message) noexcept { message_ = message; }
  Bytes prefix() const noexcept { return {prefix_, prefix_size_}; }
  Bytes message() const noexcept { return message_; }

  template <class Core>
  u64 blocks() const noexcept {
    return ceil_div<u64>(size() + Core::min_padding, Core::block_size);
  }

  /// A pointer to the block, which is put together in `scratch` unless it is already in one piece.
  template <class Core>
  HALFSCALAR_INLINE const u8* block(u64 index, u8 (&scratch)[Core::block_size]) const noexcept {
    const u64 begin = index * Core::block_size, end = begin + Core::block_size;
    if (end <= prefix_size_) return prefix_ + begin;
    if (begin >= prefix_size_ && end <= size()) return message_.data() + (begin - prefix_size_);

    if (end > size()) std::memset(scratch, 0, sizeof scratch);
    if (begin < prefix_size_)
      std::memcpy(scratch, prefix_ + begin, static_cast<size_t>(prefix_size_ - begin));
    const u64 from = max<u64>(begin, prefix_size_), to = min(end, size());
    if (from < to)
      std::memcpy(scratch + (from - begin), message_.data() + (from - prefix_size_),
                  static_cast<size_t>(to - from));
    if (begin <= size() && size() < end) scratch[size() - begin] = Core::first_pad;
    if (size() + Core::min_padding <= end) Core::close(scratch, size());
    return scratch;
  }

 private:
  u64 size() const noexcept { return u64{prefix_size_} + message_.size(); }

  u8 prefix_[capacity];
  size_t prefix_size_ = 0;
  Bytes message_;
};

}  // namespace HALFSCALAR_DETAIL
