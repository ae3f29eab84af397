// The fixture of the tests that run once for each pass of each_pass.hpp.
#pragma once

#include <cstddef>
#include <string>

#include <gtest/gtest.h>

#include <halfscalar/core/cpu.hpp>

#include "support/passes.hpp"

namespace halfscalar::test {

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

#define HALFSCALAR_TEST_EACH_PASS(Suite)                                                            \
  INSTANTIATE_TEST_SUITE_P(                                                                         \
      , Suite,                                                                                      \
      testing::Values(Pass::portable, Pass::emulated4, Pass::emulated8, Pass::mulx, Pass::avx2,     \
                      Pass::avx512_fma, Pass::ifma256, Pass::avx512_ifma, Pass::umulh, Pass::neon), \
      PassTest::name)
