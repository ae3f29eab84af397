// The targets, and which of them this CPU can run.
#pragma once

#include <halfscalar/core/config.hpp>

namespace halfscalar {

/// A choice of instructions. It never changes a verdict.
enum class Target : std::uint8_t { automatic, portable, mulx, avx512_ifma };

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

#if defined(HALFSCALAR_EMULATE_LANES)
inline Target detect_target() noexcept { return Target::avx512_ifma; }
#elif HALFSCALAR_X86_64
struct CpuidLeaf {
  u32 eax, ebx, ecx, edx;
};

/// Volatile, or the compiler may run it on every call: under a hypervisor it takes microseconds.
inline CpuidLeaf cpuid(u32 leaf) noexcept {
  CpuidLeaf r{};
  __asm__ volatile("cpuid" : "=a"(r.eax), "=b"(r.ebx), "=c"(r.ecx), "=d"(r.edx) : "a"(leaf), "c"(0));
  return r;
}

/// Tests every extension that target/passes.hpp names.
inline Target detect_target() noexcept {
  constexpr u32 bmi1_bmi2 = 1U << 3 | 1U << 8;
  constexpr u32 avx2_avx512_f_dq_ifma_bw_vl = 1U << 5 | 1U << 16 | 1U << 17 | 1U << 21 | 1U << 30 | 1U << 31;
  constexpr u32 osxsave = 1U << 27;
  constexpr u32 avx512_state = 0xe6;

  if (cpuid(0).eax < 7) return Target::portable;
  const u32 features = cpuid(7).ebx;
  if ((features & bmi1_bmi2) != bmi1_bmi2) return Target::portable;
  if (HALFSCALAR_HAS_AVX512 == 0 || (features & avx2_avx512_f_dq_ifma_bw_vl) != avx2_avx512_f_dq_ifma_bw_vl ||
      (cpuid(1).ecx & osxsave) == 0) {
    return Target::mulx;
  }
  u32 saved_state = 0, unused = 0;
  __asm__ volatile("xgetbv" : "=a"(saved_state), "=d"(unused) : "c"(0));
  return (saved_state & avx512_state) == avx512_state ? Target::avx512_ifma : Target::mulx;
}
#else
inline Target detect_target() noexcept { return Target::portable; }
#endif

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// The fastest target that this CPU and build support: what Target::automatic means.
inline Target best_target() noexcept {
  static const Target best = detail::detect_target();
  return best;
}

inline bool is_supported(Target target) noexcept { return target <= best_target(); }

}  // namespace HALFSCALAR_PUBLIC
