// Puts a verifier's keys, items and streams behind the types of any_scheme.hpp.
#pragma once

#include <new>

#include <halfscalar/api/verifier.hpp>

#include "any_scheme.hpp"

namespace halfscalar::compiled {

template <class V>
struct KeyOf final : AnyKey {
  KeyOf(Algorithm maker, Bytes raw, KeySize size, Target target) noexcept
      : AnyKey(maker), key(V::prepare(raw, size, target)) {}
  Verdict status(Rules rules) const noexcept override { return key.status(rules); }
  Bytes bytes() const noexcept override { return key.bytes(); }
  bool has_table() const noexcept override { return parts_of(typename V::KeyRef(key)).table.rows != nullptr; }

  typename V::PreparedKey key;
};

/// What a scheme does with the keys of K.
template <class K>
class SchemeWithKeys : public AnyScheme {
  using V = Verifier<K>;
  static_assert(sizeof(KeyOf<V>) + detail::table_bytes<typename K::Curve>(KeySize::compact) <=
                    compact_key_bytes &&
                sizeof(KeyOf<V>) + detail::table_bytes<typename K::Curve>(KeySize::fastest) <=
                    fastest_key_bytes);

 public:
  std::unique_ptr<AnyKey> prepare(Bytes key, KeySize size, Target target) const noexcept final {
    return std::unique_ptr<AnyKey>(new (std::nothrow) KeyOf<V>(keys(), key, size, target));
  }

 protected:
  constexpr explicit SchemeWithKeys(Algorithm its_keys) noexcept : AnyScheme(its_keys) {}
  ~SchemeWithKeys() = default;

  static typename V::KeyRef key_of(AnyKeyRef key) noexcept {
    if (key.prepared == nullptr) return key.raw;
    return static_cast<const KeyOf<V>*>(key.prepared)->key;
  }

  static detail::ItemList<K> list_of(const ListOf<AnyItem>& items) noexcept {
    return {&items, items.count, &read};
  }

 private:
  static typename V::Item read(const void* list, std::size_t index) noexcept {
    const auto& items = *static_cast<const ListOf<AnyItem>*>(list);
    const AnyItem item = items.read(items.items, index);
    return {key_of(item.key), item.message, item.signature, item.context};
  }
};

template <class V>
class StreamOf final : public AnyStream {
 public:
  static std::unique_ptr<AnyStream> make(typename V::KeyRef key, Bytes signature,
                                         const Options& options) noexcept {
    return std::unique_ptr<AnyStream>(new (std::nothrow) StreamOf(key, signature, options));
  }
  void update(Bytes piece) noexcept override { stream_.update(piece); }
  Verdict finish() noexcept override { return stream_.finish(); }

 private:
  StreamOf(typename V::KeyRef key, Bytes signature, const Options& options) noexcept
      : stream_(key, signature, options) {}

  typename V::Stream stream_;
};

}  // namespace halfscalar::compiled
