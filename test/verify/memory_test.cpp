// The memory of the bulk calls: chunks, the limit, workspaces, and a heap that refuses.
#include <algorithm>

#include "verify/harness.hpp"

namespace halfscalar::test {
namespace {

constexpr std::size_t memory_limit = std::size_t{8} << 20;

/// The most entries in a chunk: the count from which the workspace stops growing.
std::size_t largest_chunk(const Subject& subject) {
  std::size_t smaller = 0;
  for (std::size_t step = std::size_t{1} << 20; step > 0; step /= 2) {
    if (subject->workspace_size(smaller + step, 1) < subject->workspace_size(~std::size_t{0} / 2, 1))
      smaller += step;
  }
  return smaller + 1;
}

TEST_P(Verify, NoEntryIsLostBetweenSmallChunks) {
  for (const Subject& subject : distinct(subjects())) {
    const std::size_t chunk = (subject.fewest_combined(Rules::standard) + 7) / 8 * 8;
    std::vector<std::byte> workspace(subject->workspace_size(chunk, 1));
    Options options = subject.options();
    options.workspace = workspace;
    std::size_t step = 0;
    for (const std::size_t size : {2 * chunk - 1, chunk, chunk + 1, 2 * chunk, 2 * chunk + 1, 3 * chunk}) {
      if (!subject.takes(step++, 16)) continue;
      EXPECT_TRUE(agrees(subject, honest_batch(subject, size), options, all_or_nothing));
      EXPECT_TRUE(agrees(subject, with_faults(subject, size, Rules::standard), options, both_batches));
    }
    for (std::size_t culprit = 0; culprit < 3 * chunk - 1; ++culprit) {
      if (!subject.takes(culprit + 1)) continue;
      Batch batch = honest_batch(subject, 3 * chunk - 1);
      batch.spoil(culprit);
      EXPECT_TRUE(agrees(subject, batch, options, all_or_nothing)) << culprit;
    }
  }
}

TEST_P(Verify, MemoryStaysUnderTheLimitAtAnySize) {
  for (const Subject& subject : distinct(subjects())) {
    for (const std::size_t threads : {1U, 2U, 7U}) {
      for (const std::size_t items :
           {std::size_t{1}, std::size_t{8192}, std::size_t{1'000'000}, ~std::size_t{0} / 2})
        EXPECT_LT(subject->workspace_size(items, threads), threads * memory_limit) << subject;
    }
    EXPECT_EQ(subject->workspace_size(~std::size_t{0}, 1), subject->workspace_size(1'000'000, 1)) << subject;
    const std::size_t chunk = largest_chunk(subject);
    {
      const std::vector<Input> malformed(3 * chunk);
      const HeapWatch watch(HeapWatch::Mode::refusing);
      EXPECT_EQ(subject->verify_batch(malformed, subject.options()).reason(), Reason::key_size) << subject;
      EXPECT_EQ(HeapWatch::requests(), 1U) << subject;
      EXPECT_LE(HeapWatch::bytes(), subject->workspace_size(malformed.size(), 1)) << subject;
    }

    // workspace_size rounds up to whole vectors, so the true boundary lies between these.
    for (const std::size_t size : {chunk - 1, chunk + 8}) {
      if (!subject.affords(size)) continue;
      Batch batch = honest_batch(subject, size);
      const HeapWatch watch;
      EXPECT_TRUE(agrees(subject, batch, subject.options(), all_or_nothing));
      EXPECT_LT(HeapWatch::bytes(), memory_limit) << subject;
      batch.spoil(size - 1);
      EXPECT_TRUE(agrees(subject, batch, subject.options(), batch_with_verdicts));
    }
  }
}

TEST_P(Verify, OnlyABatchAsksForMemoryAndItCopesWithNone) {
  for (const Subject& subject : distinct(subjects())) {
    const Batch few = with_faults(subject, 4, Rules::standard);
    const Batch many = with_faults(subject, subject.fewest_combined(Rules::standard) + 1, Rules::standard);
    const Options options = subject.options();
    const HeapWatch watch(HeapWatch::Mode::refusing);
    EXPECT_TRUE(agrees(subject, few, options, singly | each));
    EXPECT_TRUE(stream_in_two(subject, few.inputs[0], 1, options)) << subject;
    EXPECT_EQ(HeapWatch::requests(), 0U) << subject;
    EXPECT_TRUE(agrees(subject, many, options, both_batches));
    EXPECT_EQ(HeapWatch::requests(), 2U) << subject;
  }
}

TEST_P(Verify, AWorkspaceMayHaveAnySizeAndAlignment) {
  constexpr std::byte untouched{0xa5};
  for (const Subject& subject : distinct(subjects())) {
    for (const auto [rules, fewest] : combinings(subject)) {
      const Batch good = honest_batch(subject, fewest + 6), bad = with_faults(subject, good.size(), rules);
      const std::size_t full = subject->workspace_size(good.size(), 1);
      std::size_t step = 0;
      for (const std::size_t size :
           {full, subject->workspace_size(fewest, 1) - 1, full / 2, std::size_t{1}, 2 * full}) {
        if (!subject.takes(step++, 8) || (fewest > 64 && size != full)) continue;
        // The margins show a stray write without a sanitizer too.
        const std::size_t offset = 64 + 13 * step;
        Buffer memory(size + 2 * offset, static_cast<std::uint8_t>(untouched));
        Options options = subject.options(rules);
        options.workspace = std::as_writable_bytes(std::span(memory)).subspan(offset, size);
        const Buffer before = memory;
        const HeapWatch watch;
        EXPECT_TRUE(agrees(subject, good, options, all_or_nothing)) << size;
        EXPECT_TRUE(agrees(subject, bad, options, batch_with_verdicts)) << size;
        EXPECT_EQ(HeapWatch::requests(), 0U) << subject;
        EXPECT_TRUE(size < full || memory != before) << subject << " left its workspace unused";
        EXPECT_TRUE(std::equal(memory.data(), memory.data() + offset, before.data()) &&
                    std::equal(memory.data() + offset + size, memory.data() + memory.size(), before.data()))
            << subject << " wrote outside its workspace";
      }
    }
  }
}

}  // namespace
}  // namespace halfscalar::test
