// Working memory: an allocation that may fail, and a way to share it out.
#pragma once

#include <new>

#include <halfscalar/core/config.hpp>

namespace halfscalar::detail {

inline constexpr size_t cache_line = 64;

/// Owns bytes from the heap. It is empty if the allocation failed.
class Allocation {
 public:
  HALFSCALAR_TAGGED Allocation() noexcept : data_(nullptr) {}
  HALFSCALAR_TAGGED explicit Allocation(size_t size) noexcept
      : data_(size == 0 ? nullptr : ::operator new(size, std::nothrow)) {}
  HALFSCALAR_TAGGED Allocation(Allocation&& other) noexcept : data_(other.data_) { other.data_ = nullptr; }
  HALFSCALAR_TAGGED Allocation& operator=(Allocation&& other) noexcept {
    if (this == &other) return *this;
    ::operator delete(data_);
    data_ = other.data_;
    other.data_ = nullptr;
    return *this;
  }
  Allocation(const Allocation&) = delete;
  Allocation& operator=(const Allocation&) = delete;
  HALFSCALAR_TAGGED ~Allocation() { ::operator delete(data_); }

  HALFSCALAR_TAGGED void* data() const noexcept { return data_; }

 private:
  void* data_;
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// Hands out arrays from borrowed memory, each on a cache line. A copy gives back what it took when it ends.
class Arena {
 public:
  Arena(void* memory, size_t size) noexcept : next_(static_cast<u8*>(memory)), left_(size) {}

  /// The most that `take` uses up.
  template <class T>
  static constexpr size_t cost(size_t count) noexcept {
    return count * sizeof(T) + cache_line;
  }

  /// The elements are not initialised. Requires: cost<T>(count) <= left().
  template <class T>
  T* take(size_t count) noexcept {
    HALFSCALAR_CHECK(cost<T>(count) <= left_);
    const size_t gap = (0 - reinterpret_cast<std::uintptr_t>(next_)) % cache_line;
    void* const first = next_ + gap;
    next_ += gap + count * sizeof(T);
    left_ -= gap + count * sizeof(T);
    return static_cast<T*>(first);
  }

  size_t left() const noexcept { return left_; }

 private:
  u8* next_;
  size_t left_;
};

}  // namespace HALFSCALAR_DETAIL
