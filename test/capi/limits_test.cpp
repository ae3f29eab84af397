// The documented limits on the heap and the stack, through the C interface.
#include <halfscalar.h>

#include <atomic>
#include <new>
#include <vector>

#include <gtest/gtest.h>

#include "support/signers.hpp"
#include "support/stack.hpp"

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

using std::size_t;

constexpr size_t heap_limit = size_t{8} << 20;

/// The last signature does not match.
struct Calls {
  int scheme;
  halfscalar_options options{};
  std::vector<SignedMessage> signatures;
  std::vector<halfscalar_item> items;
  std::vector<int> verdicts;

  Calls(int number, const char* name, size_t count, int rules = HALFSCALAR_RULES_STANDARD)
      : scheme(number), signatures(sign_many(name, 16, 16)), verdicts(count) {
    options.rules = rules;
    for (size_t i = 0; i < count; ++i) {
      const SignedMessage& s = signatures[i % signatures.size()];
      const size_t size = s.message.size() - (i + 1 == count ? 1 : 0);
      halfscalar_item& item = items.emplace_back();
      item.key = s.key.data(), item.key_size = s.key.size();
      item.message = s.message.data(), item.message_size = size;
      item.signature = s.signature.data(), item.signature_size = s.signature.size();
    }
  }

  int one() const {
    const halfscalar_item& item = items.back();
    return halfscalar_verify(scheme, item.key, item.key_size, item.message, item.message_size, item.signature,
                             item.signature_size, &options);
  }
  int each() {
    return halfscalar_verify_each(scheme, &items[items.size() - 70], 70, verdicts.data(), &options);
  }
  int batch() {
    return halfscalar_verify_batch(scheme, items.data(), items.size(), verdicts.data(), &options);
  }
  int batch_on(halfscalar_pool* pool) {
    halfscalar_options on_pool = options;
    on_pool.pool = pool;
    return halfscalar_verify_batch(scheme, items.data(), items.size(), verdicts.data(), &on_pool);
  }
};

template <class Call>
size_t heap_of(const Call& call) {
  requested_bytes = 0;
  EXPECT_EQ(call(), HALFSCALAR_MISMATCH);
  return requested_bytes;
}

TEST(CLimits, OnlyABatchTakesHeapAndLessThanTheLimit) {
  halfscalar_pool* const pool = halfscalar_pool_new(2);
  for (Calls calls : {Calls(HALFSCALAR_ED25519, "ed25519", 8192),
                      Calls(HALFSCALAR_ED25519, "ed25519", 17'000), Calls(HALFSCALAR_ED448, "ed448", 8192)}) {
    EXPECT_EQ(heap_of([&] { return calls.one(); }), 0U);
    EXPECT_EQ(heap_of([&] { return calls.each(); }), 0U);
    const size_t alone = heap_of([&] { return calls.batch(); });
    EXPECT_GT(alone, 0U) << "the library's requests are not being seen";
    EXPECT_LT(alone, heap_limit);
    EXPECT_LT(heap_of([&] { return calls.batch_on(pool); }), 2 * heap_limit);
  }
  halfscalar_pool_free(pool);
}

TEST(CLimits, WithoutMemoryABatchStillWorksAndTheRestSaySo) {
  Calls calls(HALFSCALAR_ED25519, "ed25519", 100);
  const halfscalar_item& item = calls.items[0];
  const halfscalar_key raw{item.key, item.key_size, nullptr};
  halfscalar_prepared_key* key = nullptr;
  halfscalar_stream* stream = nullptr;
  heap_refuses = true;
  const int of_key = halfscalar_prepared_key_new(&key, calls.scheme, raw.bytes, raw.size, 0);
  const int of_stream = halfscalar_stream_new(&stream, calls.scheme, &raw, item.signature, 64, nullptr);
  halfscalar_pool* const pool = halfscalar_pool_new(2);
  const int of_batch = calls.batch_on(pool);
  heap_refuses = false;
  EXPECT_EQ(of_key, HALFSCALAR_OUT_OF_MEMORY);
  EXPECT_EQ(of_stream, HALFSCALAR_OUT_OF_MEMORY);
  EXPECT_TRUE(key == nullptr && stream == nullptr && pool == nullptr);
  EXPECT_EQ(of_batch, HALFSCALAR_MISMATCH);
  EXPECT_EQ(calls.verdicts[98], HALFSCALAR_VALID);
}

/// Run alone, as under ctest, these are the first calls of the process, which build the base tables.
TEST(CLimits, TheStackStaysUnderTheLimits) {
#ifndef HALFSCALAR_MEASURES_STACK
  GTEST_SKIP() << "The limits are for optimised code without sanitizers";
#endif
  halfscalar_pool* const pool = halfscalar_pool_new(2);
  for (Calls calls : {Calls(HALFSCALAR_ED25519, "ed25519", 600, HALFSCALAR_RULES_LIBSODIUM),
                      Calls(HALFSCALAR_ED448, "ed448", 600), Calls(HALFSCALAR_BIP340, "bip340", 600)}) {
    int verdicts[4] = {};
    EXPECT_LE(stack_of([&] { verdicts[0] = calls.one(); }), 32) << calls.scheme;
    EXPECT_LE(stack_of([&] { verdicts[1] = calls.each(); }), 96) << calls.scheme;
    EXPECT_LE(stack_of([&] { verdicts[2] = calls.batch(); }), 96) << calls.scheme;
    EXPECT_LE(stack_of([&] { verdicts[3] = calls.batch_on(pool); }), 96) << calls.scheme;
    for (const int verdict : verdicts) EXPECT_EQ(verdict, HALFSCALAR_MISMATCH);
  }
  halfscalar_pool_free(pool);
}

}  // namespace
}  // namespace halfscalar::test
