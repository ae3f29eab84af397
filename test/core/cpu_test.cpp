// The tests of the CPU, and the choice of target.
#include <bit>
#include <cfenv>
#include <cmath>

#include <gtest/gtest.h>

#include <halfscalar/target/dispatch.hpp>

namespace halfscalar::test {
namespace {

using detail::Route, detail::route;

#if HALFSCALAR_X86_64 || HALFSCALAR_AARCH64
/// Whether a processor passes that computes a b + c so, in this rounding mode.
bool passes(int mode, double (*multiply_add)(double, double, double)) {
  const int before = std::fegetround();
  std::fesetround(mode);
  const bool passed = detail::is_fused_and_truncates([&](std::uint64_t a, std::uint64_t b, std::uint64_t c) {
    return std::bit_cast<std::uint64_t>(
        multiply_add(std::bit_cast<double>(a), std::bit_cast<double>(b), std::bit_cast<double>(c)));
  });
  std::fesetround(before);
  return passed;
}

TEST(Cpu, AProductMustBeFusedAndRoundTowardZero) {
  const auto fused = [](double a, double b, double c) { return std::fma(a, b, c); };
  const auto rounded_twice = [](double a, double b, double c) {
    const volatile double product = a * b;
    return product + c;
  };
  EXPECT_TRUE(passes(FE_TOWARDZERO, fused));
  EXPECT_FALSE(passes(FE_TONEAREST, fused));
  EXPECT_FALSE(passes(FE_UPWARD, fused));
  EXPECT_FALSE(passes(FE_TOWARDZERO, rounded_twice));
  EXPECT_FALSE(passes(FE_TONEAREST, rounded_twice));
}
#endif

/// Such a target comes from a Stream that a file with other switches began.
TEST(Dispatch, ATargetThatThisFileLacksRunsThePortableCode) {
  const auto entered = [](Target target) {
    return detail::on_target(target, []<class Scope>(Scope& /*scope*/) { return Scope::info.id; });
  };
  for (const detail::TargetInfo& info : detail::Targets::infos)
    EXPECT_EQ(entered(info.id), info.built ? info.id : Target::portable) << info.name;
  EXPECT_EQ(entered(static_cast<Target>(200)), Target::portable);
}

TEST(Route, ANamedTargetAndAnUnknownCpuIgnoreTheTable) {
  for (const Route& row : detail::routes) {
    EXPECT_EQ(route(Target::portable, row.curve, row.call, row.most, row.cpu), Target::portable);
    EXPECT_EQ(route(Target::automatic, row.curve, row.call, row.most, 0), best_target());
  }
}

TEST(Route, ARowServesUpToItsCountIfItsTargetRuns) {
  for (const Route& row : detail::routes) {
    const Target chosen = route(Target::automatic, row.curve, row.call, row.most, row.cpu);
    EXPECT_TRUE(is_supported(row.target) ? chosen == row.target : is_supported(chosen));
    EXPECT_EQ(route(Target::automatic, row.curve, row.call, 1 << 20, row.cpu), best_target());
  }
}

}  // namespace
}  // namespace halfscalar::test
