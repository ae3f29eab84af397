// KeyRef: the view that stands for a raw key or a prepared one.
#pragma once

#include <halfscalar/verify/prepared/prepared_key.hpp>

namespace halfscalar::detail {

/// What a verification needs to know of a key.
template <class K>
struct KeyParts {
  Bytes bytes;
  KeyTable<EncodingOf<K>> table;
};

/// Borrows a raw key or a prepared one.
template <class K>
class KeyRef {
 public:
  HALFSCALAR_TAGGED constexpr KeyRef() noexcept : prepared_(nullptr) {}
  HALFSCALAR_TAGGED constexpr KeyRef(const void* data, size_t size) noexcept
      : raw_(data, size), prepared_(nullptr) {}

  template <std::convertible_to<Bytes> Source>
    requires(!TemporaryOwner<Source>)
  HALFSCALAR_TAGGED constexpr KeyRef(Source&& raw) noexcept
      : raw_(static_cast<Source&&>(raw)), prepared_(nullptr) {}

  template <std::convertible_to<Bytes> Source>
    requires TemporaryOwner<Source>
  HALFSCALAR_TAGGED constexpr KeyRef(Source&& raw HALFSCALAR_LIFETIMEBOUND) noexcept
      : raw_(static_cast<Source&&>(raw)), prepared_(nullptr) {}

  HALFSCALAR_TAGGED constexpr KeyRef(const PreparedKey<K>& prepared) noexcept : prepared_(&prepared.state_) {}
  KeyRef(const PreparedKey<K>&& temporary) = delete;
  HALFSCALAR_TAGGED constexpr explicit KeyRef(const KeyState<K>& state) noexcept : prepared_(&state) {}

  HALFSCALAR_TAGGED friend KeyParts<K> parts_of(const KeyRef& key) noexcept {
    if (key.prepared_ != nullptr)
      return {{key.prepared_->key, key.prepared_->key_size}, key.prepared_->table};
    return {key.raw_, {Verdict{Reason::valid}, KeySize::fastest, nullptr, nullptr}};
  }

  /// Null for a raw key.
  HALFSCALAR_TAGGED friend const KeyState<K>* state_of(const KeyRef& key) noexcept { return key.prepared_; }

 private:
  Bytes raw_;
  const KeyState<K>* prepared_;
};

}  // namespace halfscalar::detail
