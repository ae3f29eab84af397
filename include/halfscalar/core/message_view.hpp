// MessageView: a message in parts, as a caller may give it and as a scheme's own challenge sees it.
#pragma once

#include <halfscalar/core/bytes.hpp>
#include <halfscalar/core/endian.hpp>

namespace halfscalar {

/// Borrows a list of parts, any of which may be empty. The message is their concatenation.
class MessageView {
 public:
  HALFSCALAR_TAGGED constexpr MessageView() noexcept : MessageView(nullptr, 0) {}
  HALFSCALAR_TAGGED constexpr MessageView(const Bytes* parts, std::size_t count) noexcept
      : parts_(parts), count_(count) {}
  HALFSCALAR_TAGGED constexpr explicit MessageView(
      std::span<const Bytes> parts HALFSCALAR_LIFETIMEBOUND) noexcept
      : MessageView(parts.data(), parts.size()) {}
  /// A message of one part needs no list.
  HALFSCALAR_TAGGED constexpr explicit MessageView(Bytes whole HALFSCALAR_LIFETIMEBOUND) noexcept
      : parts_(nullptr), count_(1), whole_(whole) {}

  HALFSCALAR_TAGGED constexpr const Bytes* begin() const noexcept {
    return parts_ != nullptr ? parts_ : &whole_;
  }
  HALFSCALAR_TAGGED constexpr const Bytes* end() const noexcept { return begin() + count_; }

  /// In bytes.
  HALFSCALAR_TAGGED constexpr std::uint64_t size() const noexcept {
    std::uint64_t total = 0;
    for (const Bytes& part : *this) total += part.size();
    return total;
  }

  /// Copies the message if it has exactly Size bytes, and says whether it has.
  template <std::size_t Size>
  [[nodiscard]] HALFSCALAR_TAGGED bool copy_to(std::uint8_t (&out)[Size]) const noexcept {
    if (size() != Size) return false;
    std::uint8_t* next = out;
    for (const Bytes& part : *this) detail::copy_bytes(next, part.data(), part.size()), next += part.size();
    return true;
  }

 private:
  const Bytes* parts_;
  std::size_t count_;
  Bytes whole_;
};

}  // namespace halfscalar
