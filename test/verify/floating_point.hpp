// The floating-point environments in which a caller may call.
#pragma once

#include <cstdint>

#include <halfscalar/core/config.hpp>

namespace halfscalar::test {

#if HALFSCALAR_X86_64
inline std::uint32_t environment() { return __builtin_ia32_stmxcsr(); }
inline void set_environment(std::uint32_t mxcsr) { __builtin_ia32_ldmxcsr(mxcsr); }

/// MXCSR with each rounding mode; with flush-to-zero and denormals-are-zero; with every flag raised; and with
/// every exception unmasked.
inline constexpr std::uint32_t environments[] = {0x1f80, 0x3f80, 0x5f80, 0x7f80, 0x9fc0, 0x1fbf, 0x0000};

/// Sets the environment while it lives.
class Environment {
 public:
  explicit Environment(std::uint32_t mxcsr) : before_(environment()) { set_environment(mxcsr); }
  ~Environment() { set_environment(before_); }

 private:
  std::uint32_t before_;
};
#endif

}  // namespace halfscalar::test
