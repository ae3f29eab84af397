// Messages that come in pieces, or as a digest.
#include <algorithm>

#include "verify/harness.hpp"

namespace halfscalar::test {
namespace {

TEST_P(Verify, AStreamMayBeCutAnywhere) {
  const Buffer message = random_bytes(1, 290);  // Over two blocks of every hash, after any prefix.
  for (const Subject& subject : default_plans()) {
    const Options options = subject.options();
    const SignedMessage whole = sign(subject.scheme, 1, message, options.context);
    const auto prepared = subject->prepare(whole.key, KeySize::fastest, subject.target);
    for (std::size_t cut = 0; cut <= message.size(); ++cut) {
      if (!subject.takes(cut, 24)) continue;
      const Input input{whole.key, message, whole.signature, cut % 8 == 0 ? nullptr : prepared.get()};
      EXPECT_EQ(stream_in_two(subject, input, cut, options).reason(), Reason::valid)
          << subject << ", " << cut;
    }
    for (const std::size_t length : {message.size(), message.size() - 1}) {
      const auto stream = subject->stream(input_of(whole), options);
      for (std::size_t i = 0; i < length; ++i) {
        stream->update({&message[i], 1});
        stream->update({nullptr, 0});
      }
      EXPECT_EQ(stream->finish().reason(), length == message.size() ? Reason::valid : Reason::mismatch)
          << subject;
    }
  }
}

TEST_P(Verify, AStreamNeedsNoBufferOfItsCallerAndEndsOnce) {
  for (const Subject& subject : default_plans()) {
    const Buffer message = random_bytes(1, 100), context(subject.takes_context() ? 200 : 0, 'c');
    auto whole = std::make_unique<SignedMessage>(sign(subject.scheme, 1, message, context));
    const auto stream =
        subject->stream(input_of(*whole), {.context = whole->context, .target = subject.target});
    for (Buffer* part : {&whole->key, &whole->signature, &whole->context}) std::ranges::fill(*part, 0xee);
    whole.reset();
    stream->update(message);
    EXPECT_EQ(stream->finish().reason(), Reason::valid) << subject;
    EXPECT_EQ(stream->finish().reason(), Reason::stream_finished) << subject;
    stream->update(message);
    EXPECT_EQ(stream->finish().reason(), Reason::stream_finished) << subject;

    const auto refused = subject->stream({}, {.target = static_cast<Target>(200)});
    EXPECT_EQ(refused->finish().reason(), Reason::unsupported_target) << subject;
    EXPECT_EQ(refused->finish().reason(), Reason::stream_finished) << subject;
  }
}

TEST_P(Verify, StreamsAndDigestsGiveTheVerdictsOfTheEdgeRows) {
  for (const Subject& subject : default_plans()) {
    std::size_t step = 0;
    for (const Rules rules : subject.rule_sets()) {
      for (const Row& row : awkward_rows(subject.scheme)) {
        if (!subject.takes(step++, 4)) continue;
        const Reason expected = expected_reason(row, rules);
        const std::size_t cut = step % (row.message.size() + 1);
        ASSERT_EQ(stream_in_two(subject, input_of(row), cut, subject.options(rules)).reason(), expected)
            << subject << ", " << row.where;
        if (!subject.is_prehashed()) continue;
        const Buffer digest = prehash(subject.scheme, row.message);
        ASSERT_EQ(subject->verify_digest({row.key, digest, row.signature}, subject.options(rules)).reason(),
                  expected)
            << subject << ", " << row.where;
      }
    }
    if (!subject.is_prehashed()) continue;

    const SignedMessage whole = sign(subject.scheme, 1, random_bytes(1, 64), std::string_view("context"));
    const Options options{.context = whole.context, .target = subject.target};
    const auto prepared = subject->prepare(whole.key, KeySize::compact, subject.target);
    const Buffer digest = prehash(subject.scheme, whole.message);
    EXPECT_TRUE(subject->verify_digest({{}, digest, whole.signature, prepared.get()}, options)) << subject;
    EXPECT_EQ(subject->verify_digest(input_of(whole), options).reason(), Reason::mismatch) << subject;
    for (const std::size_t size : {0U, 32U, 63U, 65U, 114U}) {
      const Buffer wrong(size);
      EXPECT_EQ(subject->verify_digest({whole.key, wrong, whole.signature}, options).reason(),
                Reason::digest_size);
      EXPECT_EQ(subject->verify_digest({{}, wrong, {}}, options).reason(), Reason::digest_size);
    }
  }
}

}  // namespace
}  // namespace halfscalar::test
