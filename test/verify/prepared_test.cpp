// Prepared keys: their verdicts, their memory, and moving them.
#include <map>

#include "verify/harness.hpp"
#include "verify/reasons.hpp"

namespace halfscalar::test {
namespace {

constexpr KeySize key_sizes[] = {KeySize::fastest, KeySize::compact};

TEST_P(Verify, PreparedKeysGiveTheVerdictsOfTheEdgeRows) {
  for (const Subject& subject : default_plans()) {
    for (const KeySize size : key_sizes) {
      std::map<Buffer, std::unique_ptr<AnyKey>> keys;
      std::map<Rules, Batch> batches;
      std::size_t step = 0;
      for (const Row& row : awkward_rows(subject.scheme)) {
        if (!subject.takes(step++, 4)) continue;
        auto& key = keys[row.key];
        if (key == nullptr) key = subject->prepare(row.key, size, subject.target);
        for (const Rules rules : all_rules) {
          ASSERT_EQ(key->status(rules).reason(), model_key_reason(subject.scheme, row.key, rules))
              << subject << ", " << row.where;
          if (row.valid.contains(rules))
            batches[rules].add({row.key, row.message, row.signature, key.get()}, expected_reason(row, rules));
        }
      }
      for (const auto& [rules, batch] : batches)
        EXPECT_TRUE(agrees(subject, batch, subject.options(rules), singly | each | all_or_nothing));
    }
  }
}

TEST_P(Verify, AKeyPreparedOnOneTargetServesAnother) {
  for (const Subject& subject : default_plans()) {
    const SignedMessage& whole = honest(subject.scheme, 0);
    for (const Target builder : all_targets()) {
      if (!subject.supports(builder)) continue;
      for (const KeySize size : key_sizes) {
        const auto key = subject->prepare(whole.key, size, builder);
        Batch batch;
        // The honest signatures past the first half whose index is a multiple of 3 are by signer 0.
        for (std::size_t i = 129; batch.size() < (subject.affords(1000) ? 40U : 4U); i += 3) {
          const SignedMessage& other = honest(subject.scheme, i);
          batch.add({{}, other.message, other.signature, key.get()}, Reason::valid);
        }
        batch.spoil(1);
        Options options = subject.options();
        EXPECT_TRUE(agrees(subject, batch, options, singly | each)) << static_cast<int>(builder);
        options.target = Target::portable;
        if (subject.emulated) {
          EXPECT_TRUE(agrees(subject, batch, options, singly)) << static_cast<int>(builder);
        }
      }
    }
  }
}

TEST_P(Verify, APreparedKeyIsOneSmallAllocationAndWorksWithoutIt) {
  for (const Subject& subject : default_plans()) {
    const SignedMessage& whole = honest(subject.scheme, 0);
    Buffer off_curve = whole.key;
    while (model_key_reason(subject.scheme, off_curve, Rules::standard) == Reason::valid) ++off_curve[1];
    for (const KeySize size : key_sizes) {
      for (const auto mode : {HeapWatch::Mode::granting, HeapWatch::Mode::refusing}) {
        std::unique_ptr<AnyKey> key, bad_key;
        {
          const HeapWatch watch(mode);
          key = subject->prepare(whole.key, size, subject.target);
          EXPECT_EQ(HeapWatch::requests(), 1U) << subject;
          EXPECT_LE(HeapWatch::bytes(), (size == KeySize::compact ? 4U : 72U) << 10) << subject;
          bad_key = subject->prepare(off_curve, size, subject.target);
        }
        EXPECT_EQ(key->status(Rules::standard).reason(), Reason::valid) << subject;
        EXPECT_EQ(bad_key->status(Rules::standard).reason(), Reason::key_encoding) << subject;
        Batch batch;
        batch.add({{}, whole.message, whole.signature, key.get()}, Reason::valid);
        batch.add({{}, {}, whole.signature, key.get()}, Reason::mismatch);
        batch.add({{}, whole.message, {}, bad_key.get()}, Reason::key_encoding);
        EXPECT_TRUE(agrees(subject, batch, subject.options(), singly | each));
      }
    }
  }
}

TEST_P(Verify, AMovedKeyWorksAndTheOneLeftBehindRefuses) {
  for (const Subject& subject : default_plans()) {
    const SignedMessage& whole = honest(subject.scheme, 0);
    const Options options = subject.options();
    const auto under = [&](const std::unique_ptr<AnyKey>& key) {
      return Input{{}, whole.message, whole.signature, key.get()};
    };
    const auto first = subject->prepare(whole.key, KeySize::compact, subject.target);
    const auto begun = subject->stream(under(first), options);
    begun->update(whole.message);

    const auto second = first->move_out();
    EXPECT_EQ(first->status(Rules::standard).reason(), Reason::key_moved) << subject;
    EXPECT_EQ(begun->finish().reason(), Reason::key_moved) << subject;
    EXPECT_TRUE(gets_everywhere(subject, under(first), options, Reason::key_moved));
    EXPECT_TRUE(gets_everywhere(subject, {{}, {}, {}, first.get()}, options, Reason::key_moved));
    EXPECT_TRUE(gets_everywhere(subject, under(second), options, Reason::valid));

    first->move_from(*second);
    first->move_from(*first);
    EXPECT_EQ(subject->verify(under(first), options).reason(), Reason::valid) << subject;
    EXPECT_EQ(subject->verify(under(second), options).reason(), Reason::key_moved) << subject;

    // A stream keeps to the key that it began with.
    const auto overtaken = subject->stream(under(first), options);
    overtaken->update(whole.message);
    first->move_from(*subject->prepare(honest(subject.scheme, 1).key, KeySize::fastest, subject.target));
    EXPECT_EQ(overtaken->finish().reason(), Reason::valid) << subject;
    EXPECT_EQ(subject->verify(under(first), options).reason(), Reason::mismatch) << subject;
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

}  // namespace
}  // namespace halfscalar::test
