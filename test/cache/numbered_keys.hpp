// A cache whose keys are numbers and whose tables are markers, for tests of its policy and of its threads.
#pragma once

#include <array>
#include <bit>

#include <halfscalar/cache/cached_calls.hpp>

namespace halfscalar::test {

class NumberedCache {
 public:
  static constexpr std::size_t compact_bytes = 4 << 10, large_bytes = 72 << 10;

  struct Table {
    std::array<std::uint8_t, 8> key;
    KeySize size;
    std::atomic<std::size_t>& live_bytes;
    /// The destructor clears it.
    std::atomic<bool> is_alive = true;

    Bytes bytes() const { return key; }
    std::size_t cost() const { return size == KeySize::compact ? compact_bytes : large_bytes; }
    ~Table() { is_alive = false, live_bytes -= cost(); }
  };

  /// Of the tables that exist, and how many of each size were ever built.
  std::atomic<std::size_t> live_bytes = 0, compact_built = 0, large_built = 0;
  /// The tables that a call was given though they were another key's, or freed.
  std::atomic<std::size_t> wrong_tables = 0;
  bool has_memory = true;

  explicit NumberedCache(std::size_t bytes) : store_(bytes, compact_bytes, large_bytes) {}

  /// Verifies a signature, running `meanwhile` in its midst, and returns the size of the table that it had.
  template <class Meanwhile>
  std::optional<KeySize> use(std::uint64_t number, bool is_valid, const Meanwhile& meanwhile) {
    const auto key = std::bit_cast<std::array<std::uint8_t, 8>>(number);
    std::optional<KeySize> size;
    (void)detail::CachedCalls(store_, Keys{*this}).one(key, [&](const Table* table) {
      meanwhile();
      if (table != nullptr) size = table->size, wrong_tables += table->is_alive && table->key == key ? 0 : 1;
      return Verdict(is_valid ? Reason::valid : Reason::mismatch);
    });
    return size;
  }

  std::optional<KeySize> use(std::uint64_t number, bool is_valid = true) {
    return use(number, is_valid, [] {});
  }

  /// Without earning the key any points.
  std::optional<KeySize> table_of(std::uint64_t number) { return use(number, false); }

  void repeat(std::uint64_t number, int times) {
    for (int i = 0; i < times; ++i) use(number);
  }

  CacheStats stats() const { return store_.stats(); }

 private:
  struct Keys {
    static constexpr std::size_t kind = 0, longest = 8;
    NumberedCache& cache;

    static bool takes(const Table& /*table*/) { return true; }

    std::unique_ptr<Table> prepare(Bytes key, KeySize size) const {
      if (!cache.has_memory) return nullptr;
      // NOLINTNEXTLINE(modernize-make-unique): older clangs cannot make an aggregate with parentheses.
      std::unique_ptr<Table> table(new Table{{}, size, cache.live_bytes});
      std::memcpy(table->key.data(), key.data(), longest);
      cache.live_bytes += table->cost();
      ++(size == KeySize::compact ? cache.compact_built : cache.large_built);
      return table;
    }
  };

  detail::KeyStore<Table> store_;
};

}  // namespace halfscalar::test
