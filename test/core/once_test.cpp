// built_once, with a second caller at the worst moment: in the middle of the first one's build.
#include <sys/wait.h>
#include <unistd.h>

#include <numeric>
#include <thread>

#include <gtest/gtest.h>

#include <halfscalar/core/once.hpp>

namespace halfscalar::test {
namespace {

/// The first build stops half way, and calls Interrupt(whether a second caller gets the whole table).
template <auto Interrupt>
struct Squares {
  std::size_t values[100];
  static inline int builds = 0;

  static bool is_whole() {
    const auto& all = detail::built_once(&build).values;
    return std::accumulate(std::begin(all), std::end(all), std::size_t{0}) == 328350;
  }

  static void build(Squares& table) noexcept {
    const bool is_first = builds++ == 0;
    for (std::size_t i = 0; i < 100; ++i) {
      if (is_first && i == 50) Interrupt(&is_whole);
      detail::publish(table.values[i], i * i);
    }
  }
};

template <auto Interrupt>
void expect_whole_after(int builds) {
  EXPECT_TRUE(Squares<Interrupt>::is_whole());
  EXPECT_TRUE(Squares<Interrupt>::is_whole());
  EXPECT_EQ(Squares<Interrupt>::builds, builds);
}

void on_this_thread(bool (*is_whole)()) { EXPECT_TRUE(is_whole()); }
void on_another_thread(bool (*is_whole)()) { std::thread(on_this_thread, is_whole).join(); }

void in_a_child(bool (*is_whole)()) {
  const pid_t child = fork();
  if (child == 0) _exit(is_whole() ? 0 : 1);
  int status = -1;
  EXPECT_EQ(waitpid(child, &status, 0), child);
  EXPECT_EQ(status, 0);
}

TEST(BuiltOnce, ServesACallThatInterruptsItsBuilder) { expect_whole_after<on_this_thread>(2); }
TEST(BuiltOnce, WaitsForNoOtherThread) { expect_whole_after<on_another_thread>(2); }
TEST(BuiltOnce, ServesAChildThatInheritsHalfATable) { expect_whole_after<in_a_child>(1); }

}  // namespace
}  // namespace halfscalar::test
