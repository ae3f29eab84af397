// The verdict on one signature, by every route: the tables, other libraries, reasons and variants.
#include <algorithm>
#include <map>

#include "verify/harness.hpp"

namespace halfscalar::test {
namespace {

/// A call takes one context, so rows are grouped by theirs. Valid rows also go through the all-or-nothing
/// form by themselves, where no fallback can hide a fault in the combination.
void check_table(const Subject& subject, const std::vector<Row>& rows) {
  std::size_t step = 0;
  for (const Rules rules : subject.rule_sets()) {
    std::map<Buffer, Batch> all, valid;
    for (const Row& row : rows) {
      if (row.scheme != subject.scheme || !row.valid.contains(rules)) continue;
      // Each target starts from another row, so that together they leave out fewer.
      if (step++ % subject.table_stride != static_cast<std::size_t>(subject.target) % subject.table_stride)
        continue;
      all[row.context].add(input_of(row), expected_reason(row, rules));
      if (row.valid.at(rules)) valid[row.context].add(input_of(row), Reason::valid);
    }
    for (const auto& [context, batch] : all) {
      const Options options{.rules = rules, .context = context, .target = subject.target};
      EXPECT_TRUE(agrees(subject, batch, options, singly | each | batch_with_verdicts));
      if (valid.contains(context)) {
        EXPECT_TRUE(agrees(subject, valid[context], options, all_or_nothing));
      }
    }
  }
  EXPECT_TRUE(step > 0 || subject.scheme == "ed25519blake2b") << "no rows for " << subject;
}

TEST_P(Verify, EdgeRows) {
  for (const Subject& subject : subjects()) check_table(subject, awkward_rows(subject.scheme));
}

TEST_P(Verify, PublishedRows) {
  static const auto rows = published_rows();
  if (!rows) GTEST_SKIP() << "There are no published vectors in " HALFSCALAR_PUBLISHED_VECTORS;
  for (const Subject& subject : subjects()) check_table(subject, *rows);
}

/// An honest signature with one bit flipped, counting through key, signature and message; past their end,
/// with none.
SignedMessage flipped(const std::string& scheme, std::size_t bit) {
  SignedMessage whole = honest(scheme, bit % 32);
  for (Buffer* part : {&whole.key, &whole.signature, &whole.message}) {
    if (bit < 8 * part->size()) {
      (*part)[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
      break;
    }
    bit -= 8 * part->size();
  }
  return whole;
}

void check_against(const Subject& subject, Rules rules,
                   bool (*accepts)(std::string_view, const SignedMessage&)) {
  const std::size_t bits = 8 * (3 * honest(subject.scheme, 0).key.size() + 8);
  std::vector<SignedMessage> samples;
  for (std::size_t i = 0; i < 32; ++i) {
    if (subject.takes(i, 4)) samples.push_back(honest(subject.scheme, i));
  }
  for (std::size_t bit = 0; bit < bits; ++bit) {
    if (subject.takes(bit)) samples.push_back(flipped(subject.scheme, bit));
  }
  Batch batch;
  for (const SignedMessage& sample : samples)
    batch.add(input_of(sample),
              expected_reason(subject.scheme, sample, rules, accepts(subject.scheme, sample)));
  EXPECT_EQ(batch.reasons.front(), Reason::valid);
  EXPECT_NE(batch.reasons.back(), Reason::valid);
  EXPECT_TRUE(agrees(subject, batch, subject.options(rules), singly | batch_with_verdicts));
}

TEST_P(Verify, FreshSignaturesGetTheVerdictsOfOtherLibraries) {
  for (const Subject& subject : subjects()) {
    if (subject.scheme == "ed25519" || subject.scheme == "ed25519ph")
      check_against(subject, Rules::libsodium, libsodium_accepts);
    if (subject.scheme == "ed25519" || subject.scheme == "ed448")
      check_against(subject, Rules::openssl, openssl_accepts);
    if (subject.scheme == "bip340") {
      check_against(subject, Rules::standard,
                    [](std::string_view, const SignedMessage& whole) { return libsecp256k1_accepts(whole); });
    }
  }
}

TEST_P(Verify, WrongSizesNameTheUsualMistakes) {
  for (const Subject& subject : default_plans()) {
    const Input good = input_of(honest(subject.scheme, 0));
    const Options options = subject.options();
    const auto expect_refusal = [&](const Input& input, Reason reason, std::string_view words) {
      const Verdict verdict = subject->verify(input, options);
      EXPECT_EQ(verdict.reason(), reason) << subject;
      EXPECT_NE(std::string_view(verdict.message()).find(words), std::string_view::npos) << verdict.message();
      Verdict out[2];
      const Input pair[2] = {input, input};
      EXPECT_TRUE(subject->verify_each(pair, out, options) == verdict &&
                  out[1].message() == std::string{verdict.message()})
          << subject;
      EXPECT_TRUE(subject->verify_batch(pair, options) == verdict) << subject;
      EXPECT_TRUE(stream_in_two(subject, input, 0, options) == verdict) << subject;
    };

    for (std::size_t size = 0; size <= 2 * good.signature.size(); ++size) {
      const Buffer bytes(size, 1);
      const bool eddsa = subject.is_eddsa();
      if (size != good.key.size()) {
        const char* const words = size != 2 * good.key.size() ? "wrong size"
                                  : eddsa                     ? "secret key"
                                                              : "x and y";
        const auto prepared = subject->prepare(bytes, KeySize::compact, subject.target);
        expect_refusal({bytes, good.message, good.signature}, Reason::key_size, words);
        expect_refusal({{}, good.message, good.signature, prepared.get()}, Reason::key_size, words);
      }
      if (size != good.signature.size() && subject.takes(size)) {
        const char* const too_long =
            size == good.signature.size() + 1 ? "one byte too long" : "it is too long";
        expect_refusal({good.key, good.message, bytes}, Reason::signature_size,
                       size > good.signature.size() ? too_long : "too short");
      }
    }
  }
}

TEST_P(Verify, FaultsOfTheCallGoFirstAndInOrder) {
  const Buffer longest(255, 'c'), too_long(256, 'c');
  const auto no_target = static_cast<Target>(200);
  const auto no_rules = static_cast<Rules>(200);
  for (const Subject& subject : default_plans()) {
    const Target target = subject.target;
    const auto expect_refusal = [&](const Options& options, Reason reason) {
      for (const Input& input : {input_of(honest(subject.scheme, 0)), Input{}}) {
        EXPECT_TRUE(gets_everywhere(subject, input, options, reason));
        EXPECT_EQ(subject->verify_each({&input, 1}, {}, options).reason(), reason) << subject;
        if (!subject.is_prehashed()) continue;
        EXPECT_EQ(subject->verify_digest(input, options).reason(), reason) << subject;
      }
      EXPECT_EQ(subject->verify_batch({}, options).reason(), reason) << subject;
    };

    expect_refusal({.rules = no_rules, .context = too_long, .target = no_target}, Reason::unsupported_target);
    for (const Target other : all_targets()) {
      if (!subject.emulated && !is_supported(other))
        expect_refusal({.target = other}, Reason::unsupported_target);
    }
    expect_refusal({.rules = no_rules, .context = too_long, .target = target}, Reason::unsupported_rules);
    for (const Rules rules : all_rules) {
      if (!scheme_has_rules(subject.scheme, rules))
        expect_refusal({.rules = rules, .target = target}, Reason::unsupported_rules);
    }
    expect_refusal({.context = too_long, .target = target}, Reason::context_too_long);
    if (!subject.takes_context())
      expect_refusal({.context = longest, .target = target}, Reason::context_not_allowed);
    if (subject.scheme == "ed25519ctx") expect_refusal({.target = target}, Reason::context_required);
  }
}

TEST_P(Verify, InputsMayHaveAnyAlignmentAndAnEmptyMessageNoAddress) {
  for (const Subject& subject : default_plans()) {
    const Options options = subject.options();
    const SignedMessage empty = sign(subject.scheme, 1, {}, options.context);
    EXPECT_TRUE(gets_everywhere(subject, {empty.key, {nullptr, 0}, empty.signature}, options, Reason::valid));

    std::vector<Buffer> buffers;
    Batch batch;
    for (std::size_t offset = 1; offset <= 8; ++offset) {
      const auto shifted = [&](const Buffer& bytes) {
        Buffer& buffer = buffers.emplace_back(offset + bytes.size());
        std::ranges::copy(bytes, buffer.data() + offset);
        return Bytes{buffer.data() + offset, bytes.size()};
      };
      const SignedMessage& whole = honest(subject.scheme, offset);
      batch.add({shifted(whole.key), shifted(whole.message), shifted(whole.signature)}, Reason::valid);
    }
    EXPECT_TRUE(agrees(subject, batch, options, singly | each));
  }
}

TEST_P(Verify, ASignatureHoldsUnderItsOwnContextAlone) {
  const Buffer message = random_bytes(1, 20);
  for (const Subject& subject : subjects()) {
    if (!subject.takes_context()) continue;
    for (std::size_t size = 255; size > 0; --size) {
      if (!subject.takes(255 - size)) continue;
      Buffer context = random_bytes(size, size);
      const SignedMessage whole = sign(subject.scheme, size, message, context);
      const Options options{.context = context, .target = subject.target};
      EXPECT_TRUE(gets_everywhere(subject, input_of(whole), options, Reason::valid)) << size;
      context.back() ^= 1;
      EXPECT_TRUE(agrees(subject, {{input_of(whole)}, {Reason::mismatch}}, options, singly | each)) << size;
    }
  }
}

TEST_P(Verify, NoVariantTakesTheSignaturesOfAnother) {
  for (const Subject& subject : default_plans()) {
    for (const std::string other :
         {"ed25519", "ed25519ctx", "ed25519ph", "ed25519blake2b", "ed448", "ed448ph"}) {
      if (other == subject.scheme || other.substr(0, 5) != subject.scheme.substr(0, 5)) continue;
      const Options options = subject.options();
      const SignedMessage whole = sign(other, 1, random_bytes(1, 64), options.context);
      EXPECT_TRUE(gets_everywhere(subject, input_of(whole), options, Reason::mismatch)) << other;
    }
  }
}

TEST_P(Verify, MessagesOfAnyLengthsShareACall) {
  for (const Subject& subject : default_plans()) {
    const Options options = subject.options();
    std::vector<SignedMessage> all;
    for (std::size_t i = 0; i < 300; ++i) {
      // Every length below 300, in an order that gives neighbours different numbers of blocks.
      if (subject.takes(i, 8))
        all.push_back(sign(subject.scheme, 1, random_bytes(i, i * 127 % 300), options.context));
      if (i % 128 == 0) all.push_back(sign(subject.scheme, 2, random_bytes(i, 20'000 + i), options.context));
    }
    Batch batch;
    for (const SignedMessage& whole : all) batch.add(input_of(whole), Reason::valid);
    EXPECT_TRUE(agrees(subject, batch, options, singly | each | all_or_nothing));

    for (std::size_t i = 1; i < all.size(); i += 3) {
      all[i].message.back() ^= 0x80;
      batch.reasons[i] = Reason::mismatch;
    }
    EXPECT_TRUE(agrees(subject, batch, options, each));
  }
}

}  // namespace
}  // namespace halfscalar::test
