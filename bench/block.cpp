// A ledger's block: 2,000 transactions from 200 signers, with threads, prepared keys and bad entries.
//
// Threads are played by an executor that runs their tasks in turn. So a call's time is its total work, on a
// machine with any number of cores.
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>

#include <ed25519/ed25519.hpp>
#include <halfscalar/api/thread_pool.hpp>

#include "runners.hpp"

namespace halfscalar::bench {
namespace {

using std::size_t, std::to_string;

constexpr size_t block_size = 2000;

/// Four blocks, so that the bad entries lie at several places.
Inputs blocks(size_t bad = 0) {
  return {.count = 4 * block_size, .signers = 200, .one_bad_in = bad == 0 ? 0 : block_size / bad};
}

template <class Function>
double microseconds_of(const Function& function) {
  const auto start = std::chrono::steady_clock::now();
  function();
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

void expect_valid(std::span<const Ed25519::Item> items, const Options& options) {
  if (!Ed25519::verify_batch(items, options)) std::abort();
}

void add_cases(const std::string& row, const Options& options) {
  static constexpr auto in_turn = [](size_t count, Task task) {
    for (size_t i = 0; i < count; ++i) task(i);
  };
  const Runner batch = ours<Ed25519, Call::culprits>(options);
  add(row + "clean", batch, block_size, blocks());
  for (const size_t threads : {4U, 16U}) {
    Options shared = options;
    shared.executor = {in_turn, threads};
    add(row + "work on " + to_string(threads) + " threads", ours<Ed25519, Call::culprits>(shared), block_size,
        blocks());
  }
  add(row + "one bad", batch, block_size, blocks(1));
  add(row + "five bad", batch, block_size, blocks(5));

  const Runner prepared = ours<Ed25519, Call::culprits>(options, KeySize::fastest);
  add(row + "prepared, verify_each", ours<Ed25519, Call::each>(options, KeySize::fastest), block_size,
      blocks());
  for (const size_t bad : {1U, 20U, 1000U})
    add(row + "prepared, " + to_string(bad) + " bad", prepared, block_size, blocks(bad));
}

/// In microseconds, by the number of threads: the least of 20 calls.
Counts longest_tasks(Options options) {
  const Items<Ed25519> bound(corpus(blocks()), {});
  const auto block = std::span(bound.items).first(block_size);
  Counts counts;
  for (int round = 0; round < 20; ++round) {
    for (const size_t threads : {2U, 3U, 4U, 5U, 8U, 16U}) {
      double longest = 0;
      const auto timed = [&](size_t count, Task task) {
        for (size_t i = 0; i < count; ++i) longest = std::max(longest, microseconds_of([&] { task(i); }));
      };
      options.executor = {timed, threads};
      expect_valid(block, options);
      double& least = counts[to_string(threads) + " threads"];
      least = round == 0 ? longest : std::min(least, longest);
    }
  }
  return counts;
}

/// In microseconds: the median of 80 calls of 100 entries, alone and on a pool that another thread keeps busy
/// with calls of 8,000.
Counts short_calls() {
  const Items<Ed25519> bound(corpus(blocks()), {});
  const auto median = [&](const Options& options) {
    std::vector<double> times;
    for (size_t first = 0; first < bound.items.size(); first += 100)
      times.push_back(
          microseconds_of([&] { expect_valid(std::span(bound.items).subspan(first, 100), options); }));
    std::ranges::sort(times);
    return times[times.size() / 2];
  };
  const double alone = median({});

  ThreadPool pool;
  std::atomic<bool> is_busy = false, may_stop = false;
  std::thread other([&] {
    while (!may_stop) {
      expect_valid(bound.items, {.executor = pool.executor()});
      is_busy = true;
    }
  });
  while (!is_busy) std::this_thread::yield();
  const double beside = median({.executor = pool.executor()});
  may_stop = true;
  other.join();
  return {{"alone on one thread", alone}, {"on a busy pool", beside}};
}

}  // namespace

void add_block() {
  for (const auto& [name, rules] : {std::pair{"zip215", Rules::zip215}, {"libsodium", Rules::libsodium}}) {
    for (const Target target : targets()) {
      if (target == Target::portable && target != best_target()) continue;
      add_cases("block/" + name_of(target) + "/" + name + "/", {.rules = rules, .target = target});
    }
    add_counts(std::string("longest task of a block, in microseconds/") + name,
               [chosen = rules] { return longest_tasks({.rules = chosen}); });
  }
  add_counts("a call of 100, in microseconds/median", short_calls);
}

}  // namespace halfscalar::bench
