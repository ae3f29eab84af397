// Which keys get tables, within which bytes, and that no table is freed under a call.
#include <sys/wait.h>
#include <unistd.h>

#include <latch>
#include <thread>

#include <gtest/gtest.h>
#include <sodium.h>

#include "cache/numbered_keys.hpp"
#include "support/signers.hpp"

namespace halfscalar::test {
namespace {

using namespace std::string_view_literals;
using std::size_t, std::uint64_t;
constexpr size_t mebibyte = 1 << 20;

TEST(Store, SipHashIsLibsodiums) {
  for (size_t size = 0; size < 140; ++size) {
    const Buffer key = random_bytes(size, 16), message = random_bytes(size + 1000, size);
    uint64_t expected = 0, halves[2];
    ASSERT_EQ(crypto_shorthash_siphash24(reinterpret_cast<unsigned char*>(&expected), message.data(), size,
                                         key.data()),
              0);
    std::memcpy(halves, key.data(), sizeof halves);
    EXPECT_EQ(detail::siphash(halves[0], halves[1], message), expected) << size;
  }
}

TEST(Store, EachHasASecretOfItsOwn) {
  const detail::KeyStore<int> first(mebibyte, 1024, 4096), second(mebibyte, 1024, 4096);
  EXPECT_NE(first.hash_of("key"sv, 0), second.hash_of("key"sv, 0));
  EXPECT_NE(first.hash_of("key"sv, 0), first.hash_of("key"sv, 1));
}

TEST(Store, EightSignaturesEarnACompactTableAndSixteenMoreALargeOne) {
  NumberedCache cache(mebibyte);
  for (int i = 0; i < 40; ++i) {
    const std::optional<KeySize> expected =
        i < 8 ? std::nullopt : std::optional(i < 24 ? KeySize::compact : KeySize::fastest);
    EXPECT_EQ(cache.use(1), expected) << i;
  }
  EXPECT_EQ(cache.stats().misses, 8U);
  EXPECT_EQ(cache.stats().hits, 32U);
}

TEST(Store, EveryTableIsPaidForInAnyOrderOfKeys) {
  for (const int times : {1, 2, 7, 8, 9, 24, 25, 33}) {
    for (const uint64_t at_once : {1U, 50U}) {
      NumberedCache cache(mebibyte);
      constexpr uint64_t keys = 2000;
      for (uint64_t first = 0; first < keys; first += at_once) {
        for (int round = 0; round < times; ++round) {
          for (uint64_t key = first; key < first + at_once; ++key) cache.use(key);
        }
        ASSERT_LE(cache.stats().bytes, mebibyte);
        ASSERT_LT(cache.live_bytes, cache.stats().bytes);
      }
      const CacheStats stats = cache.stats();
      EXPECT_LE(8 * cache.compact_built, stats.misses) << times;
      EXPECT_LE(15 * cache.large_built, stats.hits) << times;
      EXPECT_EQ(cache.compact_built > 0, times >= 8);
    }
  }
}

TEST(Store, NoFloodPushesOutPopularKeys) {
  struct Flood {
    int times;
    bool is_valid;
  };
  for (const Flood flood : {Flood{1, true}, {9, true}, {33, true}, {100, false}}) {
    NumberedCache cache(2 * mebibyte);
    for (uint64_t key = 0; key < 16; ++key) cache.repeat(key, 200);
    // One call in ten is by a popular key.
    for (uint64_t call = 0; call < 200'000; ++call) {
      cache.use(1000 + call / static_cast<uint64_t>(flood.times), flood.is_valid);
      if (call % 10 == 0) {
        ASSERT_TRUE(cache.use(call / 10 % 16).has_value()) << flood.times << " at " << call;
      }
    }
  }
}

TEST(Store, KeysThatComeOnceOrFailCostEvenAnIdleKeyNothing) {
  NumberedCache cache(mebibyte);
  cache.repeat(0, 30);
  for (uint64_t call = 1; call < 100'000; ++call) cache.use(call), cache.use(call % 5 + 1'000'000, false);
  EXPECT_EQ(cache.table_of(0), KeySize::fastest);
  EXPECT_EQ(cache.compact_built, 1U);
}

TEST(Store, APopularKeyIsFoundAmidAFlood) {
  NumberedCache cache(mebibyte);
  for (uint64_t call = 1; call < 20'000; ++call) cache.use(call % 100 == 0 ? 0 : call);
  EXPECT_EQ(cache.table_of(0), KeySize::fastest);
}

TEST(Store, NewFavouritesReplaceOldOnes) {
  NumberedCache cache(mebibyte);
  for (uint64_t phase = 0; phase < 4; ++phase) {
    for (uint64_t call = 0; call < 20'000; ++call) cache.use(10 * phase + call % 10);
    for (uint64_t key = 0; key < 10; ++key)
      EXPECT_EQ(cache.table_of(10 * phase + key), KeySize::fastest) << phase;
  }
}

TEST(Store, ASmallLimitMeansSmallTablesOrNone) {
  for (const size_t limit : {0U, 1U, 4096U, 16'384U, 65'536U}) {
    NumberedCache cache(limit);
    cache.repeat(0, 100);
    EXPECT_EQ(cache.table_of(0), limit > 4096 ? std::optional(KeySize::compact) : std::nullopt) << limit;
    EXPECT_LE(cache.stats().bytes, limit);
    EXPECT_EQ(cache.stats().hits + cache.stats().misses, 101U);
  }
}

TEST(Store, ATableThatCouldNotBeBuiltIsTriedAgain) {
  NumberedCache cache(mebibyte);
  const size_t index_bytes = cache.stats().bytes;
  cache.has_memory = false;
  cache.repeat(0, 100);
  EXPECT_EQ(cache.stats().bytes, index_bytes);
  cache.has_memory = true;
  cache.repeat(0, 24);
  EXPECT_EQ(cache.table_of(0), KeySize::fastest);
}

/// Enough to push out every idle key.
void churn(NumberedCache& cache, uint64_t first) {
  for (uint64_t key = first; key < first + 2000; ++key) cache.repeat(key, 9);
}

TEST(Store, ATableOutlivesTheCallThatReadsIt) {
  NumberedCache cache(64 << 10);
  cache.repeat(0, 8);
  EXPECT_EQ(cache.use(0, false, [&] { churn(cache, 1); }), KeySize::compact);
  EXPECT_EQ(cache.wrong_tables, 0U);
  churn(cache, 10'000);
  EXPECT_EQ(cache.table_of(0), std::nullopt);
}

TEST(Store, ALongCallHoldsNoTableThatWasLastReadBeforeIt) {
  NumberedCache cache(64 << 10);
  churn(cache, 1);
  const size_t before = cache.compact_built;
  cache.use(0, false, [&] { churn(cache, 10'000); });
  EXPECT_GE(cache.compact_built, before + 8);
  EXPECT_LE(cache.stats().bytes, 64U << 10);
}

TEST(Store, ThreadsShareIt) {
  NumberedCache cache(256 << 10);
  constexpr uint64_t threads = 24, calls = 20'000;
  {
    std::vector<std::jthread> running;
    running.reserve(threads);
    for (uint64_t thread = 0; thread < threads; ++thread) {
      running.emplace_back([&] {
        for (uint64_t call = 0; call < calls; ++call)
          cache.use(call / 30, true, [&] { call % 500 == 0 ? std::this_thread::yield() : void(); });
      });
    }
  }
  EXPECT_EQ(cache.wrong_tables, 0U);
  EXPECT_GT(cache.compact_built, 100U);
  EXPECT_LE(cache.stats().bytes, 256U << 10);
  EXPECT_EQ(cache.stats().hits + cache.stats().misses, threads * calls);
}

TEST(Store, AChildOfForkIsNotHeldUpByTheThreadsThatItLacks) {
  NumberedCache cache(64 << 10);
  cache.repeat(0, 8);
  std::latch reading(1), forked(1);
  const std::jthread reader([&] { cache.use(0, false, [&] { reading.count_down(), forked.wait(); }); });
  reading.wait();
  const pid_t child = fork();
  if (child == 0) {
    const bool inherits = cache.table_of(0).has_value();
    churn(cache, 1);
    _exit(inherits && !cache.table_of(0).has_value() ? 0 : 1);
  }
  forked.count_down();
  int status = -1;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace halfscalar::test
