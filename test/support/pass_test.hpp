// The fixture of the tests that run once for each pass of each_pass.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include <gtest/gtest.h>

#include <halfscalar/core/cpu.hpp>

namespace halfscalar::test {

enum class Pass : std::uint8_t { portable, emulated, mulx, avx512 };

/// The emulated lanes need no more than the portable target.
inline Target target_of(Pass pass) {
  return pass == Pass::avx512 ? Target::avx512_ifma : pass == Pass::mulx ? Target::mulx : Target::portable;
}

class PassTest : public testing::TestWithParam<Pass> {
 public:
  static std::string name(const testing::TestParamInfo<Pass>& info) {
    const char* const names[] = {"portable", "emulated", "mulx", "avx512"};
    return names[static_cast<std::size_t>(info.param)];
  }

 protected:
  void SetUp() override {
    if (!is_supported(target_of(GetParam()))) GTEST_SKIP() << "This CPU or build lacks the target.";
  }

  template <class T>
  static T of_this_pass(const T (&each)[4]) {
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

#define HALFSCALAR_TEST_EACH_PASS(Suite) \
  INSTANTIATE_TEST_SUITE_P(              \
      , Suite, testing::Values(Pass::portable, Pass::emulated, Pass::mulx, Pass::avx512), PassTest::name)
