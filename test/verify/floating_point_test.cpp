// No verdict depends on the caller's floating-point environment, and no call changes it.
#include "verify/floating_point.hpp"

#include <thread>

#include "verify/harness.hpp"

namespace halfscalar::test {
namespace {

#if HALFSCALAR_X86_64 || HALFSCALAR_AARCH64
TEST_P(Verify, TheFloatingPointEnvironmentIsNeitherHeededNorChanged) {
  if (GetParam().emulated) GTEST_SKIP() << "Emulated lanes compute with the caller's own doubles.";
  for (const Subject& subject : distinct(default_plans())) {
    const SignedMessage& whole = honest(subject.scheme, 0);
    Batch batch = with_faults(subject, 40, Rules::standard);
    std::size_t step = 0;
    for (const std::uint32_t bits : environments) {
      if (!subject.takes(step++, 16)) continue;
      const Environment callers(bits);
      const auto key = subject->prepare(whole.key, KeySize::compact, subject.target);
      batch.set(0, {{}, whole.message, whole.signature, key.get()}, Reason::valid);
      const auto agreed = agrees(subject, batch, subject.options(), every_call);
      const bool unchanged = callers.is_unchanged();
      EXPECT_TRUE(agreed) << "Environment " << std::hex << bits;
      EXPECT_TRUE(unchanged) << subject << std::hex << bits;
    }
  }
}

TEST_P(Verify, AnExecutorAndItsThreadsKeepTheirOwnEnvironments) {
  if (GetParam().emulated) GTEST_SKIP() << "Emulated lanes compute with the caller's own doubles.";
  const Subject subject = default_plans().front();
  const Batch batch = with_faults(subject, 200, Rules::standard);
  std::size_t tasks = 0;
  const auto parallel_for = [&](std::size_t count, Task task) {
    EXPECT_EQ(environment(), upward);
    for (std::size_t i = 0; i < count; ++i, ++tasks) {
      std::thread([&] {
        const Environment own(downward);
        task(i);
        EXPECT_EQ(environment(), downward);
      }).join();
    }
  };
  Options options = subject.options();
  options.executor = {parallel_for, 3};
  const Environment callers(upward);
  EXPECT_TRUE(agrees(subject, batch, options, in_bulk));
  EXPECT_GT(tasks, 0U);
}
#else
TEST(FloatingPoint, Environment) {
  GTEST_SKIP() << "Only the targets of x86-64 and AArch64 compute with doubles.";
}
#endif

}  // namespace
}  // namespace halfscalar::test
