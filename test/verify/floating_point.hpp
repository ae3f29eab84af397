// The floating-point environments in which a caller may call.
#pragma once

#include <cstdint>

#include <halfscalar/core/config.hpp>

namespace halfscalar::test {

#if HALFSCALAR_X86_64
/// MXCSR.
inline std::uint32_t environment() { return __builtin_ia32_stmxcsr(); }
inline void set_environment(std::uint32_t bits) { __builtin_ia32_ldmxcsr(bits); }

inline constexpr std::uint32_t nearest = 0x1f80, downward = 0x3f80, upward = 0x5f80, toward_zero = 0x7f80,
                               flushing = 0x9fc0, all_raised = 0x1fbf, trapping = 0, overflow_flag = 0x08;
#elif HALFSCALAR_AARCH64
/// The modes of FPCR and the flags of FPSR, whose bits do not overlap.
inline std::uint32_t environment() {
  std::uint64_t modes = 0, flags = 0;
  __asm__ volatile("mrs %0, fpcr\n\tmrs %1, fpsr" : "=r"(modes), "=r"(flags) : : "memory");
  return static_cast<std::uint32_t>(modes | flags);
}

inline void set_environment(std::uint32_t bits) {
  const std::uint64_t flags = bits & 0x0800009f;
  __asm__ volatile("msr fpcr, %0\n\tmsr fpsr, %1" : : "r"(bits ^ flags), "r"(flags) : "memory");
}

inline constexpr std::uint32_t nearest = 0, upward = 1U << 22, downward = 2U << 22, toward_zero = 3U << 22,
                               flushing = 3U << 24, all_raised = 0x0800009f, trapping = 0x9f00,
                               overflow_flag = 0x04;
#endif

#if HALFSCALAR_X86_64 || HALFSCALAR_AARCH64
/// Each rounding mode; tiny numbers flushed to zero; every flag raised; and every exception unmasked.
inline constexpr std::uint32_t environments[] = {nearest,  downward,   upward,  toward_zero,
                                                 flushing, all_raised, trapping};

/// Sets the environment while it lives.
class Environment {
 public:
  explicit Environment(std::uint32_t bits) : before_(environment()) {
    set_environment(bits);
    set_ = environment();  // Most of Arm's cores cannot trap, and drop those bits.
  }
  ~Environment() { set_environment(before_); }

  bool is_unchanged() const { return environment() == set_; }

 private:
  std::uint32_t before_, set_ = 0;
};
#endif

}  // namespace halfscalar::test
