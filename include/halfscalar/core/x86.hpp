// What an x86-64 CPU offers, and its floating-point environment.
// The bits are those of Intel's Software Developer's Manual, volume 1, sections 10.2.3, 14.3 and 15.2.
#pragma once

#include <halfscalar/core/backend.hpp>
#include <halfscalar/core/once.hpp>

#if HALFSCALAR_X86_64
namespace HALFSCALAR_DETAIL::x86 {

struct CpuidLeaf {
  u32 eax, ebx, ecx, edx;
};

/// Volatile, or the compiler may run it on every call: under a hypervisor it takes microseconds.
inline CpuidLeaf cpuid(u32 leaf) noexcept {
  CpuidLeaf r{};
  __asm__ volatile("cpuid" : "=a"(r.eax), "=b"(r.ebx), "=c"(r.ecx), "=d"(r.edx) : "a"(leaf), "c"(0));
  return r;
}

/// In leaf 1's ecx, in leaf 7's ebx, and in XCR0, which says what registers the system saves.
inline constexpr u32 pclmul = 1U << 1, ssse3 = 1U << 9, fma = 1U << 12, sse41 = 1U << 19, osxsave = 1U << 27,
                     avx = 1U << 28;
inline constexpr u32 bmi1 = 1U << 3, avx2 = 1U << 5, bmi2 = 1U << 8, avx512f = 1U << 16, avx512dq = 1U << 17,
                     avx512ifma = 1U << 21, sha = 1U << 29, avx512bw = 1U << 30, avx512vl = 1U << 31;
inline constexpr u32 avx512 = avx512f | avx512dq | avx512bw | avx512vl;
inline constexpr u32 ymm_state = 0x06, zmm_state = 0xe6;

struct Features {
  u32 basic, extended, saved_state;

  bool has(const Features& needed) const noexcept {
    return (basic & needed.basic) == needed.basic && (extended & needed.extended) == needed.extended &&
           (saved_state & needed.saved_state) == needed.saved_state;
  }
};

inline Features read_features() noexcept {
  Features found{cpuid(1).ecx, cpuid(0).eax < 7 ? 0 : cpuid(7).ebx, 0};
  u32 unused = 0;
  if ((found.basic & osxsave) != 0)
    __asm__ volatile("xgetbv" : "=a"(found.saved_state), "=d"(unused) : "c"(0));
  return found;
}

inline const Features& features() noexcept { return remembered<read_features>(); }

/// While it is entered, MXCSR is `Modes`. Leaving restores what it was, flags included.
template <u32 Modes>
class ModeScope {
 public:
  ModeScope() noexcept { enter(); }
  ~ModeScope() { leave(); }
  ModeScope(const ModeScope&) = delete;
  ModeScope& operator=(const ModeScope&) = delete;

  void enter() noexcept {
    const u32 ours = Modes;
    __asm__ volatile("stmxcsr %0\n\tldmxcsr %1" : "=m"(outer_) : "m"(ours) : "memory");
  }

  void leave() const noexcept { __asm__ volatile("ldmxcsr %0" : : "m"(outer_) : "memory"); }

 private:
  u32 outer_ = 0;
};

/// No exception traps. The flag for an inexact result is raised beforehand, since raising it may stall the
/// CPU.
inline constexpr u32 all_masked = 0x1f80 | 0x20, toward_zero = 0x6000;
using DefaultScope = ModeScope<all_masked>;
using TruncatingScope = ModeScope<all_masked | toward_zero>;

/// Whether this CPU's products in a TruncatingScope are those that the kernels rest on. Requires: FMA.
inline bool truncates_products() noexcept {
  const TruncatingScope scope;
  return is_fused_and_truncates([](u64 a, u64 b, u64 c) {
    using Pair = u64 __attribute__((vector_size(16)));
    Pair sum = {c, c};
    __asm__ volatile("vfmadd231pd {%2, %1, %0|%0, %1, %2}" : "+x"(sum) : "x"(Pair{a, a}), "x"(Pair{b, b}));
    return sum[0] == sum[1] ? sum[0] : 0;
  });
}

/// 256 times the family, plus the model, each with its extension. No two makers of CPUs with AVX2 share one.
inline u32 read_model() noexcept {
  const u32 version = cpuid(1).eax, family = (version >> 8 & 0xf) + (version >> 20 & 0xff);
  return family << 8 | (version >> 4 & 0xf) | (version >> 12 & 0xf0);
}

}  // namespace HALFSCALAR_DETAIL::x86
#endif
