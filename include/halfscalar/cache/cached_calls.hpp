// The calls of a verifier, through a KeyStore. A table is used only for the very bytes that it was made from,
// and a prepared key gives the verdicts of its bytes, so nothing in the store can change a verdict.
//
// `Keys` says what the scheme's keys are:
//   kind, longest       a number for the schemes that share keys, and the size of their longest key;
//   takes(table)        whether a table is of that kind;
//   prepare(key, size)  a unique_ptr to a table, which is null without memory.
#pragma once

#include <halfscalar/cache/key_store.hpp>
#include <halfscalar/core/value_if.hpp>
#include <halfscalar/core/verdict.hpp>

namespace HALFSCALAR_DETAIL {

/// The `read` of a list of items whose `items` is a function of the index.
template <class Function>
auto call_with_index(const void* function, size_t index) noexcept {
  return (*static_cast<const Function*>(function))(index);
}

template <class Key, class Keys>
class CachedCalls {
  using Reader = typename KeyStore<Key>::Reader;

 public:
  CachedCalls(KeyStore<Key>& store, const Keys& keys) noexcept : store_(store), keys_(keys) {}

  /// Returns verify(the key's table, or null).
  template <class Verify>
  Verdict one(Bytes key, const Verify& verify) const noexcept {
    const u64 hash = hash_of(key);
    Verdict verdict;
    {
      Reader reader(store_);
      const Key* const table = find(reader, hash, key);
      reader.count(table != nullptr);
      verdict = verify(table);
    }
    if (verdict) credit(hash, key, points_alone);
    return verdict;
  }

  /// Returns verify(table_of), where table_of(key) is a table or null, on any thread. raw_key(i) is empty for
  /// an item that has a prepared key. After a failure, is_valid(i) says whether an item is known to be valid.
  template <class RawKey, class Verify, class IsValid>
  Verdict many(size_t count, const RawKey& raw_key, const Verify& verify,
               const IsValid& is_valid) const noexcept {
    Verdict verdict;
    {
      Reader reader(store_);
      const auto table_of = [&](Bytes key) { return find(reader, hash_of(key), key); };
      for (size_t i = 0; i < count; ++i) {
        if (const std::optional<Bytes> key = raw_key(i)) reader.count(table_of(*key) != nullptr);
      }
      verdict = verify(table_of);
    }
    for (size_t i = 0; i < count; ++i) {
      const std::optional<Bytes> key = raw_key(i);
      if (key && (verdict || is_valid(i))) credit(hash_of(*key), *key, points_in_bulk);
    }
    return verdict;
  }

 private:
  u64 hash_of(Bytes key) const noexcept {
    return store_.hash_of({key.data(), min_of(key.size(), keys_.longest)}, keys_.kind);
  }

  const Key* find(const Reader& reader, u64 hash, Bytes key) const noexcept {
    const Key* const table = reader.find(hash);
    if (table == nullptr || !keys_.takes(*table)) return nullptr;
    const Bytes its_key = table->bytes();
    return its_key.size() == key.size() && std::memcmp(its_key.data(), key.data(), key.size()) == 0 ? table
                                                                                                    : nullptr;
  }

  void credit(u64 hash, Bytes key, u32 points) const noexcept {
    store_.credit(hash, points, [&](KeySize size) { return keys_.prepare(key, size); });
  }

  KeyStore<Key>& store_;
  Keys keys_;
};

}  // namespace HALFSCALAR_DETAIL
