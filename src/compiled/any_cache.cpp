// The members of AnyCache.
#include "any_cache.hpp"

#include <halfscalar/cache/cached_calls.hpp>

namespace halfscalar::compiled {
namespace {

struct Keys {
  /// P-521's.
  static constexpr std::size_t longest = 133;
  const AnyScheme& scheme;
  Target target;
  std::size_t kind = static_cast<std::size_t>(scheme.keys());

  bool takes(const AnyKey& table) const noexcept { return scheme.takes(table); }

  std::unique_ptr<AnyKey> prepare(Bytes key, KeySize size) const noexcept {
    std::unique_ptr<AnyKey> made = scheme.prepare(key, size, target);
    if (made != nullptr && !made->has_table()) made.reset();
    return made;
  }
};

}  // namespace

AnyCache::AnyCache(std::size_t bytes) noexcept : store_(bytes, compact_key_bytes, fastest_key_bytes) {}

Verdict AnyCache::verify(const AnyScheme& scheme, AnyKeyRef key, MessageView message, Bytes signature,
                         const Options& options) noexcept {
  if (key.prepared != nullptr) return scheme.verify(key, message, signature, options);
  return detail::CachedCalls(store_, Keys{scheme, options.target}).one(key.raw, [&](const AnyKey* table) {
    return scheme.verify({key.raw, table}, message, signature, options);
  });
}

Verdict AnyCache::verify_digest(const AnyScheme& scheme, AnyKeyRef key, Bytes digest, Bytes signature,
                                const Options& options) noexcept {
  if (key.prepared != nullptr) return scheme.verify_digest(key, digest, signature, options);
  return detail::CachedCalls(store_, Keys{scheme, options.target}).one(key.raw, [&](const AnyKey* table) {
    return scheme.verify_digest({key.raw, table}, digest, signature, options);
  });
}

Verdict AnyCache::verify_many(const AnyScheme& scheme, Method method, const ListOf<AnyItem>& items,
                              const detail::Output& out, const int* reasons,
                              const Options& options) noexcept {
  const auto raw_key = [&](std::size_t i) {
    const AnyKeyRef key = items.read(items.items, i).key;
    return detail::value_if(key.prepared == nullptr, key.raw);
  };
  const auto verify = [&](const auto& table_of) {
    const auto item_at = [&](std::size_t i) {
      AnyItem item = items.read(items.items, i);
      if (item.key.prepared == nullptr) item.key.prepared = table_of(item.key.raw);
      return item;
    };
    return scheme.verify_many(method, {&item_at, items.count, &detail::call_with_index<decltype(item_at)>},
                              out, options);
  };
  return detail::CachedCalls(store_, Keys{scheme, options.target})
      .many(items.count, raw_key, verify,
            [&](std::size_t i) { return reasons != nullptr && reasons[i] == 0; });
}

}  // namespace halfscalar::compiled
