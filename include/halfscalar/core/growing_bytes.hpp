// GrowingBytes: bytes on the heap, appended to without exceptions.
#pragma once

#include <halfscalar/core/arena.hpp>
#include <halfscalar/core/bytes.hpp>
#include <halfscalar/core/endian.hpp>
#include <halfscalar/core/word.hpp>

namespace halfscalar::detail {

/// Once memory has run out it takes nothing more until it is cleared, so one check at the end is enough.
/// A move leaves it empty.
class GrowingBytes {
 public:
  HALFSCALAR_TAGGED GrowingBytes() noexcept : state_{} {}
  HALFSCALAR_TAGGED GrowingBytes(GrowingBytes&& other) noexcept
      : memory_(static_cast<Allocation&&>(other.memory_)), state_(other.state_) {
    other.state_ = {};
  }
  HALFSCALAR_TAGGED GrowingBytes& operator=(GrowingBytes&& other) noexcept {
    if (this == &other) return *this;
    memory_ = static_cast<Allocation&&>(other.memory_);
    state_ = other.state_;
    other.state_ = {};
    return *this;
  }
  GrowingBytes(const GrowingBytes&) = delete;
  GrowingBytes& operator=(const GrowingBytes&) = delete;
  HALFSCALAR_TAGGED ~GrowingBytes() = default;

  HALFSCALAR_TAGGED const u8* data() const noexcept { return static_cast<const u8*>(memory_.data()); }
  HALFSCALAR_TAGGED size_t size() const noexcept { return state_.size; }
  HALFSCALAR_TAGGED bool ran_out() const noexcept { return state_.ran_out; }

  /// Requires: the bytes are not this object's own.
  HALFSCALAR_TAGGED void append(Bytes more) noexcept {
    if (!ran_out() && more.size() > state_.capacity - size()) grow(more.size());
    if (ran_out()) return;
    copy_bytes(static_cast<u8*>(memory_.data()) + size(), more.data(), more.size());
    state_.size += more.size();
  }

  /// Keeps the memory.
  HALFSCALAR_TAGGED void clear() noexcept { state_.size = 0, state_.ran_out = false; }

 private:
  HALFSCALAR_TAGGED void grow(size_t more) noexcept {
    constexpr size_t least = 512, most = ~size_t{0} / 4;
    const size_t capacity = more <= most && size() <= most ? size() + max_of(max_of(size(), more), least) : 0;
    Allocation larger(capacity);
    state_.ran_out = larger.data() == nullptr;
    if (ran_out()) return;
    copy_bytes(static_cast<u8*>(larger.data()), data(), size());
    memory_ = static_cast<Allocation&&>(larger);
    state_.capacity = capacity;
  }

  Allocation memory_;
  struct {
    size_t size, capacity;
    bool ran_out;
  } state_;
};

}  // namespace halfscalar::detail
