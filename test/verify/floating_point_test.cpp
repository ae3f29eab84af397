// No verdict depends on the caller's floating-point environment, and no call changes it.
#include "verify/floating_point.hpp"

#include <thread>

#include "verify/harness.hpp"

namespace halfscalar::test {
namespace {

#if HALFSCALAR_X86_64
TEST_P(Verify, TheFloatingPointEnvironmentIsNeitherHeededNorChanged) {
  if (GetParam().emulated) GTEST_SKIP() << "Emulated lanes compute with the caller's own doubles.";
  for (const Subject& subject : distinct(default_plans())) {
    const SignedMessage& whole = honest(subject.scheme, 0);
    Batch batch = with_faults(subject, 40, Rules::standard);
    std::size_t step = 0;
    for (const std::uint32_t mxcsr : environments) {
      if (!subject.takes(step++, 16)) continue;
      const Environment callers(mxcsr);
      const auto key = subject->prepare(whole.key, KeySize::compact, subject.target);
      batch.set(0, {{}, whole.message, whole.signature, key.get()}, Reason::valid);
      const auto agreed = agrees(subject, batch, subject.options(), every_call);
      const std::uint32_t after = environment();
      EXPECT_TRUE(agreed) << "MXCSR " << std::hex << mxcsr;
      EXPECT_EQ(after, mxcsr) << subject;
    }
  }
}

TEST_P(Verify, AnExecutorAndItsThreadsKeepTheirOwnEnvironments) {
  if (GetParam().emulated) GTEST_SKIP() << "Emulated lanes compute with the caller's own doubles.";
  constexpr std::uint32_t upward = 0x5f80, downward = 0x3f80;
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
TEST(FloatingPoint, Environment) { GTEST_SKIP() << "Only the x86-64 targets compute with doubles."; }
#endif

}  // namespace
}  // namespace halfscalar::test
