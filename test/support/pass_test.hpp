// The fixture of the tests that run once for each pass of each_pass.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include <halfscalar/core/cpu.hpp>

namespace halfscalar::test {

enum class Pass : std::uint8_t { portable, emulated4, emulated8, mulx, avx2, fma512, ifma256, avx512 };

/// Each pass's name, and the target that it needs of the CPU.
inline constexpr std::pair<const char*, Target> passes[] = {
    {"portable", Target::portable},   {"emulated4", Target::portable}, {"emulated8", Target::portable},
    {"mulx", Target::mulx},           {"avx2", Target::avx2},          {"fma512", Target::avx512_fma},
    {"ifma256", Target::avx512_ifma}, {"avx512", Target::avx512_ifma}};
inline constexpr std::size_t pass_count = std::size(passes);

inline Target target_of(Pass pass) { return passes[static_cast<std::size_t>(pass)].second; }
inline bool is_emulated(Pass pass) { return pass == Pass::emulated4 || pass == Pass::emulated8; }

class PassTest : public testing::TestWithParam<Pass> {
 public:
  static std::string name(const testing::TestParamInfo<Pass>& info) {
    return passes[static_cast<std::size_t>(info.param)].first;
  }

 protected:
  void SetUp() override {
    if (!is_supported(target_of(GetParam()))) GTEST_SKIP() << "This CPU or build lacks the target.";
  }

  template <class T>
  static T of_this_pass(const T (&each)[pass_count]) {
    return each[static_cast<std::size_t>(GetParam())];
  }
};

/// For the length of a slow sweep.
#if defined(__SANITIZE_ADDRESS__)
inline constexpr bool sanitized = true;
#elif defined(__has_feature)
inline constexpr bool sanitized = __has_feature(address_sanitizer);
#else
inline constexpr bool sanitized = false;
#endif

}  // namespace halfscalar::test

#define HALFSCALAR_TEST_EACH_PASS(Suite)                                                                 \
  INSTANTIATE_TEST_SUITE_P(, Suite,                                                                      \
                           testing::Values(Pass::portable, Pass::emulated4, Pass::emulated8, Pass::mulx, \
                                           Pass::avx2, Pass::fma512, Pass::ifma256, Pass::avx512),       \
                           PassTest::name)
