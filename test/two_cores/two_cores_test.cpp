// TwoCoreVerifier against verify, and its helper held up at each step. ./dev soak threads runs this too.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/api/two_cores.hpp>

#include "support/targets.hpp"
#include "support/vectors.hpp"
#include "verify/floating_point.hpp"

namespace halfscalar::test {
namespace {

constexpr std::chrono::hours never{1};

template <class Condition>
void await(const Condition& condition) {
  while (!condition()) std::this_thread::yield();
}

/// The helper's job stands still in one step until it is released, and the caller's waits until it is there.
struct Stage {
  std::thread::id caller = std::this_thread::get_id();
  int held_step = 0;
  std::atomic<bool> arrived = false, released = false;
  int callers_steps = 0;
};

struct StagedJob {
  Stage* stage;
  int value;

  [[nodiscard]] int first() const { return step(1), 10 * value; }
  [[nodiscard]] int second(int middle) const { return step(2), middle + 1; }

  void step(int number) const {
    if (std::this_thread::get_id() == stage->caller) {
      ++stage->callers_steps;
      await([this] { return stage->arrived.load(); });
    } else if (number == stage->held_step) {
      stage->arrived = true;
      await([this] { return stage->released.load(); });
    }
  }
};

TEST(Helper, ACallerRedoesOnlyWhatAStalledHelperHasNotShown) {
  detail::Helper<StagedJob> helper;
  helper.start(never);
  for (const int held_step : {1, 2}) {
    Stage stage{.held_step = held_step};
    EXPECT_TRUE(helper.is_ready());
    const auto [mine, theirs] = helper.share({&stage, held_step}, {&stage, 5 + held_step});
    EXPECT_TRUE(mine == 10 * held_step + 1 && theirs == 10 * (5 + held_step) + 1);
    EXPECT_EQ(stage.callers_steps, held_step == 1 ? 4 : 3);
    EXPECT_FALSE(helper.is_ready());
    stage.released = true;
    await([&] { return helper.is_ready(); });
  }
}

/// The caller's second step lasts until the helper has done the other job and gone to sleep.
struct PatientJob {
  const detail::Helper<PatientJob>* watched;

  static int first() { return 0; }
  [[nodiscard]] std::thread::id second(int /*middle*/) const;
};

std::thread::id PatientJob::second(int /*middle*/) const {
  if (watched != nullptr) await([this] { return watched->is_asleep(); });
  return std::this_thread::get_id();
}

TEST(Helper, WorksSleepsWakesAndStops) {
  detail::Helper<PatientJob> helper;
  EXPECT_FALSE(helper.is_ready());
  helper.start(std::chrono::milliseconds(2));
  for (int helped = 0; helped < 2;) {  // It may fall asleep before it is offered the job.
    await([&] { return helper.is_asleep(); });
    EXPECT_FALSE(helper.is_ready());
    if (!helper.is_ready()) continue;
    const auto [mine, theirs] = helper.share({&helper}, {nullptr});
    helped += mine != theirs ? 1 : 0;
  }
  helper.stop();
  EXPECT_FALSE(helper.is_ready());
}

/// The rows take the rule sets and the targets in turn, starting from `turn`.
template <class V>
void expect_same_verdicts(TwoCoreVerifier<V>& two, const std::vector<Row>& rows, std::size_t stride,
                          std::size_t turn = 0) {
  const std::vector<Target> targets = supported_targets();
  for (std::size_t i = 0; i < rows.size(); i += stride, ++turn) {
    const Row& row = rows[i];
    const Options options{.rules = all_rules[turn % 6], .target = targets[turn / 6 % targets.size()]};
    ASSERT_EQ(two.verify(row.key, row.message, row.signature, options).reason(),
              V::verify(row.key, row.message, row.signature, options).reason())
        << row.where;
  }
}

template <class V>
void check_scheme(const char* name, std::size_t stride) {
  const std::vector<Row> rows = edge_rows(name);
  TwoCoreVerifier<V> two;
  expect_same_verdicts(two, rows, 100);
  ASSERT_TRUE(two.start(std::chrono::microseconds::min()));  // The sanitizers would see an overflow.
  ASSERT_TRUE(two.start(never));
  const bool full = std::getenv("HALFSCALAR_FULL_SWEEPS") != nullptr;
  for (std::size_t turn = 0; turn < 6; turn += full ? 1 : 3)
    expect_same_verdicts(two, rows, full ? 1 : stride, turn);

  ASSERT_TRUE(two.start(std::chrono::microseconds(50)));
  std::thread other([&] { expect_same_verdicts(two, rows, 19); });
  expect_same_verdicts(two, rows, 23);
  other.join();
  two.stop();
  expect_same_verdicts(two, rows, 100);
}

TEST(TwoCores, Ed25519) { check_scheme<Ed25519>("ed25519", 1); }
TEST(TwoCores, Ed448) { check_scheme<Ed448>("ed448", 3); }

TEST(TwoCores, TakesPreparedKeysAndParts) {
  const Row honest = edge_rows("ed25519").front();
  const auto key = Ed25519::prepare(honest.key, KeySize::compact);
  const Bytes parts[] = {{}, honest.message};
  TwoCoreVerifier<Ed25519> two;
  ASSERT_TRUE(two.start(never));
  EXPECT_TRUE(two.verify(key, honest.message, honest.signature));
  EXPECT_TRUE(two.verify(honest.key, parts, honest.signature));
  EXPECT_EQ(two.verify(key, honest.key, honest.signature).reason(), Reason::mismatch);
}

/// A hang ends in SIGALRM.
TEST(TwoCores, AChildOfForkMayVerifyStopAndStart) {
  const Row honest = edge_rows("ed25519").front();
  for (const auto spin : {std::chrono::microseconds(0), std::chrono::microseconds(never)}) {
    TwoCoreVerifier<Ed25519> two;
    const auto verifies = [&] {
      return two.verify(honest.key, honest.message, honest.signature) &&
             !two.verify(honest.key, honest.key, honest.signature);
    };
    ASSERT_TRUE(two.start(spin) && verifies());
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      bool works = verifies();
      two.stop();
#ifndef UNDER_THREAD_SANITIZER  // It lets no such child start a thread.
      works = works && two.start(spin) && verifies();
      two.stop();
#endif
      _exit(works ? 0 : 1);
    }
    int status = -1;
    ASSERT_EQ(waitpid(child, &status, 0), child);
    EXPECT_EQ(status, 0);
    EXPECT_TRUE(verifies());
  }
}

#if HALFSCALAR_X86_64 || HALFSCALAR_AARCH64
/// The helper inherits the environment in which it is started.
TEST(TwoCores, TheFloatingPointEnvironmentIsNeitherHeededNorChanged) {
  const Row honest = edge_rows("ed25519").front();
  for (const std::uint32_t bits : environments) {
    const Environment callers(bits);
    TwoCoreVerifier<Ed25519> two;
    ASSERT_TRUE(two.start(never));
    for (const Target target : supported_targets()) {
      for (int i = 0; i < 8; ++i)
        EXPECT_TRUE(two.verify(honest.key, honest.message, honest.signature, {.target = target}));
    }
    const bool unchanged = callers.is_unchanged();
    EXPECT_TRUE(unchanged) << std::hex << bits;
  }
}
#endif

}  // namespace
}  // namespace halfscalar::test
