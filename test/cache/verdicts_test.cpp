// A cache gives the verdicts of its verifier, whatever it holds, in C++ and in C.
#include <halfscalar.h>

#include <new>

#include <gtest/gtest.h>

#include <bip340/bip340.hpp>
#include <ecdsa/p256.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/api/key_cache.hpp>
#include <halfscalar/api/thread_pool.hpp>
#include <sr25519/sr25519.hpp>

#include "support/signers.hpp"
#include "trust/ecdsa.hpp"

namespace {

/// The library takes all its memory from this operator.
std::atomic<std::size_t> requested_bytes = 0;
bool heap_refuses = false;

}  // namespace

// NOLINTNEXTLINE(misc-new-delete-overloads,cert-dcl54-cpp): it only passes the request on.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  requested_bytes += size;
  return heap_refuses ? nullptr : ::operator new(size);
}

namespace halfscalar::test {
namespace {

using namespace std::string_view_literals;
using std::size_t;
constexpr size_t mebibyte = 1 << 20;

/// The rules take turns on one cache, so a key that the lax ones have taught it then meets the strict ones.
template <class V>
void expect_the_same_verdicts(const trust::Table& table) {
  const size_t stride = table.rows.size() / 150 + 1;
  std::vector<typename V::Item> items;
  for (size_t i = 0; i < table.rows.size(); i += stride) {
    const trust::Sample& sample = table.rows[i].sample;
    items.push_back({sample.key, sample.message, sample.signature});
  }
  KeyCache<V> cache(2 * mebibyte);
  ThreadPool pool(2);
  std::vector<Verdict> plain(items.size()), each(items.size()), batch(items.size());
  for (size_t turn = 0; turn <= table.rules.size(); ++turn) {
    const size_t column = turn % table.rules.size();
    Options options{.rules = table.rules[column], .context = table.context};
    if (turn % 2 == 1) options.executor = pool.executor();
    const Verdict first_failure = V::verify_each(items, plain, options);
    EXPECT_EQ(cache.verify_each(items, each, options).reason(), first_failure.reason());
    EXPECT_EQ(cache.verify_batch(items, batch, options).reason(), first_failure.reason());
    EXPECT_EQ(cache.verify_batch(items, options).reason(), V::verify_batch(items, options).reason());
    for (size_t i = 0; i < items.size(); ++i) {
      const trust::Row& row = table.rows[i * stride];
      SCOPED_TRACE(row.kind);
      ASSERT_EQ(static_cast<bool>(plain[i]), row.accepted[column]);
      ASSERT_STREQ(each[i].message(), plain[i].message());
      ASSERT_STREQ(batch[i].message(), plain[i].message());
      for (int time = 0; time < (turn == 0 && plain[i] ? 9 : 1); ++time)
        ASSERT_STREQ(cache.verify(items[i].key, items[i].message, items[i].signature, options).message(),
                     plain[i].message());
    }
  }
  EXPECT_GT(cache.stats().hits, 10U);
  EXPECT_LE(cache.stats().bytes, 2 * mebibyte);
}

TEST(Verdicts, Ed25519) { expect_the_same_verdicts<Ed25519>(trust::edge_table(trust::ed25519)); }
TEST(Verdicts, Ed448) { expect_the_same_verdicts<Ed448>(trust::edge_table(trust::ed448)); }
TEST(Verdicts, Bip340) { expect_the_same_verdicts<Bip340>(trust::edge_table(trust::bip340)); }
TEST(Verdicts, Sr25519) { expect_the_same_verdicts<Sr25519>(trust::edge_table(trust::sr25519)); }
TEST(Verdicts, P256) {
  expect_the_same_verdicts<Verifier<Ecdsa<NistP256, Prehashed>>>(trust::ecdsa_table(trust::p256));
}

TEST(Verdicts, AKeyOfSmallOrderThatLaxRulesTaughtIsStillRefusedByStrictOnes) {
  Buffer neutral(32), signature(64);
  neutral[0] = signature[0] = 1;
  KeyCache<Ed25519> cache(mebibyte);
  for (int i = 0; i < 30; ++i) {
    ASSERT_TRUE(cache.verify(neutral, "any"sv, signature, {.rules = Rules::zip215}));
    ASSERT_EQ(cache.verify(neutral, "any"sv, signature).reason(), Reason::key_order);
  }
  EXPECT_GT(cache.stats().hits, 40U);
}

TEST(Verdicts, ATableServesOnlyTheVeryBytesOfItsKey) {
  const SignedMessage valid = sign("ed25519", 1, "message"sv);
  KeyCache<Ed25519> cache(mebibyte);
  for (int i = 0; i < 8; ++i) ASSERT_TRUE(cache.verify(valid.key, valid.message, valid.signature));
  // The hash reads only as far as a key may be long, so the longer one finds the table.
  for (const size_t size : {0U, 31U, 33U, 100'000U}) {
    Buffer other = valid.key;
    other.resize(size);
    EXPECT_EQ(cache.verify(other, valid.message, valid.signature).reason(), Reason::key_size);
  }
  const Ed25519::PreparedKey prepared = Ed25519::prepare(valid.key);
  EXPECT_TRUE(cache.verify(prepared, valid.message, valid.signature));
  EXPECT_EQ(cache.stats().hits, 0U);
  EXPECT_EQ(cache.verify(valid.key, "another"sv, valid.signature).reason(), Reason::mismatch);
  EXPECT_EQ(cache.stats().hits, 1U);
}

TEST(Verdicts, BulkCallsTeachItByTheirValidItemsAlone) {
  const SignedMessage valid = sign("ed25519", 1, "message"sv), other = sign("ed25519", 2, "message"sv);
  std::vector<Ed25519::Item> items(40, {valid.key, valid.message, valid.signature});
  items.resize(80, {other.key, other.message, valid.signature});
  std::vector<Verdict> out(items.size());
  KeyCache<Ed25519> cache(mebibyte);
  EXPECT_FALSE(cache.verify_batch(items));
  EXPECT_FALSE(cache.verify_each(items, out));
  EXPECT_EQ(cache.stats().hits, 0U);
  EXPECT_FALSE(cache.verify_batch(items, out));
  EXPECT_EQ(cache.stats().hits, 40U);
  EXPECT_EQ(cache.verify_batch({}).reason(), Reason::empty_batch);
  EXPECT_EQ(cache.verify_each(items, {}).reason(), Ed25519::verify_each(items, {}).reason());
}

TEST(Memory, ItReportsNoLessThanItTook) {
  const std::vector<SignedMessage> signatures = sign_many("ed25519", 4 * 30, 4);
  requested_bytes = 0;
  KeyCache<Ed25519> cache(mebibyte);
  for (const SignedMessage& s : signatures) ASSERT_TRUE(cache.verify(s.key, s.message, s.signature));
  EXPECT_GT(requested_bytes, 4 * (40U << 10));
  EXPECT_LE(requested_bytes, cache.stats().bytes);
}

TEST(Memory, WithoutAnyItVerifiesAsUsual) {
  const SignedMessage s = sign("ed25519", 1, "message"sv);
  KeyCache<Ed25519> with_index(mebibyte);
  heap_refuses = true;
  KeyCache<Ed25519> without_index(mebibyte);
  for (KeyCache<Ed25519>* const cache : {&with_index, &without_index}) {
    for (int i = 0; i < 30; ++i) EXPECT_TRUE(cache->verify(s.key, s.message, s.signature));
    EXPECT_EQ(cache->verify(s.key, "another"sv, s.signature).reason(), Reason::mismatch);
    EXPECT_EQ(cache->stats().misses, 31U);
  }
  EXPECT_EQ(halfscalar_cache_new(mebibyte), nullptr);
  heap_refuses = false;
}

TEST(C, OneCacheServesEverySchemeAndCall) {
  halfscalar_options options{};
  options.cache = halfscalar_cache_new(mebibyte);
  const std::pair<int, SignedMessage> signatures[] = {{HALFSCALAR_ED25519, sign("ed25519", 1, "message"sv)},
                                                      {HALFSCALAR_ED448, sign("ed448", 1, "message"sv)},
                                                      {HALFSCALAR_BIP340, sign("bip340", 1, "message"sv)}};
  const auto verify = [](int scheme, const SignedMessage& s, const halfscalar_options* with) {
    return halfscalar_verify(scheme, s.key.data(), s.key.size(), s.message.data(), s.message.size(),
                             s.signature.data(), s.signature.size(), with);
  };
  for (const auto& [scheme, s] : signatures) {
    for (int i = 0; i < 10; ++i) EXPECT_EQ(verify(scheme, s, &options), HALFSCALAR_VALID);
    halfscalar_item item{};
    item.key = s.key.data(), item.key_size = s.key.size();
    item.message = s.message.data(), item.message_size = s.message.size();
    item.signature = s.signature.data(), item.signature_size = s.signature.size();
    std::vector<halfscalar_item> items(20, item);
    --items[7].message_size;
    for (const auto call : {halfscalar_verify_each, halfscalar_verify_batch}) {
      std::vector<int> verdicts(items.size()), expected(items.size());
      expected[7] = HALFSCALAR_MISMATCH;
      EXPECT_EQ(call(scheme, items.data(), items.size(), verdicts.data(), &options), HALFSCALAR_MISMATCH);
      EXPECT_EQ(verdicts, expected);
    }
  }
  const halfscalar_cache_stats stats = halfscalar_cache_get_stats(options.cache);
  EXPECT_EQ(stats.misses, 3 * 8U);
  EXPECT_EQ(stats.hits, 3 * 42U);
  EXPECT_LE(stats.bytes, mebibyte);

  // The same bytes are another key, or none, to another scheme.
  for (const auto& [scheme, s] : signatures) {
    for (int other = HALFSCALAR_ED25519; other <= HALFSCALAR_ECDSA_SECP256K1_DER; ++other)
      EXPECT_EQ(verify(other, s, &options), verify(other, s, nullptr)) << scheme << " as " << other;
  }
  halfscalar_cache_free(options.cache);
}

}  // namespace
}  // namespace halfscalar::test
