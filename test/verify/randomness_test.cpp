// A batch's coefficients and U depend on every byte of its input.
#include <set>

#include "verify/harness.hpp"

namespace halfscalar::test {
namespace {

/// Words of 64 random bits do not meet by chance, so every word drawn should be new. U is the seed reduced,
/// which may leave some words as they were, so only its lowest counts.
bool all_new(std::set<std::uint64_t>& seen, const Randomness& drawn) {
  const std::size_t before = seen.size();
  seen.insert(drawn.seed.begin(), drawn.seed.end());
  seen.insert(drawn.coefficients.begin(), drawn.coefficients.end());
  seen.insert(drawn.common_factor.front());
  return seen.size() - before == drawn.seed.size() + drawn.coefficients.size() + 1;
}

TEST_P(Verify, EveryByteOfABatchChangesItsRandomness) {
  for (const Subject& subject : subjects()) {
    if (subject.plan != (subject.emulated ? "fastest" : "paper")) continue;
    // One more than a vector, so that a lane holds two entries.
    std::vector<SignedMessage> entries = sign_many(subject.scheme, 9, 9);
    Buffer context(subject.takes_context() ? 3 : 0, 'c'), entropy(3, 'e');
    const auto draw = [&] {
      std::vector<Input> inputs;
      inputs.reserve(entries.size());
      for (const SignedMessage& entry : entries) inputs.push_back(input_of(entry));
      return subject->randomness(inputs, {.context = context, .target = subject.target, .entropy = entropy});
    };

    std::set<std::uint64_t> seen;
    ASSERT_TRUE(all_new(seen, draw())) << subject;
    ASSERT_EQ(draw().coefficients, draw().coefficients) << subject;

    std::vector<Buffer*> parts = {&context, &entropy};
    for (SignedMessage& entry : entries)
      parts.insert(parts.end(), {&entry.key, &entry.message, &entry.signature});
    std::size_t step = 0;
    for (Buffer* part : parts) {
      for (std::uint8_t& byte : *part) {
        if (!subject.takes(step++, 12)) continue;
        byte ^= 1;
        // A malformed entry takes no part, so two ways to be malformed may draw alike. Each is compared with
        // the first draw alone.
        std::set<std::uint64_t> first = seen;
        ASSERT_TRUE(all_new(first, draw())) << subject << ", byte " << step;
        byte ^= 1;
      }
    }

    std::swap(entries[0], entries[8]);
    EXPECT_TRUE(all_new(seen, draw())) << subject << ", in another order";
    entries.push_back(entries.back());
    EXPECT_TRUE(all_new(seen, draw())) << subject << ", with the last entry twice";
    entropy.push_back(0);
    EXPECT_TRUE(all_new(seen, draw())) << subject << ", with more entropy";
  }
}

}  // namespace
}  // namespace halfscalar::test
