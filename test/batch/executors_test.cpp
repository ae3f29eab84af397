// Executors that run a task more than once, as pools that retry do. No verdict may change.
#include <atomic>
#include <functional>
#include <latch>
#include <thread>
#include <vector>

#include <gtest/gtest.h>

#include <ecdsa/p256.hpp>
#include <ed25519/ed25519.hpp>

#include "ecdsa/oracle.hpp"
#include "support/signers.hpp"

namespace halfscalar::test {
namespace {

using std::size_t;
using Verdicts = std::vector<Verdict>;

/// 200 entries of a few signers, of which every 13th is a forgery.
template <class V, class Signed>
void expect_repeats_to_change_nothing(const std::vector<Signed>& signers, Rules rules) {
  std::vector<typename V::Item> items;
  Verdicts expected;
  for (size_t i = 0; i < 200; ++i) {
    const Signed& signer = signers[i % signers.size()];
    items.push_back({signer.key, i % 13 == 5 ? signer.signature : signer.message, signer.signature});
    expected.emplace_back(i % 13 == 5 ? Reason::mismatch : Reason::valid);
  }

  const auto all = [](size_t count, Task task) {
    for (size_t i = 0; i < count; ++i) task(i);
  };
  std::vector<Task> earlier;
  const std::function<void(size_t, Task)> executors[] = {
      [&](size_t count, Task task) { all(count, task), all(count, task); },
      [&](size_t count, Task task) {
        std::thread twin(all, count, task);
        all(count, task);
        twin.join();
      },
      // These runs come after their step, or their whole call, has ended.
      [&](size_t count, Task task) {
        for (const Task& late : earlier) all(count, late);
        all(count, task);
        earlier.push_back(task);
      }};
  for (const auto& executor : executors) {
    const Options options{.rules = rules, .executor = Executor(executor, 3)};
    Verdicts of_batch(items.size()), of_each(items.size());
    EXPECT_EQ(V::verify_batch(items, of_batch, options).reason(), Reason::mismatch);
    EXPECT_EQ(V::verify_batch(items, options).reason(), Reason::mismatch);
    EXPECT_EQ(V::verify_each(items, of_each, options).reason(), Reason::mismatch);
    EXPECT_TRUE(of_batch == expected && of_each == expected) << "executor " << &executor - executors;
  }
}

TEST(Executors, RepeatedTasksHideNoForgeryOfEcdsa) {
  const trust::OpenSslCurve curve("prime256v1");
  std::vector<trust::Sample> signers(3);
  for (unsigned i = 0; i < 3; ++i) signers[i] = curve.sign(i, random_bytes(i, 32));
  expect_repeats_to_change_nothing<Verifier<Ecdsa<NistP256, Prehashed, EcdsaForm::der>>>(signers,
                                                                                         Rules::standard);
}

TEST(Executors, RepeatedTasksHideNoForgeryOfEdDsa) {
  expect_repeats_to_change_nothing<Ed25519>(sign_many("ed25519", 7, 7), Rules::standard);
}

TEST(Executors, AStepOutlastsARunWhoseRetryHasReturned) {
  std::latch begun(1), retried(1);
  std::thread first;
  const auto retrying = [&](size_t /*count*/, Task task) {
    first = std::thread(task, 0);
    begun.wait();
    task(0), task(1);
    retried.count_down();
  };
  std::atomic<int> ended[2] = {};
  detail::Team team(Executor(retrying, 2), 1000);
  EXPECT_TRUE(team.run(2, [&](size_t task) {
    if (task == 0) {
      begun.count_down(), retried.wait();
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    ++ended[task];
  }));
  EXPECT_TRUE(ended[0] == 1 && ended[1] == 1);
  first.join();
}

TEST(Executors, ATaskThatBeginsAfterItsStepDoesNothing) {
  std::vector<Task> queued;
  const auto queueing = [&](size_t /*count*/, Task task) { task(0), queued.push_back(task); };
  int runs[2] = {};
  detail::Team team(Executor(queueing, 2), 1000);
  EXPECT_FALSE(team.run(2, [&](size_t task) { ++runs[task]; }));
  queued.at(0)(1);
  EXPECT_TRUE(runs[0] == 1 && runs[1] == 0);
}

TEST(Executors, WithEveryGateInUseTheCallerRunsTheTasks) {
  std::vector<detail::Gate> gates;
  for (auto gate = detail::Gate::open(); gate.word != nullptr; gate = detail::Gate::open())
    gates.push_back(gate);
  const auto idle = [](size_t /*count*/, Task /*task*/) {};
  int runs = 0;
  EXPECT_TRUE(detail::Team(Executor(idle, 2), 1000).run(2, [&](size_t /*task*/) { ++runs; }));
  EXPECT_EQ(runs, 2);
  EXPECT_EQ(gates.size(), std::size(detail::Gate::words)) << "an earlier step has kept its gate";
  for (const detail::Gate& gate : gates) gate.close();
}

}  // namespace
}  // namespace halfscalar::test
