// ThreadPool as a parallel-for: alone, shared, nested, and after fork(). A hang ends in SIGALRM.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <latch>
#include <optional>

#include <gtest/gtest.h>

#include <halfscalar/api/thread_pool.hpp>

namespace halfscalar::test {
namespace {

using std::size_t;

constexpr unsigned patience = 120;

class Pool : public testing::Test {
 protected:
  void SetUp() override { alarm(patience); }
  void TearDown() override { alarm(0); }
};

template <class Function>
void for_each(const Executor& executor, size_t count, const Function& function) {
  executor(count, Task(function));
}

bool runs_each_once(ThreadPool& pool, size_t count) {
  std::vector<int> runs(count);
  const auto run = [&](size_t i) { ++runs[i]; };
  pool(count, Task(run));
  return std::ranges::all_of(runs, [](int times) { return times == 1; });
}

bool runs_all_on_this_thread(const Executor& executor) {
  std::vector<std::thread::id> ids(16);
  for_each(executor, ids.size(), [&](size_t i) {
    ids[i] = std::this_thread::get_id();
    std::this_thread::yield();
  });
  return ids == std::vector(ids.size(), std::this_thread::get_id());
}

/// The tasks wait for each other, so this returns only if each has a thread.
void meet(ThreadPool& pool, int threads) {
  std::latch all_here(threads);
  for_each(pool.executor(), static_cast<size_t>(threads), [&](size_t) { all_here.arrive_and_wait(); });
}

/// Holds every thread of a pool in a task, with more tasks waiting, for as long as it lives.
class Occupation {
 public:
  Occupation(ThreadPool& pool, int threads)
      : caller_([this, &pool] {
          for_each(pool.executor(), 100, [this](size_t) {
            ++started_;
            released_.wait();
          });
        }) {
    while (started_ < threads) std::this_thread::yield();
  }
  ~Occupation() {
    released_.count_down();
    caller_.join();
  }

 private:
  std::atomic<int> started_ = 0;
  std::latch released_{1};
  std::thread caller_;
};

/// The child's exit status, or -1 if a signal ended it.
template <class Function>
int in_child(const Function& function) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(patience);
    _exit(function() ? 0 : 1);
  }
  int status = 0;
  return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

TEST_F(Pool, EveryTaskRunsOnce) {
  for (const size_t threads : {0U, 1U, 2U, 5U}) {
    ThreadPool pool(threads);
    EXPECT_EQ(pool.executor().threads(), std::max<size_t>(threads, 1));
    for (const size_t count : {0U, 1U, 2U, 5U, 1000U}) EXPECT_TRUE(runs_each_once(pool, count)) << count;
  }
}

TEST_F(Pool, CallersShareIt) {
  ThreadPool pool(3);
  const auto call_often = [&] {
    for (size_t round = 0; round < 300; ++round) EXPECT_TRUE(runs_each_once(pool, round % 9));
  };
  std::thread callers[] = {std::thread(call_often), std::thread(call_often), std::thread(call_often)};
  for (std::thread& caller : callers) caller.join();
  meet(pool, 3);
}

TEST_F(Pool, ACallDoesNotWaitForAnother) {
  ThreadPool pool(3);
  const Occupation occupation(pool, 3);
  EXPECT_TRUE(runs_all_on_this_thread(pool.executor()));
}

TEST_F(Pool, ACallFromItsOwnTaskRunsOnThatThread) {
  ThreadPool pool(4), other(2);
  const Executor executor = pool.executor();
  std::latch caller_and_worker(2);
  for_each(executor, 2, [&](size_t) {
    caller_and_worker.arrive_and_wait();
    EXPECT_TRUE(runs_all_on_this_thread(executor));
    // By way of another pool, too.
    for_each(other.executor(), 2, [&](size_t) { EXPECT_TRUE(runs_each_once(pool, 8)); });
  });
  meet(pool, 4);
}

TEST_F(Pool, AChildUsesItAloneAndDestroysIt) {
  std::optional<ThreadPool> pool(std::in_place, 3);
  const Executor made_before = pool->executor();
  const auto use_and_destroy = [&] {
    const bool alone = runs_all_on_this_thread(made_before) && pool->executor().threads() == 1;
    pool.reset();
    return alone;
  };
  meet(*pool, 3);
  EXPECT_EQ(in_child(use_and_destroy), 0) << "with the workers asleep";
  EXPECT_EQ(in_child([&] { return in_child(use_and_destroy) == 0; }), 0) << "in a grandchild";
  {
    const Occupation occupation(*pool, 3);
    EXPECT_EQ(in_child(use_and_destroy), 0) << "in the middle of a call";
  }
  meet(*pool, 3);
}

TEST_F(Pool, AStaticOneLetsAChildExit) {
  static ThreadPool pool(3);
  meet(pool, 3);
  ASSERT_EQ(std::fflush(nullptr), 0);
  // The status is left to a leak checker, which would find what the parent's threads hold.
  EXPECT_NE(in_child([]() -> bool { std::exit(0); }), -1);  // NOLINT(concurrency-mt-unsafe): one thread.
}

}  // namespace
}  // namespace halfscalar::test
