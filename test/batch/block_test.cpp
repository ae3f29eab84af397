// A block of Ed25519 signatures that threads share, with culprits of each kind. libsodium is the judge.
#include <algorithm>
#include <vector>

#include <gtest/gtest.h>

#include <ed25519/ed25519.hpp>

#include "support/signers.hpp"
#include "support/targets.hpp"

namespace halfscalar::test {
namespace {

using std::size_t;

/// Large enough for the torsion test and for sifting, and no whole number of vectors.
constexpr size_t block_size = 1203, signers = 40;

struct Block {
  std::vector<SignedMessage> entries;
  /// The entries that were changed, and so need judging.
  std::vector<size_t> changed;

  static Block honest() {
    static const std::vector<SignedMessage> all = sign_many("ed25519", block_size, signers);
    return {all, {}};
  }

  SignedMessage& change(size_t index) {
    changed.push_back(index);
    return entries[index];
  }
  void spoil_message(size_t index) { change(index).message[0] ^= 1; }
  void add_torsion(size_t index) {
    change(index) = sign_with_torsion("ed25519", index % signers, random_bytes(index, 9));
  }
  /// Both errors at once.
  void spoil_with_torsion(size_t index) {
    add_torsion(index);
    spoil_message(index);
  }

  std::vector<Ed25519::Item> items() const {
    std::vector<Ed25519::Item> all;
    all.reserve(entries.size());
    for (const SignedMessage& entry : entries) all.push_back({entry.key, entry.message, entry.signature});
    return all;
  }

  std::vector<Verdict> verdicts(Rules rules) const {
    std::vector all(entries.size(), Verdict{Reason::valid});
    for (const size_t i : changed) {
      all[i] = Ed25519::verify(entries[i].key, entries[i].message, entries[i].signature, {.rules = rules});
      if (rules != Rules::libsodium) continue;
      EXPECT_EQ(static_cast<bool>(all[i]), libsodium_accepts("ed25519", entries[i])) << i;
    }
    return all;
  }
};

/// The index of the entry at this position, when the entries are ordered by key.
size_t at_position(size_t position) {
  for (size_t signer = 0;; ++signer) {
    const size_t count = (block_size - signer + signers - 1) / signers;
    if (position < count) return signer + position * signers;
    position -= count;
  }
}

/// Runs the tasks last to first, and may skip one of them in one of its calls.
struct Backwards {
  size_t threads, call_to_spoil = ~size_t{0}, calls = 0;

  void operator()(size_t count, Task task) {
    EXPECT_LE(count, threads);
    const size_t skipped = calls == call_to_spoil ? calls % count : count;
    ++calls;
    while (count-- > 0) {
      if (count != skipped) task(count);
    }
  }
};

void expect_verdicts(const Block& block, std::span<const Ed25519::Item> items, Options options,
                     size_t threads) {
  Backwards executor{threads};
  options.executor = Executor(executor, threads);
  SCOPED_TRACE(testing::Message() << target_name(options.target) << ", rules "
                                  << static_cast<int>(options.rules) << ", " << threads << " threads");
  const std::vector<Verdict> expected = block.verdicts(options.rules);
  const bool all_valid = std::ranges::count(expected, Verdict{Reason::valid}) == std::ssize(expected);
  // Only this form shows that a sum vanishes when it should: the other falls back on a verdict each.
  EXPECT_EQ(static_cast<bool>(Ed25519::verify_batch(items, options)), all_valid);
  std::vector<Verdict> out(items.size());
  EXPECT_EQ(static_cast<bool>(Ed25519::verify_batch(items, out, options)), all_valid);
  EXPECT_EQ(std::ranges::mismatch(out, expected).in1 - out.begin(), std::ssize(out));
}

/// On each target and under both equations. The numbers of threads take turns.
void expect_verdicts(const Block& block, std::span<const Ed25519::Item> items) {
  constexpr size_t thread_counts[] = {1, 4, 16, 1, 3, 37, 2};
  static size_t turn = 0;
  for (const Target target : supported_targets()) {
    for (const Rules rules : {Rules::zip215, Rules::libsodium})
      expect_verdicts(block, items, {.rules = rules, .target = target}, thread_counts[turn++ % 7]);
  }
}

void expect_verdicts(const Block& block) { expect_verdicts(block, block.items()); }

TEST(Block, AnyNumberOfThreadsShareOneSum) {
  const Block block = Block::honest();
  for (const Target target : supported_targets()) {
    for (const size_t threads : {2U, 5U, 16U, 1000U}) {
      for (const Rules rules : {Rules::zip215, Rules::libsodium})
        expect_verdicts(block, block.items(), {.rules = rules, .target = target}, threads);
    }
  }
}

TEST(Block, WrongMessagesAreFound) {
  const std::vector<size_t> patterns[] = {{0}, {block_size - 1}, {600, 601}, {3, 250, 500, 777, 1100}};
  for (const auto& positions : patterns) {
    Block block = Block::honest();
    for (const size_t position : positions) block.spoil_message(at_position(position));
    expect_verdicts(block);
  }
}

TEST(Block, ErrorsOfSmallOrderAreFound) {
  // Errors of order 2 cancel in a group. These share a strided one, a contiguous one, and both.
  const std::vector<size_t> patterns[] = {{block_size - 1}, {5, 5 + 320}, {5, 6}, {0, 32}, {0, 32, 700}};
  for (const auto& positions : patterns) {
    Block block = Block::honest();
    for (const size_t position : positions) block.add_torsion(at_position(position));
    expect_verdicts(block);
  }
}

TEST(Block, OneKindOfErrorDoesNotHideAnother) {
  Block block = Block::honest();
  block.spoil_with_torsion(100);
  expect_verdicts(block);
  block.add_torsion(919);
  block.change(7).signature.pop_back();
  block.change(8).key.assign(32, 2);
  for (size_t i = 200; i < 204; ++i) block.change(i).signature[0] ^= 1;
  expect_verdicts(block);
}

TEST(Block, ErrorsInSDoNotCancelAcrossShares) {
  Block block = Block::honest();
  // Equal places in two halves: equal coefficients there would cancel these.
  for (const auto& [position, shift] : {std::pair{0U, 9}, {608U, -9}}) {
    SignedMessage& entry = block.change(at_position(position));
    entry = with_s_shifted("ed25519", entry, shift);
  }
  expect_verdicts(block, block.items(), {}, 2);
}

TEST(Block, RawAndPreparedKeysMixWithFewOrManyCulprits) {
  Block block = Block::honest();
  std::vector<Ed25519::PreparedKey> keys;
  keys.reserve(signers);
  for (size_t i = 0; i < signers; ++i)
    keys.push_back(Ed25519::prepare(block.entries[i].key, i % 2 == 0 ? KeySize::fastest : KeySize::compact));
  for (const size_t gap : {700U, 11U}) {
    for (size_t i = gap; i < block_size; i += gap) block.spoil_message(i);
    std::vector<Ed25519::Item> items = block.items();
    for (size_t i = 0; i < block_size; i += 3) items[i].key = keys[i % signers];
    expect_verdicts(block, items);
  }
}

/// Too few for the torsion test, so each key that repeats enough gets a table.
TEST(Block, RepeatedKeysKeepTheirVerdictsWithoutACombination) {
  Block block{sign_many("ed25519", 150, 3), {}};
  block.spoil_message(4);
  block.change(5).signature[63] = 0xff;
  block.change(6) = sign_with_torsion("ed25519", 0, random_bytes(1, 9));
  for (size_t i = 10; i < 16; ++i) block.change(i).signature[0] ^= 1;
  expect_verdicts(block);
  for (size_t i = 1; i < 150; i += 3) block.change(i).key.assign(32, 2);
  ASSERT_EQ(block.verdicts(Rules::libsodium)[1].reason(), Reason::key_encoding);
  expect_verdicts(block);
}

TEST(Block, ATaskSkippedInAnyStepFailsTheCall) {
  Block with_culprits = Block::honest();
  with_culprits.spoil_message(5);
  with_culprits.add_torsion(900);
  for (const Block& block : {Block::honest(), with_culprits}) {
    const std::vector<Ed25519::Item> items = block.items();
    for (size_t step = 0;; ++step) {
      Backwards executor{3, step};
      std::vector out(block_size, Verdict{Reason::valid});
      const Verdict verdict =
          Ed25519::verify_batch(items, out, {.rules = Rules::libsodium, .executor = {executor, 3}});
      if (executor.calls <= step) {
        EXPECT_GE(step, 5U) << "the threads did not share the batch";
        break;
      }
      EXPECT_EQ(verdict.reason(), Reason::unchecked) << step;
      EXPECT_TRUE(out == std::vector<Verdict>(block_size)) << step;
    }
  }
}

TEST(Block, ThreadsKeepWithinAWorkspaceOfAnySize) {
  Block block = Block::honest();
  block.spoil_message(77);
  const size_t full = Ed25519::workspace_size(block_size, 4);
  for (const size_t size : {full, full - 1, full / 3, size_t{3}}) {
    constexpr size_t margin = 4099;
    constexpr std::byte untouched{0xa5};
    std::vector memory(size + 2 * margin, untouched);
    const std::span all(memory);
    for (const Rules rules : {Rules::zip215, Rules::libsodium})
      expect_verdicts(block, block.items(), {.rules = rules, .workspace = all.subspan(margin, size)}, 4);
    EXPECT_EQ(std::ranges::count(all.first(margin), untouched), margin);
    EXPECT_EQ(std::ranges::count(all.last(margin), untouched), margin);
  }
}

}  // namespace
}  // namespace halfscalar::test
