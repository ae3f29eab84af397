// No verdict of ECDSA, recovery or Sr25519 depends on the caller's floating-point environment, and no call
// changes it. test/verify shows the same for the other schemes.
#include "verify/floating_point.hpp"

#include <gtest/gtest.h>

#include "trust/ecdsa.hpp"
#include "trust/trial.hpp"

namespace halfscalar::trust {
namespace {

#if HALFSCALAR_X86_64 || HALFSCALAR_AARCH64
/// The first environment rounds to nearest, and it is there that a new process builds its tables.
template <class Calls>
void in_every_environment(const Calls& calls) {
  for (const std::uint32_t bits : test::environments) {
    const test::Environment callers(bits);
    calls();
    const bool unchanged = callers.is_unchanged();
    EXPECT_TRUE(unchanged) << std::hex << bits;
  }
}

/// A wrongly rounded product would make the table's first row invalid.
void check_calls(const Subject& subject, const Table& table) {
  in_every_environment([&] {
    Loaded loaded{subject.entries()};
    for (const KeyForm form : {KeyForm::raw, KeyForm::compact}) loaded.add(table.rows[0], form);
    for (const Target target : supported_targets()) {
      if (test::lanes_of(target) == 1) continue;
      const Trial trial = loaded.trial(subject, table, 0, target);
      trial.check_stream(0);
      trial.check_each(round_robin(2 * test::lanes_of(target), 2));
      trial.check_all_or_nothing(trial.padded({1}, 0));
    }
  });
}

class FloatingPoint : public testing::Test {
  void SetUp() override {
    if (!is_supported(Target::avx2) && !is_supported(Target::neon))
      GTEST_SKIP() << "Only the vector targets compute with doubles.";
  }
};

TEST_F(FloatingPoint, EcdsaNeitherHeedsNorChangesTheEnvironment) {
  for (const EcdsaSubject* subject : {&p256, &secp256k1_v}) check_calls(*subject, ecdsa_table(*subject));
}

TEST_F(FloatingPoint, Sr25519NeitherHeedsNorChangesTheEnvironment) {
  check_calls(sr25519, edge_table(sr25519));
}

TEST_F(FloatingPoint, RecoveryNeitherHeedsNorChangesTheEnvironment) {
  const Sample sample = ecdsa_table(secp256k1_v).rows[0].sample;
  const std::vector<RecoveryItem> items(8, {sample.message, sample.signature});
  in_every_environment([&] {
    for (const Target target : supported_targets()) {
      std::vector<RecoveredKey> keys(items.size());
      Verdicts out(items.size());
      EXPECT_TRUE(recover_each(items, keys, out, {.target = target}));
      EXPECT_TRUE(recover(items[0], keys.emplace_back(), {.target = target}));
      for (const RecoveredKey& key : keys) EXPECT_EQ(Buffer(key.begin(), key.end()), sample.key);
    }
  });
}
#else
TEST(FloatingPoint, Environment) {
  GTEST_SKIP() << "Only the targets of x86-64 and AArch64 compute with doubles.";
}
#endif

}  // namespace
}  // namespace halfscalar::trust
