// ECDSA keeps the limits on the heap. This file replaces operator new for its program.
#include <atomic>
#include <cstdlib>
#include <new>

#include <gtest/gtest.h>

#include <ecdsa/p521.hpp>
#include <ecdsa/secp256k1.hpp>

#include "trust/ecdsa.hpp"

namespace halfscalar::trust {
namespace {

using std::size_t;

std::atomic<size_t> bytes_asked, largest_asked;

void* allocate(size_t size) noexcept {
  bytes_asked += size;
  if (size > largest_asked) largest_asked = size;
  return std::malloc(size == 0 ? 1 : size);
}

/// Beyond the first few, the entries are malformed, which takes the same memory and no time.
template <class V>
void expect_limits(const Sample& valid) {
  constexpr size_t few = 40, many = 20'000;
  std::vector<typename V::Item> items(many);
  for (size_t i = 0; i < few; ++i) items[i] = {valid.key, valid.message, valid.signature};
  std::vector<Verdict> out(many);
  std::vector<std::byte> workspace(V::workspace_size(many));

  bytes_asked = largest_asked = 0;
  EXPECT_TRUE(V::verify(valid.key, valid.message, valid.signature));
  EXPECT_EQ(V::verify_each(items, out).reason(), Reason::digest_size);
  EXPECT_EQ(V::verify_batch(items, out, {.workspace = workspace}).reason(), Reason::digest_size);
  EXPECT_EQ(bytes_asked, 0U);

  EXPECT_EQ(V::verify_batch(items, out).reason(), Reason::digest_size);
  EXPECT_TRUE(out[few - 1]);
  EXPECT_GT(largest_asked, 0U);
  EXPECT_LT(largest_asked, size_t{8} << 20);
  EXPECT_LT(workspace.size(), size_t{8} << 20);
}

TEST(Ecdsa, OnlyABatchUsesTheHeapAndThenUnder8MiB) {
  expect_limits<Verifier<Ecdsa<NistP521, Prehashed>>>(ecdsa_table(p521).rows[0].sample);
  expect_limits<Verifier<Ecdsa<Secp256k1, Prehashed, EcdsaForm::recoverable>>>(
      ecdsa_table(secp256k1_v).rows[0].sample);
}

TEST(Ecdsa, RecoveryUsesNoHeap) {
  using R = Recovery<Secp256k1>;
  const Sample valid = ecdsa_table(secp256k1_v).rows[0].sample;
  const std::vector<R::Item> items(100, {valid.message, valid.signature});
  std::vector<R::Key> keys(items.size());
  std::vector<Verdict> out(items.size());
  bytes_asked = 0;
  EXPECT_TRUE(R::recover(valid.message, valid.signature, keys[0]));
  EXPECT_TRUE(R::recover_each(items, keys, out));
  EXPECT_EQ(bytes_asked, 0U);
}

}  // namespace
}  // namespace halfscalar::trust

void* operator new(std::size_t size) {
  void* const memory = halfscalar::trust::allocate(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return halfscalar::trust::allocate(size);
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept { std::free(memory); }
