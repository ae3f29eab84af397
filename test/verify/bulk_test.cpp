// The bulk calls: sizes, lane positions, chunks, culprits, errors made to cancel, memory and threads.
//
// Only the all-or-nothing form shows that a combination accepts what it should, since the other form falls
// back on a verdict each. The sizes at which methods change are found by asking, or are swept.
#include <algorithm>
#include <atomic>
#include <map>
#include <thread>

#include <halfscalar/api/thread_pool.hpp>

#include "verify/harness.hpp"

namespace halfscalar::test {
namespace {

/// From here on, the culprits of a failed batch are sought by testing parts of it.
constexpr std::size_t searched_size = 1100;
constexpr std::size_t memory_limit = std::size_t{8} << 20;

/// Leaves out those whose bulk code is another's: plans that differ in their single method alone, and, where
/// time is short, the variants of a scheme.
std::vector<Subject> distinct(std::vector<Subject> subjects) {
  std::erase_if(subjects, [](const Subject& subject) {
    const bool variant = subject.is_prehashed() || subject.scheme.ends_with("ctx");
    return subject.plan == "qsm_b" || subject.plan == "dsm_b_double_pre" ||
           (variant && !subject.affords(200));
  });
  return subjects;
}

/// However slow the build, one verifier gets the large batches that reach the search and the torsion test.
bool is_flagship(const Subject& subject) { return subject.scheme == "ed25519" && subject.plan == "fastest"; }

struct Combining {
  Rules rules;
  std::size_t fewest;
};

/// Each equation for which the subject combines entries, and has the time to.
std::vector<Combining> combinings(const Subject& subject) {
  std::vector<Combining> all;
  for (const Rules rules : subject.equations()) {
    const std::size_t fewest = subject.fewest_combined(rules);
    if (rules == Rules::standard) {
      EXPECT_GT(fewest, 0U) << subject << " never combines";
    }
    if (fewest > 0 && (rules == Rules::standard || subject.affords(fewest))) all.push_back({rules, fewest});
  }
  return all;
}

/// The most entries in a chunk: the count from which the workspace stops growing.
std::size_t largest_chunk(const Subject& subject) {
  std::size_t smaller = 0;
  for (std::size_t step = std::size_t{1} << 20; step > 0; step /= 2) {
    if (subject->workspace_size(smaller + step, 1) < subject->workspace_size(~std::size_t{0} / 2, 1))
      smaller += step;
  }
  return smaller + 1;
}

/// Faults of every kind, a few to each hundred entries.
Batch with_faults(const Subject& subject, std::size_t size, Rules rules) {
  Batch batch = honest_batch(subject, size);
  const std::vector<Row>& rows = crafted_rows(subject.scheme);
  for (std::size_t i = 1; i < size; i += 29) {
    const Row& row = rows[(i + size) % rows.size()];
    batch.set(i, input_of(row), expected_reason(row, rules));
  }
  batch.spoil(size - 1);
  return batch;
}

TEST_P(Verify, AnEmptyBatchAndAnOutputOfTheWrongSizeAreRefused) {
  for (const Subject& subject : default_plans()) {
    const Options options = subject.options();
    EXPECT_EQ(subject->verify_batch({}, options).reason(), Reason::empty_batch) << subject;
    EXPECT_EQ(subject->verify_batch({}, {}, options).reason(), Reason::empty_batch) << subject;
    EXPECT_EQ(subject->verify_each({}, {}, options).reason(), Reason::valid) << subject;

    for (const auto& [entries, places] : {std::pair{3U, 0U}, {3U, 2U}, {3U, 4U}, {0U, 1U}}) {
      const Batch batch = honest_batch(subject, entries);
      const std::vector refusals(places, Verdict{Reason::output_size});
      std::vector of_each(places, Verdict{Reason::valid}), of_batch = of_each;
      EXPECT_EQ(subject->verify_each(batch.inputs, of_each, options).reason(), Reason::output_size)
          << subject;
      EXPECT_EQ(subject->verify_batch(batch.inputs, of_batch, options).reason(), Reason::output_size)
          << subject;
      EXPECT_TRUE(of_each == refusals && of_batch == refusals) << subject;
    }
  }
}

TEST_P(Verify, BatchesOfEverySizePassUntilTheirLastEntryIsSpoilt) {
  for (const Subject& subject : distinct(subjects())) {
    const auto check = [&](std::size_t size, Rules rules, unsigned calls) {
      Batch batch = honest_batch(subject, size);
      EXPECT_TRUE(agrees(subject, batch, subject.options(rules), all_or_nothing));
      batch.spoil(size - 1);
      EXPECT_TRUE(agrees(subject, batch, subject.options(rules), calls));
    };
    for (std::size_t size = 1; size <= 18; ++size) {
      if (subject.takes(size - 1, 8)) check(size, Rules::standard, in_bulk);
    }
    // Straus gives way to Pippenger in this range, and then Pippenger's windows widen.
    for (std::size_t size = 19; size <= honest_period / 2; ++size) {
      if (subject.takes(size)) check(size, Rules::standard, all_or_nothing);
    }
    for (std::size_t size = 150; size < 5000 && subject.affords(4 * size); size += size / 2)
      check(size, Rules::standard, all_or_nothing);
    for (const auto [rules, fewest] : combinings(subject)) {
      for (const std::size_t size : {fewest - 1, fewest, fewest + 1}) {
        if (size == fewest || subject.affords(16 * size)) check(size, rules, both_batches);
      }
    }
  }
}

TEST_P(Verify, OneSignerAndOneSignatureMayFillABatch) {
  for (const Subject& subject : distinct(subjects())) {
    const std::size_t size = subject.fewest_combined(Rules::standard) + 9;
    Batch one_signer, one_signature;
    for (std::size_t i = 0; i < size; ++i) {
      one_signer.add(input_of(honest(subject.scheme, honest_period / 2 + i % 40 * 3)), Reason::valid);
      one_signature.add(input_of(honest(subject.scheme, 0)), Reason::valid);
    }
    for (Batch* batch : {&one_signer, &one_signature}) {
      EXPECT_TRUE(agrees(subject, *batch, subject.options(), all_or_nothing));
      batch->spoil(size / 2);
      EXPECT_TRUE(agrees(subject, *batch, subject.options(), all_or_nothing));
    }
  }
}

TEST_P(Verify, EdgeRowsKeepTheirVerdictsInEveryLane) {
  for (const Subject& subject : distinct(subjects())) {
    const std::size_t lanes = subject.target == Target::avx512_ifma ? 8 : 1;
    const std::size_t fewest = subject.fewest_combined(Rules::standard);
    std::size_t step = 0;
    for (const Rules rules : subject.rule_sets()) {
      // Honest signatures lie among the rows, and the whole moves up a lane at a time.
      Batch all, valid;
      for (const Row& row : awkward_rows(subject.scheme)) {
        if (!subject.takes(step++)) continue;
        all.add(input_of(row), expected_reason(row, rules));
        if (row.valid.at(rules)) valid.add(input_of(row), Reason::valid);
        if (all.size() % 7 == 0) all.pad(subject, all.size() + 1);
      }
      valid.pad(subject, rules == Rules::standard ? fewest : 1);
      for (std::size_t shift = 0; shift < lanes; ++shift) {
        for (Batch* batch : {&all, &valid}) {
          batch->inputs.insert(batch->inputs.begin(), input_of(honest(subject.scheme, shift)));
          batch->reasons.insert(batch->reasons.begin(), Reason::valid);
        }
        if (!subject.takes(shift, 32)) continue;
        ASSERT_TRUE(agrees(subject, all, subject.options(rules), lanes > 1 ? in_bulk : both_batches));
        ASSERT_TRUE(agrees(subject, valid, subject.options(rules), all_or_nothing));
      }
    }
  }
}

/// Among other invalid rows, one that a combination wrongly accepts would be caught by the fallback.
TEST_P(Verify, ARowAloneDecidesItsBatch) {
  for (const Subject& subject : distinct(subjects())) {
    for (const auto [rules, fewest] : combinings(subject)) {
      // The cofactorless batch is large. Only rows that pass the cofactored test try what is new in it.
      const Rules lenient = rules == Rules::standard ? rules : Rules::openssl;
      const Batch honest_ones = honest_batch(subject, fewest);
      std::size_t seen = 0;
      for (const Row& row : awkward_rows(subject.scheme)) {
        const Reason reason = expected_reason(row, lenient);
        if (lenient != rules && (reason != Reason::mismatch || !row.valid.at(Rules::zip215))) continue;
        const std::size_t step = seen++, sparseness = lenient != rules ? 41 : 1;
        if (step % sparseness != 0 || !subject.takes(step / sparseness)) continue;
        Batch batch = honest_ones;
        batch.set(step % fewest, input_of(row), reason);
        ASSERT_TRUE(agrees(subject, batch, subject.options(lenient), all_or_nothing)) << row.where;
      }
    }
  }
}

/// The entries alone, then spread over the smallest batch that is combined, then over one that is searched.
void check_group(const Subject& subject, const Batch& group, Rules rules, bool searched) {
  EXPECT_TRUE(agrees(subject, group, subject.options(rules), in_bulk));
  const std::size_t fewest = subject.fewest_combined(rules);
  for (const std::size_t size : {fewest, searched ? searched_size : 0}) {
    if (size <= group.size() || (size > 64 && !subject.affords(8 * size))) continue;
    Batch batch = honest_batch(subject, size);
    // In a searched batch they stay in one part, whose own test they might cancel in.
    const std::size_t gap = size == fewest ? size / group.size() : 1;
    for (std::size_t i = 0; i < group.size(); ++i)
      batch.set(size - 1 - i * gap, group.inputs[i], group.reasons[i]);
    EXPECT_TRUE(
        agrees(subject, batch, subject.options(rules), size == fewest ? both_batches : batch_with_verdicts));
  }
}

TEST_P(Verify, TheTableOfBatches) {
  static const std::vector<Row> rows = edge_rows("ed25519_batches");
  for (const Subject& subject : distinct(subjects())) {
    if (subject.scheme != "ed25519") continue;
    for (const Rules rules : {Rules::standard, Rules::libsodium}) {
      std::map<std::string, Batch> groups;
      for (const Row& row : rows) groups[row.kind].add(input_of(row), expected_reason(row, rules));
      ASSERT_FALSE(groups.empty());
      for (const auto& [name, group] : groups) {
        SCOPED_TRACE(name);
        check_group(subject, group, rules, rules == Rules::standard);
      }
    }
  }
}

TEST_P(Verify, ErrorsInSDoNotCancel) {
  constexpr std::size_t by_signer_0 = 129;
  for (const Subject& subject : distinct(subjects())) {
    // The same signature twice, which gives the paper's combiner equal coefficients; one signer; two.
    for (const std::size_t partner : {std::size_t{0}, by_signer_0, std::size_t{1}}) {
      const SignedMessage up = with_s_shifted(subject.scheme, honest(subject.scheme, 0), 12345);
      const SignedMessage down = with_s_shifted(subject.scheme, honest(subject.scheme, partner), -12345);
      if (partner != 0 && subject.emulated) continue;
      check_group(subject, {{input_of(up), input_of(down)}, {Reason::mismatch, Reason::mismatch}},
                  Rules::standard, false);
    }
  }
}

/// Two errors of order 2 cancel under half of all coefficients, so the entropy is varied.
TEST_P(Verify, ErrorsOfSmallOrderDoNotCancel) {
  for (const Subject& subject : distinct(subjects())) {
    if (!subject.is_eddsa()) continue;
    const Bytes context = subject.options().context;
    const SignedMessage first = sign_with_torsion(subject.scheme, 1, random_bytes(1, 9), context);
    const SignedMessage second = sign_with_torsion(subject.scheme, 2, random_bytes(2, 9), context);
    for (const Rules rules : subject.equations()) {
      const Reason reason = rules == Rules::standard ? Reason::valid : Reason::mismatch;
      const std::size_t fewest = subject.fewest_combined(rules);
      Batch batch{{input_of(first), input_of(second)}, {reason, reason}};
      if (rules == Rules::standard || subject.affords(fewest) || is_flagship(subject))
        batch.pad(subject, fewest);
      EXPECT_TRUE(
          agrees(subject, honest_batch(subject, batch.size()), subject.options(rules), all_or_nothing));
      for (std::size_t round = 0; round < 8; ++round) {
        Options options = subject.options(rules);
        options.entropy = {&round, sizeof round};
        if (!subject.takes(round, 2)) continue;
        EXPECT_TRUE(agrees(subject, batch, options, all_or_nothing));
      }
    }
  }
}

TEST_P(Verify, TheSearchFindsEveryCulprit) {
  for (const Subject& subject : distinct(subjects())) {
    const bool affordable = subject.affords(8 * searched_size);
    const std::size_t size = affordable || (is_flagship(subject) && !subject.emulated) ? searched_size : 41;
    const std::size_t part = (size + 63) / 64 * 8;
    const std::vector<std::size_t> patterns[] = {
        {part - 1, size - 1}, {0}, {part}, {0, part, 2 * part, size - 1}, {3 * part, 3 * part + 1, 5 * part}};
    for (std::size_t i = 0; i < std::size(patterns); ++i) {
      if (!subject.takes(i)) continue;
      Batch batch = honest_batch(subject, size);
      batch.set(2, {}, Reason::key_size);
      for (const std::size_t culprit : patterns[i]) batch.spoil(culprit);
      EXPECT_TRUE(agrees(subject, batch, subject.options(), batch_with_verdicts));
    }
    if (!affordable) continue;
    for (const Rules rules : subject.equations()) {
      Batch batch = with_faults(subject, size, rules);
      for (std::size_t i = 0; i < size; i += 58) batch.spoil(i);
      EXPECT_TRUE(agrees(subject, batch, subject.options(rules), both_batches));
    }
    Batch half = honest_batch(subject, size);
    for (std::size_t i = 0; i < size; i += 2) half.spoil(i);
    EXPECT_TRUE(agrees(subject, half, subject.options(), both_batches));
  }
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

TEST_P(Verify, PreparedAndRawKeysShareACall) {
  for (const Subject& subject : distinct(subjects())) {
    // Three signers, each of whose keys comes raw and in both sizes; and one key that was moved from.
    std::unique_ptr<AnyKey> keys[3][3];
    for (std::size_t signer = 0; signer < 3; ++signer) {
      keys[signer][1] =
          subject->prepare(honest(subject.scheme, signer).key, KeySize::compact, subject.target);
      keys[signer][2] =
          subject->prepare(honest(subject.scheme, signer).key, KeySize::fastest, subject.target);
    }
    const auto moved = subject->prepare(honest(subject.scheme, 0).key, KeySize::compact, subject.target);
    moved->move_out();

    const auto check = [&](std::size_t size, Rules rules, std::size_t first_kind) {
      Batch batch;
      const Buffer choices = random_bytes(size, size);
      for (std::size_t i = 0; i < size; ++i) {
        const std::size_t index = honest_period / 2 + i % (honest_period / 2);
        Input input = input_of(honest(subject.scheme, index));
        input.prepared = keys[index % 3][first_kind + choices[i] % (3 - first_kind)].get();
        batch.add(input, Reason::valid);
      }
      EXPECT_TRUE(agrees(subject, batch, subject.options(rules), all_or_nothing));
      batch.spoil(size / 2);
      batch.inputs[size / 3].signature = {};
      batch.reasons[size / 3] = Reason::signature_size;
      batch.inputs[size / 4].prepared = moved.get();
      batch.reasons[size / 4] = Reason::key_moved;
      EXPECT_TRUE(agrees(subject, batch, subject.options(rules),
                         size < 64 ? each | batch_with_verdicts : batch_with_verdicts));
    };
    for (std::size_t size = 1; size <= 26; ++size) {
      if (subject.takes(26 - size, 2) && subject.affords(8 * size))
        check(size, subject.equations().back(), 0);
    }
    check(2 * subject.fewest_combined(Rules::standard) + 3, Rules::standard, 0);
    // Prepared keys alone are combined only in large batches.
    if (subject.affords(8 * 600)) check(600, Rules::standard, 1);
    if (subject.affords(4 * 4200)) check(4200, subject.equations().back(), 1);
  }
}

TEST_P(Verify, NoExecutorChangesAVerdict) {
  std::vector<std::size_t> counts;
  auto backwards = [&](std::size_t count, Task task) {
    const OwnAllocations own;
    counts.push_back(count);
    while (count-- > 0) task(count);
  };
  for (const Subject& subject : distinct(subjects())) {
    if (!subject.affords(200) && (subject.scheme != "ed25519" || subject.plan.starts_with("mixed"))) continue;
    const std::size_t size = subject.affords(8000) ? 333 : 65;
    const Batch good = honest_batch(subject, size), bad = with_faults(subject, size, Rules::standard);
    std::size_t step = 0;
    for (const std::size_t threads : {2U, 0U, 1U, 3U, 7U, 100'000U}) {
      if (!subject.takes(step++)) continue;
      counts.clear();
      Options options = subject.options();
      options.executor = Executor(backwards, threads);
      EXPECT_TRUE(agrees(subject, good, options, all_or_nothing)) << threads;
      EXPECT_TRUE(agrees(subject, bad, options, in_bulk)) << threads;
      EXPECT_EQ(counts.empty(), threads <= 1) << subject;
      for (const std::size_t count : counts) EXPECT_LE(count, threads) << subject;
    }
  }
}

TEST_P(Verify, AnExecutorThatSkipsATaskFailsTheCall) {
  for (const Subject& subject : distinct(default_plans())) {
    auto idle = [](std::size_t /*count*/, Task /*task*/) {};
    auto all_but_first = [](std::size_t count, Task task) {
      while (--count > 0) task(count);
    };
    const Batch batch = honest_batch(subject, 64);
    Options options = subject.options();
    options.executor = Executor(all_but_first, 2);
    EXPECT_EQ(subject->verify_batch(batch.inputs, options).reason(), Reason::unchecked) << subject;

    // Nor may the output keep the verdicts of an earlier call.
    options.executor = Executor(idle, 2);
    std::vector out(batch.size(), Verdict{Reason::valid});
    EXPECT_EQ(subject->verify_each(batch.inputs, out, options).reason(), Reason::unchecked) << subject;
    EXPECT_TRUE(out == std::vector<Verdict>(batch.size())) << subject;
  }
}

/// Run alone, as under ctest, these are the first calls of the process, which build the base tables.
TEST_P(Verify, ThreadsShareTablesKeysAndAPool) {
  ThreadPool pool(3);
  for (const Subject& subject : distinct(default_plans())) {
    const std::size_t size = subject.affords(2000) ? 200 : 8;
    const auto key = subject->prepare(honest(subject.scheme, 0).key, KeySize::compact, subject.target);
    Batch few = with_faults(subject, 4, Rules::standard);
    few.inputs[0].prepared = key.get();
    const Batch good = honest_batch(subject, size), bad = with_faults(subject, size, Rules::standard);

    std::atomic<bool> started = false;
    const auto caller = [&](bool own_workspace) {
      std::vector<std::byte> workspace(own_workspace ? subject->workspace_size(size, 3) : 0);
      Options options = subject.options();
      options.executor = pool.executor();
      options.workspace = workspace;
      started.wait(false);
      EXPECT_TRUE(agrees(subject, few, options, singly | each));
      EXPECT_TRUE(agrees(subject, good, options, all_or_nothing));
      EXPECT_TRUE(agrees(subject, bad, options, batch_with_verdicts));
    };
    std::thread callers[] = {std::thread(caller, false), std::thread(caller, true)};
    started = true;
    started.notify_all();
    for (std::thread& thread : callers) thread.join();
  }
}

}  // namespace
}  // namespace halfscalar::test
