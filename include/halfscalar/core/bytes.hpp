// Bytes: a borrowed view of a key, a message or a signature.
#pragma once

#include <concepts>
#include <span>
#include <type_traits>

#include <halfscalar/core/config.hpp>

// With these clang warns of a view that outlives its bytes.
#if defined(__clang__)
#define HALFSCALAR_LIFETIMEBOUND [[clang::lifetimebound]]
#define HALFSCALAR_BORROWS [[gsl::Pointer]]
#else
#define HALFSCALAR_LIFETIMEBOUND
#define HALFSCALAR_BORROWS
#endif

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

/// Arrays and iterator pairs. It does without std::ranges, which Emscripten 3.1 lacks.
namespace iterators {

using std::begin, std::end;

template <class T>
concept ByteRange = !Literal<T> && requires(T& range) {
  { begin(range) } -> std::contiguous_iterator;
  requires ByteLike<std::remove_reference_t<decltype(*begin(range))>>;
  { end(range) - begin(range) } -> std::convertible_to<size_t>;
};

template <class T>
HALFSCALAR_TAGGED constexpr void locate(T& range, const void*& data, size_t& size) noexcept {
  data = std::to_address(begin(range)), size = static_cast<size_t>(end(range) - begin(range));
}

}  // namespace iterators

template <class T>
concept ByteSource =
    ByteSlice<std::remove_reference_t<T>> || iterators::ByteRange<std::remove_reference_t<T>>;

/// A temporary that takes its bytes with it: a container or an array. A temporary view does not.
template <class T>
concept TemporaryOwner =
    !std::is_reference_v<T> &&
    (!std::is_trivially_destructible_v<T> || requires { sizeof(std::tuple_size<std::remove_const_t<T>>); });

}  // namespace detail

/// Borrows contiguous bytes of any alignment. {nullptr, 0} is the empty view.
class Bytes {
 public:
  HALFSCALAR_TAGGED constexpr Bytes() noexcept : data_(nullptr), size_(0) {}
  HALFSCALAR_TAGGED constexpr Bytes(const void* data, std::size_t size) noexcept : data_(data), size_(size) {}

  /// From a string, vector, array, span or anything like them, but not from a string literal.
  template <detail::ByteSource Source>
    requires(!std::same_as<std::remove_cvref_t<Source>, Bytes> && !detail::TemporaryOwner<Source>)
  HALFSCALAR_TAGGED constexpr Bytes(Source&& source) noexcept {
    if constexpr (detail::ByteSlice<std::remove_reference_t<Source>>) {
      data_ = source.data(), size_ = static_cast<std::size_t>(source.size());
    } else {
      detail::iterators::locate(source, data_, size_);
    }
  }

  template <detail::ByteSource Source>
    requires detail::TemporaryOwner<Source>
  HALFSCALAR_TAGGED constexpr Bytes(Source&& source HALFSCALAR_LIFETIMEBOUND) noexcept : Bytes(source) {}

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
