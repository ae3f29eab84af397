// KeyCache: a verifier that prepares the keys which it sees often. docs/key-cache.md is its manual.
#pragma once

#include <halfscalar/api/verifier.hpp>
#include <halfscalar/cache/cached_calls.hpp>

namespace halfscalar {

template <class V>
class KeyCache;

/// Its calls give the verdicts of the verifier's. Nothing here throws, and any number of threads may call it
/// at once.
template <class Scheme, class Plan>
class KeyCache<Verifier<Scheme, Plan>> {
  using V = Verifier<Scheme, Plan>;
  using PreparedKey = typename V::PreparedKey;

 public:
  using KeyRef = typename V::KeyRef;
  using Item = typename V::Item;

  /// It never holds more than this many bytes of the heap.
  HALFSCALAR_TAGGED explicit KeyCache(std::size_t bytes) noexcept
      : store_(bytes, bytes_of(KeySize::compact), bytes_of(KeySize::fastest)) {}

  HALFSCALAR_TAGGED Verdict verify(KeyRef key, MessageView message, Bytes signature,
                                   const Options& options = {}) noexcept {
    return one(key, options, [&](KeyRef best) { return V::verify(best, message, signature, options); });
  }

  HALFSCALAR_TAGGED Verdict verify_digest(KeyRef key, Bytes digest, Bytes signature,
                                          const Options& options = {}) noexcept
    requires detail::TakesDigests<typename V::Scheme>
  {
    return one(key, options, [&](KeyRef best) { return V::verify_digest(best, digest, signature, options); });
  }

  HALFSCALAR_TAGGED Verdict verify_each(std::span<const Item> items, std::span<Verdict> out,
                                        const Options& options = {}) noexcept {
    return many(&detail::CallsOf<typename V::Scheme, Plan>::verify_each, items, out, detail::Output(out),
                options);
  }

  HALFSCALAR_TAGGED Verdict verify_batch(std::span<const Item> items, std::span<Verdict> out,
                                         const Options& options = {}) noexcept {
    return many(&detail::CallsOf<typename V::Scheme, Plan>::verify_batch, items, out, detail::Output(out),
                options);
  }

  HALFSCALAR_TAGGED Verdict verify_batch(std::span<const Item> items, const Options& options = {}) noexcept {
    return many(&detail::CallsOf<typename V::Scheme, Plan>::verify_batch, items, {}, {}, options);
  }

  HALFSCALAR_TAGGED CacheStats stats() const noexcept { return store_.stats(); }

 private:
  struct Keys {
    static constexpr std::size_t kind = 0, longest = V::key_size;
    Target target;

    HALFSCALAR_TAGGED static bool takes(const PreparedKey& /*table*/) noexcept { return true; }

    HALFSCALAR_TAGGED std::unique_ptr<PreparedKey> prepare(Bytes key, KeySize size) const noexcept {
      std::unique_ptr<PreparedKey> made(new (std::nothrow) PreparedKey(V::prepare(key, size, target)));
      if (made != nullptr && parts_of(KeyRef(*made)).table.rows == nullptr) made.reset();
      return made;
    }
  };

  HALFSCALAR_TAGGED static constexpr std::size_t bytes_of(KeySize size) noexcept {
    return sizeof(PreparedKey) + detail::table_bytes<typename V::Scheme::Curve>(size);
  }

  HALFSCALAR_TAGGED static std::optional<Bytes> raw(const KeyRef& key) noexcept {
    return detail::value_if(state_of(key) == nullptr, parts_of(key).bytes);
  }

  template <class Verify>
  HALFSCALAR_TAGGED Verdict one(KeyRef key, const Options& options, const Verify& verify) noexcept {
    const std::optional<Bytes> bytes = raw(key);
    if (!bytes) return verify(key);
    return detail::CachedCalls(store_, Keys{options.target}).one(*bytes, [&](const PreparedKey* table) {
      return verify(table != nullptr ? KeyRef(*table) : key);
    });
  }

  template <class Call>
  HALFSCALAR_TAGGED Verdict many(Call call, std::span<const Item> items, std::span<const Verdict> verdicts,
                                 const detail::Output& out, const Options& options) noexcept {
    const auto verify = [&](const auto& table_of) {
      const auto item_at = [&](std::size_t i) {
        Item item = items[i];
        const std::optional<Bytes> key = raw(item.key);
        if (const PreparedKey* const table = key ? table_of(*key) : nullptr) item.key = *table;
        return item;
      };
      return call({&item_at, items.size(), &detail::call_with_index<decltype(item_at)>}, out, options);
    };
    return detail::CachedCalls(store_, Keys{options.target})
        .many(
            items.size(), [&](std::size_t i) { return raw(items[i].key); }, verify,
            [&](std::size_t i) { return i < verdicts.size() && verdicts[i]; });
  }

  detail::KeyStore<PreparedKey> store_;
};

}  // namespace halfscalar
