// The bulk calls: sizes, lane positions, culprits, and errors made to cancel.
//
// Only the all-or-nothing form shows that a combination accepts what it should, since the other form falls
// back on a verdict each. The sizes at which methods change are found by asking, or are swept.
#include <map>

#include "verify/harness.hpp"

namespace halfscalar::test {
namespace {

/// From here on, the culprits of a failed batch are sought by testing parts of it.
constexpr std::size_t searched_size = 1100;

/// However slow the build, one verifier gets the large batches that reach the search and the torsion test.
bool is_flagship(const Subject& subject) { return subject.scheme == "ed25519" && subject.plan == "fastest"; }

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
    const std::size_t lanes = lanes_of(subject.target);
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

}  // namespace
}  // namespace halfscalar::test
