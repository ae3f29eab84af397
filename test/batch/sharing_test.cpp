// The arithmetic by which a batch shares out its work and seeks its culprits, with no signatures.
#include <algorithm>
#include <numeric>
#include <random>
#include <vector>

#include <gtest/gtest.h>

#include <ed25519/ed25519.hpp>

namespace halfscalar::detail {
namespace {

TEST(Shares, CoverTheRangeAndNeverGrowWithMoreTasks) {
  for (const size_t size : {size_t{1}, size_t{63}, size_t{64}, size_t{2000}, size_t{8191}, ~size_t{0} - 5}) {
    size_t longest = size;
    for (size_t threads = 1; threads <= 300; ++threads) {
      const size_t tasks = task_count(size, threads);
      ASSERT_LE(tasks, threads);
      size_t covered = 5, most = 0;
      for (size_t task = 0; task < tasks; ++task) {
        const Range share = share_of({5, 5 + size}, task, tasks);
        ASSERT_TRUE(share.first == covered && share.end > covered && (covered - 5) % share_unit == 0);
        covered = share.end, most = std::max(most, share.size());
      }
      ASSERT_EQ(covered, 5 + size);
      ASSERT_LE(most, longest) << size << " entries, " << threads << " threads";
      longest = most;
    }
  }
}

TEST(Shares, AWorkspaceServesEverySmallerCall) {
  using E = EncodingOf<Ed25519::Scheme>;
  for (const size_t threads : {2U, 5U, 16U, 300U}) {
    size_t needed = 0;
    for (size_t count = 1; count < 40'000; count += count / 16 + 1) {
      needed = std::max(needed, shared_chunk_cost<E, FastestPlan>(count, task_count(count, threads)));
      ASSERT_GE(Ed25519::workspace_size(count, threads), needed) << count << ", " << threads;
      ASSERT_LT(Ed25519::workspace_size(count, threads), threads << 23);
    }
  }
}

/// Scalars whose words are those at which a digit borrows or carries, of two words and then of four.
std::vector<MsmTerm<Edwards25519>> awkward_terms(const std::vector<AffineRow<Edwards25519>>& points) {
  constexpr u64 top = u64{1} << 63, words[] = {0, 1, top - 1, top, top + 1, ~u64{0}};
  std::vector<MsmTerm<Edwards25519>> terms(points.size());
  for (size_t i = 0; i < terms.size(); ++i) {
    terms[i] = {&points[i], {{}, i % 5 == 0}};
    for (size_t k = 0, rest = i; k < (i < 36 ? 2 : 4); ++k, rest /= 6)
      terms[i].scalar.magnitude.limbs[k] = words[rest % 6];
  }
  return terms;
}

TEST(Columns, TheTasksDigitsAddUpToEveryScalar) {
  const std::vector<AffineRow<Edwards25519>> points(36 + 1296);
  const auto terms = awkward_terms(points);
  const TermRun<Edwards25519> runs[] = {
      {terms.data(), 20, 20}, {&terms[20], 16, 100}, {&terms[120], 0, terms.size() - 120}};
  for (const size_t tasks : {1U, 2U, 3U, 7U, 16U, 256U}) {
    const Columns<Edwards25519> columns(runs, std::size(runs), 128);
    std::vector<FixedInt<5>> sums(terms.size());
    for (size_t step = 0; step < tasks * 4; ++step) {
      const size_t column = step % 4;
      const Range stretch = columns.stretch(column, step / 4, tasks);
      std::vector<MsmTerm<Edwards25519>> piece(stretch.size());
      if (!piece.empty()) columns.copy(piece.data(), column, stretch);
      for (const auto& [point, digit] : piece) {
        const auto i = static_cast<size_t>(point - points.data());
        const auto value = resize<5>(digit.magnitude) << static_cast<int>(64 * column);
        sums[i] = digit.negative == terms[i].scalar.negative ? sums[i] + value : sums[i] - value;
      }
    }
    for (size_t i = 0; i < terms.size(); ++i)
      ASSERT_TRUE(sums[i] == resize<5>(terms[i].scalar.magnitude)) << i << " of " << tasks << " tasks";
  }
}

/// A combination is the number of culprits in it.
struct CountingTests {
  using Sum = int;
  std::vector<int> is_bad;
  std::vector<int> is_aside = std::vector<int>(is_bad.size());
  size_t spent = 0;

  int combination(Range range) {
    spent += price_of_sum(range);
    return std::accumulate(is_bad.data() + range.first, is_bad.data() + range.end, 0);
  }
  static int difference(int a, int b) { return a - b; }
  static bool vanishes(int sum) { return sum == 0; }
  static size_t price_of_sum(Range range) { return 50 + 2 * range.size(); }
  static size_t price_apart(Range range) { return 12 * range.size(); }
  void set_aside(Range range) {
    spent += price_apart(range);
    for (size_t i = range.first; i < range.end; ++i) ++is_aside[i];
  }
};

/// What the search and the entries that it leaves cost. Every culprit must be among those, once.
size_t cost_of_search(const std::vector<int>& is_bad, size_t budget) {
  CountingTests tests{is_bad};
  CulpritSearch(tests, budget).run({0, is_bad.size()}, std::accumulate(is_bad.begin(), is_bad.end(), 0));
  for (size_t i = 0; i < is_bad.size(); ++i)
    EXPECT_TRUE(is_bad[i] <= tests.is_aside[i] && tests.is_aside[i] <= 1) << i;
  return tests.spent;
}

constexpr Range block{0, 2000};

TEST(Search, ALoneCulpritCostsLittleMoreThanOneSumWhereverItIs) {
  const size_t one_sum = CountingTests::price_of_sum(block);
  for (size_t culprit = 0; culprit < block.end; culprit += culprit < 40 || culprit > 1960 ? 1 : 13) {
    std::vector<int> is_bad(block.end);
    is_bad[culprit] = 1;
    EXPECT_LT(cost_of_search(is_bad, one_sum), one_sum * 4 / 3) << culprit;
  }
}

TEST(Search, NoPatternCostsMoreThanTheBudgetAboveAVerdictEach) {
  std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
  for (const size_t budget : {0U, 100U, 1000U, 4000U}) {
    for (size_t gap = 1; gap < block.end; gap += gap / 3 + 1) {
      std::vector<int> evenly(block.end), at_random(block.end), at_the_end(block.end);
      for (size_t i = 0; i < block.end; i += gap)
        evenly[i] = at_random[random() % block.end] = at_the_end[block.end - 1 - i / gap] = 1;
      for (const std::vector<int>& is_bad : {evenly, at_random, at_the_end})
        EXPECT_LE(cost_of_search(is_bad, budget), CountingTests::price_apart(block) + budget) << gap;
    }
  }
}

}  // namespace
}  // namespace halfscalar::detail
