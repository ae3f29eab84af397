// KeyCache beside plain verify, for several orders of keys: cache/SCHEME/ORDER/COLUMN.
#include <algorithm>
#include <memory>
#include <random>
#include <thread>

#include <ecdsa/p256.hpp>
#include <ed25519/ed25519.hpp>
#include <halfscalar/api/key_cache.hpp>

#include "corpus.hpp"

namespace halfscalar::bench {
namespace {

using std::size_t;
/// Indices into a corpus with a key for each signature.
using Order = std::vector<size_t>;

/// The key of rank r signs in proportion to 1 / r.
Order zipf(size_t keys) {
  std::vector<double> weights(keys);
  for (size_t rank = 0; rank < keys; ++rank) weights[rank] = 1 / static_cast<double>(rank + 1);
  std::discrete_distribution<size_t> draw(weights.begin(), weights.end());
  std::mt19937 random(
      1);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed): every run has one order.
  Order order(1 << 20);
  std::ranges::generate(order, [&] { return draw(random); });
  return order;
}

Order each_in_a_row(size_t keys, size_t times) {
  Order order(keys * times);
  for (size_t i = 0; i < order.size(); ++i) order[i] = i / times;
  return order;
}

struct Load {
  std::string name;
  size_t keys, cache_bytes;
  /// 0: Zipf's law. Else each key signs this often, and is then forgotten before its next turn.
  size_t times = 0;
  size_t threads = 1;
};

template <class Verify>
bool on_threads(size_t threads, size_t first, size_t count, const Verify& verify) {
  std::atomic<size_t> next = first, wrong = 0;
  const auto work = [&] {
    for (size_t i = next++; i < first + count; i = next++) wrong += verify(i) ? 0 : 1;
  };
  std::vector<std::jthread> others(threads - 1);
  for (std::jthread& other : others) other = std::jthread(work);
  work();
  others.clear();
  return wrong == 0;
}

/// A turn is long enough to hold its share of building tables, and the cache is warm before the first.
template <class V>
void add_load(std::string_view scheme, const Load& load) {
  const size_t turn = load.times != 0 ? 16 * load.times : 2048;
  for (const bool is_cached : {false, true}) {
    add_timing(
        "cache/" + std::string(scheme) + "/" + load.name + (is_cached ? "/cache" : "/verify"), turn, [=] {
          const auto signatures = std::make_shared<std::vector<test::SignedMessage>>(
              scheme == "ed25519" ? test::sign_many(scheme, load.keys, load.keys)
                                  : corpus({.scheme = scheme, .count = load.keys}).entries);
          const auto order = std::make_shared<Order>(load.times != 0 ? each_in_a_row(load.keys, load.times)
                                                                     : zipf(load.keys));
          const auto cache = std::make_shared<KeyCache<V>>(load.cache_bytes);
          const auto verify = [=](size_t i) {
            const test::SignedMessage& s = (*signatures)[(*order)[i]];
            return is_cached ? cache->verify(s.key, s.message, s.signature)
                             : V::verify(s.key, s.message, s.signature);
          };
          if (is_cached && load.times == 0)
            on_threads(load.threads, order->size() - 200'000, 200'000, verify);
          return Work{order->size(), [=](size_t first, size_t count) {
                        return on_threads(load.threads, first, count, verify);
                      }};
        });
  }
}

}  // namespace

void add_cache() {
  constexpr size_t mebibyte = 1 << 20;
  add_load<Ed25519>("ed25519", {"Zipf, one thread", 100'000, 64 * mebibyte});
  add_load<Ed25519>("ed25519", {"Zipf, all threads", 100'000, 64 * mebibyte, 0,
                                std::max(1U, std::thread::hardware_concurrency())});
  // A key gets its tables after 8 and 24 signatures, so those orders waste the most.
  for (const size_t times : {2U, 8U, 9U, 24U, 33U}) {
    const Load load{std::to_string(times) + " times each", 2048, mebibyte, times};
    add_load<Ed25519>("ed25519", load);
    add_load<EcdsaP256>("p256", load);
  }
}

}  // namespace halfscalar::bench
