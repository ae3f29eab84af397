// Bytes: a borrowed view of a key, a message or a signature.
#pragma once

#include <concepts>
#include <span>
#include <type_traits>

#include <halfscalar/core/config.hpp>

namespace halfscalar {
namespace detail {

template <class T, class Plain = std::remove_const_t<T>>
concept ByteLike =
    std::same_as<Plain, char> || std::same_as<Plain, signed char> || std::same_as<Plain, unsigned char> ||
    std::same_as<Plain, char8_t> || std::same_as<Plain, std::byte>;

/// The type of a string literal. Whether its NUL was signed is anyone's guess.
template <class T>
concept Literal = std::is_array_v<T> && (std::same_as<std::remove_extent_t<T>, const char> ||
                                         std::same_as<std::remove_extent_t<T>, const char8_t>);

template <class T>
concept ByteSlice = requires(T& slice) {
  requires ByteLike<std::remove_pointer_t<decltype(slice.data())>>;
  { slice.size() } -> std::convertible_to<size_t>;
};

template <class T>
concept ByteRange = std::ranges::contiguous_range<T&> && std::ranges::sized_range<T&> && !Literal<T> &&
                    ByteLike<std::remove_reference_t<std::ranges::range_reference_t<T&>>>;

template <class T>
concept ByteSource = ByteSlice<std::remove_reference_t<T>> || ByteRange<std::remove_reference_t<T>>;

}  // namespace detail

/// Borrows contiguous bytes of any alignment. {nullptr, 0} is the empty view.
class Bytes {
 public:
  HALFSCALAR_TAGGED constexpr Bytes() noexcept : data_(nullptr), size_(0) {}
  HALFSCALAR_TAGGED constexpr Bytes(const void* data, std::size_t size) noexcept : data_(data), size_(size) {}

  /// From a string, vector, array, span or anything like them, but not from a string literal.
  template <detail::ByteSource Source>
    requires(!std::same_as<std::remove_cvref_t<Source>, Bytes>)
  HALFSCALAR_TAGGED constexpr Bytes(Source&& source) noexcept {
    if constexpr (detail::ByteSlice<std::remove_reference_t<Source>>) {
      data_ = source.data(), size_ = static_cast<std::size_t>(source.size());
    } else {
      data_ = std::ranges::data(source), size_ = static_cast<std::size_t>(std::ranges::size(source));
    }
  }

  HALFSCALAR_TAGGED const std::uint8_t* data() const noexcept {
    return static_cast<const std::uint8_t*>(data_);
  }
  HALFSCALAR_TAGGED constexpr std::size_t size() const noexcept { return size_; }
  HALFSCALAR_TAGGED constexpr bool empty() const noexcept { return size_ == 0; }
  HALFSCALAR_TAGGED const std::uint8_t* begin() const noexcept { return data(); }
  HALFSCALAR_TAGGED const std::uint8_t* end() const noexcept { return data() + size_; }

 private:
  const void* data_;
  std::size_t size_;
};

}  // namespace halfscalar
