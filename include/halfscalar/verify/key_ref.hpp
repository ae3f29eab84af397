// KeyRef: the view that stands for a raw key or a prepared one.
#pragma once

#include <halfscalar/verify/prepared/prepared_key.hpp>

namespace halfscalar::detail {

/// What a verification needs to know of a key.
template <class E>
struct KeyParts {
  Bytes bytes;
  KeyTable<E> table;
};

template <class S>
class KeyRef;

template <class S>
HALFSCALAR_TAGGED KeyParts<EncodingOf<S>> parts_of(const KeyRef<S>& key) noexcept;

/// Borrows a raw key or a prepared one.
template <class S>
class KeyRef {
 public:
  HALFSCALAR_TAGGED constexpr KeyRef() noexcept : prepared_(nullptr) {}
  HALFSCALAR_TAGGED constexpr KeyRef(const void* data, size_t size) noexcept
      : raw_(data, size), prepared_(nullptr) {}

  template <class Source>
    requires(!std::same_as<std::remove_cvref_t<Source>, KeyRef> && std::convertible_to<Source, Bytes> &&
             !TemporaryOwner<Source>)
  HALFSCALAR_TAGGED constexpr KeyRef(Source&& raw) noexcept
      : raw_(static_cast<Source&&>(raw)), prepared_(nullptr) {}

  template <TemporaryOwner Source>
    requires std::convertible_to<Source, Bytes>
  HALFSCALAR_TAGGED constexpr KeyRef(Source&& raw HALFSCALAR_LIFETIMEBOUND) noexcept
      : raw_(static_cast<Source&&>(raw)), prepared_(nullptr) {}

  HALFSCALAR_TAGGED constexpr KeyRef(const PreparedKey<S>& prepared) noexcept : prepared_(&prepared) {}
  KeyRef(const PreparedKey<S>&& temporary) = delete;

 private:
  friend KeyParts<EncodingOf<S>> parts_of<S>(const KeyRef& key) noexcept;

  HALFSCALAR_TAGGED KeyParts<EncodingOf<S>> parts() const noexcept {
    if (prepared_ != nullptr) return {prepared_->bytes(), prepared_->state_.table};
    return {raw_, {Verdict{Reason::valid}, KeySize::fastest, nullptr, nullptr}};
  }

  Bytes raw_;
  const PreparedKey<S>* prepared_;
};

template <class S>
KeyParts<EncodingOf<S>> parts_of(const KeyRef<S>& key) noexcept {
  return key.parts();
}

}  // namespace halfscalar::detail
