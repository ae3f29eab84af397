// The settings, cache and counts of process.hpp.
#include "process.hpp"

#include <atomic>
#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <optional>
#include <string_view>

#include <halfscalar/core/once.hpp>

#include "../compiled/any_cache.hpp"

namespace halfscalar::drop_in {
namespace {

// None of these has a destructor, since other threads may still verify while the process exits.
constinit std::atomic<compiled::AnyCache*> shared_cache = nullptr;
constinit std::atomic<std::uint64_t> answered_calls = 0, passed_calls = 0;

std::string_view variable(const char* key) noexcept {
  const char* const value = secure_getenv(key);
  return value != nullptr ? value : "";
}

/// A number of bytes, which K, M or G may follow.
std::optional<std::size_t> parse_size(std::string_view text) noexcept {
  constexpr std::string_view units = "KkMmGg";
  int shift = 0;
  if (const std::size_t unit = units.find(text.back()); unit != std::string_view::npos) {
    shift = 10 * static_cast<int>(unit / 2 + 1);
    text.remove_suffix(1);
  }
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size() || number > SIZE_MAX >> shift) return {};
  return number << shift;
}

std::size_t cache_size() noexcept {
  constexpr std::size_t usual = 16 << 20;
  const std::string_view text = variable("HALFSCALAR_CACHE_SIZE");
  if (text.empty()) return usual;
  if (const std::optional<std::size_t> size = parse_size(text)) return *size;
  std::fprintf(stderr, "%s: HALFSCALAR_CACHE_SIZE is not a size such as 0, 512K or 64M, so it is 16M\n",
               name);
  return usual;
}

/// Null without memory. Threads that race here each make one, so that none waits.
compiled::AnyCache* cache() noexcept {
  compiled::AnyCache* known = shared_cache.load(std::memory_order_acquire);
  if (known != nullptr) return known;
  auto* const made = new (std::nothrow) compiled::AnyCache(cache_size());
  if (shared_cache.compare_exchange_strong(known, made)) return made;
  delete made;
  return known;
}

std::uint64_t read_wish_for_counts() noexcept {
  const std::string_view wanted = variable("HALFSCALAR_STATS");
  return wanted.empty() || wanted == "0" ? 0 : 1;
}

/// Unless somebody wants the counts, threads do not contend for them.
bool is_counting() noexcept { return detail::remembered<read_wish_for_counts>() != 0; }

[[gnu::destructor]] void print_counts() noexcept {
  if (!is_counting()) return;
  const compiled::AnyCache* const known = shared_cache.load();
  const CacheStats stats = known != nullptr ? known->stats() : CacheStats{};
  std::fprintf(stderr,
               "%s: answered=%" PRIu64 " passed_on=%" PRIu64 " cache_hits=%" PRIu64 " cache_bytes=%zu\n",
               name, answered_calls.load(), passed_calls.load(), stats.hits, stats.bytes);
}

}  // namespace

Verdict verify(const compiled::AnyScheme& scheme, Rules rules, Bytes key, Bytes message,
               Bytes signature) noexcept {
  compiled::AnyCache* const known = cache();
  return known != nullptr ? known->verify(scheme, {key}, message, signature, {.rules = rules})
                          : scheme.verify({key}, message, signature, {.rules = rules});
}

int answered(int result) noexcept {
  if (is_counting()) ++answered_calls;
  return result;
}

int passed_on(int result) noexcept {
  if (is_counting()) ++passed_calls;
  return result;
}

}  // namespace halfscalar::drop_in
