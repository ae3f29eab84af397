// Messages in parts, contexts for each entry, and the Batch that owns its entries.
#include <deque>
#include <new>
#include <utility>
#include <vector>

#include <gtest/gtest.h>

#include <bip340/bip340.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>

#include "support/signers.hpp"
#include "support/targets.hpp"

namespace {

/// The library's allocations fail above this size.
std::size_t largest_granted = ~std::size_t{0};

}  // namespace

// NOLINTNEXTLINE(misc-new-delete-overloads,cert-dcl54-cpp): it only passes the request on.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return size > largest_granted ? nullptr : ::operator new(size);
}

namespace halfscalar::test {
namespace {

using std::size_t;
using Verdicts = std::vector<Verdict>;

constexpr Verdict valid{Reason::valid}, mismatch{Reason::mismatch};

/// A message cut at these places. Each part has a buffer of its own, so that a sanitizer sees an over-read.
struct Cut {
  std::vector<Buffer> buffers;
  std::vector<Bytes> parts;

  Cut(const Buffer& whole, std::vector<size_t> places) {
    places.push_back(whole.size());
    size_t done = 0;
    for (const size_t place : places) {
      buffers.emplace_back(whole.data() + done, whole.data() + place);
      done = place;
    }
    parts.assign(buffers.begin(), buffers.end());
  }
};

/// One cut at every place, which passes each edge of the hash's blocks; empty parts; single bytes.
std::deque<Cut> cuts_of(const Buffer& message) {
  std::deque<Cut> cuts;
  std::vector<size_t> everywhere;
  for (size_t place = 0; place <= message.size(); ++place) {
    cuts.emplace_back(message, std::vector{place});
    everywhere.push_back(place);
  }
  cuts.emplace_back(message, everywhere);
  cuts.emplace_back(message, std::vector<size_t>{0, 0, 5, 5, 5, 6, message.size() - 1, message.size()});
  return cuts;
}

template <class V>
void expect_parts_to_act_as_one_message(const char* scheme) {
  const SignedMessage whole = sign(scheme, 1, random_bytes(1, 333));
  std::deque<Cut> cuts = cuts_of(whole.message);
  Verdicts expected(cuts.size(), valid);
  cuts[100].buffers[0].back() ^= 1, cuts[201].buffers[1].front() ^= 1;
  std::swap(cuts[150].parts[0], cuts[150].parts[1]);
  expected[100] = expected[201] = expected[150] = mismatch;

  std::vector<typename V::Item> items;
  typename V::Batch batch;
  for (const Cut& cut : cuts) {
    items.push_back({whole.key, MessageView(cut.parts), whole.signature});
    batch.add(whole.key, cut.parts, whole.signature);
  }
  for (const size_t i : {size_t{0}, size_t{64}, size_t{100}, size_t{150}, cuts.size() - 2, cuts.size() - 1})
    EXPECT_EQ(V::verify(whole.key, items[i].message, whole.signature), expected[i]) << scheme << i;

  for (const Target target : supported_targets()) {
    Verdicts out(items.size());
    EXPECT_EQ(V::verify_batch(items, out, {.target = target}), mismatch);
    EXPECT_TRUE(out == expected) << scheme << " on " << target_name(target);
  }
  Verdicts of_each(items.size()), of_batch(items.size());
  EXPECT_EQ(V::verify_each(items, of_each), mismatch);
  EXPECT_EQ(batch.verify(of_batch), mismatch);
  EXPECT_TRUE(of_each == expected && of_batch == expected) << scheme;
  EXPECT_EQ(V::verify_batch(std::span(items).first(100)), valid) << scheme;

  const SignedMessage empty = sign(scheme, 2, {});
  const typename V::Item no_parts[] = {{empty.key, {}, empty.signature}};
  EXPECT_EQ(V::verify(empty.key, {}, empty.signature), valid) << scheme;
  EXPECT_EQ(V::verify_batch(no_parts), valid) << scheme;
}

TEST(Parts, HaveTheVerdictOfTheirConcatenation) {
  expect_parts_to_act_as_one_message<Ed25519>("ed25519");
  expect_parts_to_act_as_one_message<Ed25519ph>("ed25519ph");
  expect_parts_to_act_as_one_message<Ed448>("ed448");
  expect_parts_to_act_as_one_message<Bip340>("bip340");
}

TEST(Parts, AnEntrysContextStandsForTheCalls) {
  const Buffer shared = random_bytes(1, 7), own = random_bytes(2, 255), too_long(256);
  const SignedMessage with_shared = sign("ed25519ctx", 1, random_bytes(3, 20), shared);
  const SignedMessage with_own = sign("ed25519ctx", 1, random_bytes(4, 20), own);
  const std::pair<const SignedMessage&, Bytes> kinds[] = {
      {with_shared, {}}, {with_own, own}, {with_own, {}}, {with_shared, own}, {with_own, too_long}};
  std::vector<Ed25519ctx::Item> items;
  Ed25519ctx::Batch batch;
  for (size_t i = 0; i < 65; ++i) {
    const auto& [whole, context] = kinds[i % 5];
    items.push_back({whole.key, whole.message, whole.signature, context});
    batch.add(whole.key, whole.message, whole.signature, context);
  }

  using enum Reason;
  const std::pair<Bytes, std::array<Reason, 5>> calls[] = {
      {shared, {Reason::valid, Reason::valid, Reason::mismatch, Reason::mismatch, context_too_long}},
      {{}, {context_required, Reason::valid, context_required, Reason::mismatch, context_too_long}},
      {too_long, {context_too_long, Reason::valid, context_too_long, Reason::mismatch, context_too_long}}};
  for (const auto& [context, reasons] : calls) {
    Verdicts expected, of_each(items.size()), of_batch(items.size()), of_owner(items.size());
    for (size_t i = 0; i < items.size(); ++i) expected.emplace_back(reasons[i % 5]);
    EXPECT_FALSE(Ed25519ctx::verify_each(items, of_each, {.context = context}));
    EXPECT_FALSE(Ed25519ctx::verify_batch(items, of_batch, {.context = context}));
    EXPECT_FALSE(batch.verify(of_owner, {.context = context}));
    EXPECT_TRUE(of_each == expected && of_batch == expected && of_owner == expected) << context.size();
  }

  const SignedMessage plain = sign("ed25519", 1, shared);
  const Ed25519::Item unwanted[] = {{plain.key, plain.message, plain.signature, own}};
  EXPECT_EQ(Ed25519::verify_batch(unwanted).reason(), context_not_allowed);
}

TEST(Parts, ACallWithOneContextIsRefusedAsAWhole) {
  const Buffer context(1);
  EXPECT_EQ(Ed25519::verify_each({}, {}, {.context = context}).reason(), Reason::context_not_allowed);
  EXPECT_EQ(Ed25519ctx::verify_batch({}).reason(), Reason::context_required);
}

TEST(OwningBatch, OutlivesItsPreparedKeys) {
  Ed25519::Batch batch;
  Verdicts expected;
  for (size_t i = 0; i < 40; ++i) {
    const SignedMessage entry = sign("ed25519", i, random_bytes(i, 9));
    auto key = Ed25519::prepare(i == 7 ? entry.message : entry.key, KeySize::compact);
    batch.add(key, entry.message, entry.signature);
    batch.add(key, entry.signature, entry.signature);
    batch.add(entry.key, entry.message, entry.signature);
    key = Ed25519::prepare(sign("ed25519", 99, {}).key, KeySize::compact);
    const Verdict bad_key{Reason::key_size};
    expected.insert(expected.end(), {i == 7 ? bad_key : valid, i == 7 ? bad_key : mismatch, valid});
  }
  Ed25519::Batch moved;
  moved = std::move(batch);
  Verdicts out(moved.size());
  EXPECT_EQ(moved.verify(out), mismatch);
  EXPECT_TRUE(out == expected);
}

TEST(PreparedKeys, AreBuiltOnTheTargetThatIsNamed) {
  const SignedMessage entry = sign("ed25519ph", 1, random_bytes(1, 9));
  for (const Target target : supported_targets())
    EXPECT_TRUE(Ed25519ph::verify(Ed25519::prepare(entry.key, KeySize::compact, target), entry.message,
                                  entry.signature));
  const auto refused = Ed25519::prepare(entry.key, KeySize::compact, Target{200});
  EXPECT_EQ(refused.status().reason(), Reason::unsupported_target);
  EXPECT_EQ(Ed25519ph::verify(refused, entry.message, entry.signature).reason(), Reason::unsupported_target);
}

/// Its buffers are gone by the time that it returns.
void add_signed(Ed25519::Batch& batch, size_t count, size_t message_size) {
  for (size_t i = 0; i < count; ++i) {
    const SignedMessage entry = sign("ed25519", i % 7, random_bytes(i, message_size));
    batch.add(entry.key, entry.message, entry.signature);
  }
}

TEST(OwningBatch, KeepsItsEntriesThroughGrowthAndMoves) {
  Ed25519::Batch batch;
  EXPECT_EQ(batch.verify().reason(), Reason::empty_batch);
  batch.add({}, {}, {});
  EXPECT_EQ(batch.verify().reason(), Reason::key_size);
  batch.clear();
  add_signed(batch, 70, 1000);
  EXPECT_EQ(batch.verify(), valid);

  Ed25519::Batch moved = std::move(batch);
  // NOLINTBEGIN(bugprone-use-after-move,clang-analyzer-cplusplus.Move): a move leaves it empty.
  EXPECT_EQ(batch.size(), 0U);
  add_signed(batch, 1, 0);
  // NOLINTEND(bugprone-use-after-move,clang-analyzer-cplusplus.Move)
  EXPECT_EQ(batch.verify(), valid);

  const SignedMessage entry = sign("ed25519", 1, random_bytes(1, 5));
  moved.add(entry.key, random_bytes(2, 5), entry.signature);
  batch = std::move(moved);
  Verdicts out(71), expected(70, valid), too_short(70);
  expected.push_back(mismatch);
  EXPECT_EQ(batch.verify(out), mismatch);
  EXPECT_TRUE(out == expected);
  EXPECT_EQ(batch.verify(too_short).reason(), Reason::output_size);
}

TEST(OwningBatch, RefusesEveryEntryIfOneDidNotFit) {
  Ed25519::Batch batch;
  add_signed(batch, 2, 10);
  largest_granted = 10'000;
  add_signed(batch, 1, 20'000);
  largest_granted = ~size_t{0};
  add_signed(batch, 1, 10);
  Verdicts out(batch.size(), valid);
  EXPECT_EQ(batch.verify().reason(), Reason::out_of_memory);
  EXPECT_EQ(batch.verify(out).reason(), Reason::out_of_memory);
  EXPECT_TRUE(out == Verdicts(4, Verdict{Reason::out_of_memory}));

  batch.clear();
  add_signed(batch, 3, 10);
  EXPECT_EQ(batch.verify(), valid);
}

}  // namespace
}  // namespace halfscalar::test
