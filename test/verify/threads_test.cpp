// The bulk calls under executors, and what threads share.
#include <atomic>
#include <thread>

#include <halfscalar/api/thread_pool.hpp>

#include "verify/harness.hpp"

namespace halfscalar::test {
namespace {

TEST_P(Verify, NoExecutorChangesAVerdict) {
  std::vector<std::size_t> counts;
  auto backwards = [&](std::size_t count, Task task) {
    const OwnAllocations own;
    counts.push_back(count);
    while (count-- > 0) task(count);
  };
  for (const Subject& subject : distinct(subjects())) {
    if (!subject.affords(200) && (subject.scheme != "ed25519" || subject.plan.starts_with("mixed"))) continue;
    const std::size_t size = subject.affords(8000) ? 333 : 65;
    const Batch good = honest_batch(subject, size), bad = with_faults(subject, size, Rules::standard);
    std::size_t step = 0;
    for (const std::size_t threads : {2U, 0U, 1U, 3U, 7U, 100'000U}) {
      if (!subject.takes(step++)) continue;
      counts.clear();
      Options options = subject.options();
      options.executor = Executor(backwards, threads);
      EXPECT_TRUE(agrees(subject, good, options, all_or_nothing)) << threads;
      EXPECT_TRUE(agrees(subject, bad, options, in_bulk)) << threads;
      EXPECT_EQ(counts.empty(), threads <= 1) << subject;
      for (const std::size_t count : counts) EXPECT_LE(count, threads) << subject;
    }
  }
}

TEST_P(Verify, AnExecutorThatSkipsATaskFailsTheCall) {
  for (const Subject& subject : distinct(default_plans())) {
    auto idle = [](std::size_t /*count*/, Task /*task*/) {};
    auto all_but_first = [](std::size_t count, Task task) {
      while (--count > 0) task(count);
    };
    const Batch batch = honest_batch(subject, 64);
    Options options = subject.options();
    options.executor = Executor(all_but_first, 2);
    EXPECT_EQ(subject->verify_batch(batch.inputs, options).reason(), Reason::unchecked) << subject;

    // Nor may the output keep the verdicts of an earlier call.
    options.executor = Executor(idle, 2);
    std::vector out(batch.size(), Verdict{Reason::valid});
    EXPECT_EQ(subject->verify_each(batch.inputs, out, options).reason(), Reason::unchecked) << subject;
    EXPECT_TRUE(out == std::vector<Verdict>(batch.size())) << subject;
  }
}

/// Run alone, as under ctest, these are the first calls of the process, which build the base tables.
TEST_P(Verify, ThreadsShareTablesKeysAndAPool) {
  ThreadPool pool(3);
  for (const Subject& subject : distinct(default_plans())) {
    const std::size_t size = subject.affords(2000) ? 200 : 8;
    const auto key = subject->prepare(honest(subject.scheme, 0).key, KeySize::compact, subject.target);
    Batch few = with_faults(subject, 4, Rules::standard);
    few.inputs[0].prepared = key.get();
    const Batch good = honest_batch(subject, size), bad = with_faults(subject, size, Rules::standard);

    std::atomic<bool> started = false;
    const auto caller = [&](bool own_workspace) {
      std::vector<std::byte> workspace(own_workspace ? subject->workspace_size(size, 3) : 0);
      Options options = subject.options();
      options.executor = pool.executor();
      options.workspace = workspace;
      started.wait(false);
      EXPECT_TRUE(agrees(subject, few, options, singly | each));
      EXPECT_TRUE(agrees(subject, good, options, all_or_nothing));
      EXPECT_TRUE(agrees(subject, bad, options, batch_with_verdicts));
    };
    std::thread callers[] = {std::thread(caller, false), std::thread(caller, true)};
    started = true;
    started.notify_all();
    for (std::thread& thread : callers) thread.join();
  }
}

}  // namespace
}  // namespace halfscalar::test
