// MessageView: a message, whole or in parts, as a caller gives it and as a scheme's own challenge sees it.
#pragma once

#include <halfscalar/core/bytes.hpp>
#include <halfscalar/core/endian.hpp>

namespace halfscalar {

/// Borrows the bytes of a message, or a list of its parts, any of which may be empty.
class HALFSCALAR_BORROWS MessageView {
 public:
  HALFSCALAR_TAGGED constexpr MessageView() noexcept : MessageView(nullptr, 0) {}
  HALFSCALAR_TAGGED constexpr MessageView(const void* data, std::size_t size) noexcept
      : data_(data), size_(size), in_parts_(false) {}
  template <std::same_as<Bytes> Part>
  HALFSCALAR_TAGGED constexpr MessageView(const Part* parts, std::size_t count) noexcept
      : data_(parts), size_(count), in_parts_(true) {}

  /// From whatever gives Bytes, or from an array, vector or span of Bytes.
  template <class Source>
    requires std::convertible_to<Source, Bytes> || std::convertible_to<Source, std::span<const Bytes>>
  HALFSCALAR_TAGGED MessageView(Source&& source) noexcept : in_parts_(!std::convertible_to<Source, Bytes>) {
    const std::conditional_t<std::convertible_to<Source, Bytes>, Bytes, std::span<const Bytes>> view =
        static_cast<Source&&>(source);
    data_ = view.data(), size_ = view.size();
  }

  /// It copies a part out of the list, which may therefore be an array of C structs with the layout of Bytes.
  struct Iterator {
    const MessageView* message;
    std::size_t index;

    HALFSCALAR_TAGGED Bytes operator*() const noexcept { return (*this)[0]; }
    HALFSCALAR_TAGGED Bytes operator[](std::size_t offset) const noexcept {
      Bytes part{message->data_, message->size_};
      if (message->in_parts_) std::memcpy(&part, part.data() + (index + offset) * sizeof part, sizeof part);
      return part;
    }
    HALFSCALAR_TAGGED Iterator& operator++() noexcept { return ++index, *this; }
    HALFSCALAR_TAGGED bool operator==(const Iterator& other) const noexcept { return index == other.index; }
  };

  HALFSCALAR_TAGGED Iterator begin() const noexcept { return {this, 0}; }
  HALFSCALAR_TAGGED Iterator end() const noexcept { return {this, in_parts_ ? size_ : 1}; }

  /// In bytes.
  HALFSCALAR_TAGGED std::uint64_t size() const noexcept {
    if (!in_parts_) return size_;
    std::uint64_t total = 0;
    for (const Bytes part : *this) total += part.size();
    return total;
  }

  /// Copies the message if it has exactly Size bytes, and says whether it has.
  template <std::size_t Size>
  [[nodiscard]] HALFSCALAR_TAGGED bool copy_to(std::uint8_t (&out)[Size]) const noexcept {
    if (size() != Size) return false;
    std::uint8_t* next = out;
    for (const Bytes part : *this) detail::copy_bytes(next, part.data(), part.size()), next += part.size();
    return true;
  }

 private:
  /// The bytes and their number, or the parts and theirs.
  const void* data_;
  std::size_t size_;
  bool in_parts_;
};

}  // namespace halfscalar
