// What an AArch64 CPU offers, and its floating-point environment. A program may not read the CPU's own
// registers everywhere, so the system is asked.
//
// The system's functions are declared under names of our own, which spares a caller its headers and cannot
// clash with them.
#pragma once

#include <halfscalar/core/backend.hpp>
#include <halfscalar/core/once.hpp>

#if HALFSCALAR_GNU && defined(__aarch64__)
namespace halfscalar::detail::os {

#if defined(__linux__)
extern "C" unsigned long halfscalar_getauxval(unsigned long type) __asm__("getauxval");
#elif defined(__APPLE__)
extern "C" int halfscalar_sysctl(const char* name, void* value, size_t* size, void* new_value,
                                 size_t new_size) __asm__("_sysctlbyname");
#elif defined(_WIN32)
extern "C" __declspec(dllimport) int halfscalar_is_present(unsigned long feature) __asm__(
    "IsProcessorFeaturePresent");
#endif

}  // namespace halfscalar::detail::os

namespace HALFSCALAR_DETAIL::arm {

/// Numbered as Linux's HWCAP_SHA2, HWCAP_CPUID and HWCAP_SHA512.
inline constexpr u64 sha256 = 1U << 6, cpuid = 1U << 11, sha512 = 1U << 21;

/// On any other system, nothing is found.
inline u64 read_features() noexcept {
#if defined(__linux__)
  constexpr unsigned long at_hwcap = 16;
  return os::halfscalar_getauxval(at_hwcap);
#elif defined(__APPLE__)
  int present = 0;
  size_t size = sizeof present;
  const bool known = os::halfscalar_sysctl("hw.optional.armv8_2_sha512", &present, &size, nullptr, 0) == 0;
  return sha256 | (known && present != 0 ? sha512 : 0);  // All of Apple's cores have SHA-256.
#elif defined(_WIN32)
  // PF_ARM_V8_CRYPTO_INSTRUCTIONS_AVAILABLE and PF_ARM_SHA512_INSTRUCTIONS_AVAILABLE.
  constexpr unsigned long pf_crypto = 30, pf_sha512 = 65;
  return (os::halfscalar_is_present(pf_crypto) != 0 ? sha256 : 0) |
         (os::halfscalar_is_present(pf_sha512) != 0 ? sha512 : 0);
#else
  return 0;
#endif
}

inline bool has(u64 needed) noexcept { return (remembered<read_features>() & needed) == needed; }

/// The maker and the part number in MIDR_EL1, as 0x41d0c for Arm's part d0c; or 1 if they are not known. Only
/// Linux lets a program read them. Where a CPU has cores of two kinds, the first to ask decides for all.
inline u32 read_model() noexcept {
  if (!has(cpuid)) return 1;
  u64 id = 0;
  __asm__ volatile("mrs %0, midr_el1" : "=r"(id));
  return static_cast<u32>((id >> 24 & 0xff) << 12 | (id >> 4 & 0xfff));
}

/// Neoverse N1 takes seven cycles for both halves of a product of words, so its vectors are faster. A core
/// that we do not know gets words: docs/platforms.md shows that this loses least.
inline bool has_slow_multiplier() noexcept { return remembered<read_model>() == 0x41d0c; }

#if HALFSCALAR_HAS_NEON
/// While it is entered, FPCR is `Modes`. Leaving restores what it was, and the flags in FPSR.
template <u64 Modes>
class ModeScope : public PlainScope {
 public:
  ModeScope() noexcept { enter(); }
  ~ModeScope() { leave(); }
  ModeScope(const ModeScope&) = delete;
  ModeScope& operator=(const ModeScope&) = delete;

  void enter() noexcept {
    __asm__ volatile("mrs %0, fpcr\n\tmrs %1, fpsr\n\tmsr fpcr, %2"
                     : "=&r"(modes_), "=&r"(flags_)
                     : "r"(Modes)
                     : "memory");
  }

  void leave() const noexcept {
    __asm__ volatile("msr fpcr, %0\n\tmsr fpsr, %1" : : "r"(modes_), "r"(flags_) : "memory");
  }

 private:
  u64 modes_ = 0, flags_ = 0;
};

/// With FPCR = 0 no exception traps, nothing is flushed to zero, and results round to nearest.
inline constexpr u64 toward_zero = 3U << 22;
using DefaultScope = ModeScope<0>;
using TruncatingScope = ModeScope<toward_zero>;

/// Whether this CPU's products in a TruncatingScope are those that the kernels rest on.
inline bool truncates_products() noexcept {
  const TruncatingScope scope;
  return is_fused_and_truncates([](u64 a, u64 b, u64 c) {
    using Pair = u64 __attribute__((vector_size(16)));
    Pair sum = {c, c};
    __asm__ volatile("fmla %0.2d, %1.2d, %2.2d" : "+w"(sum) : "w"(Pair{a, a}), "w"(Pair{b, b}));
    return sum[0] == sum[1] ? sum[0] : 0;
  });
}
#else
using DefaultScope = PlainScope;
using TruncatingScope = PlainScope;

inline bool truncates_products() noexcept { return false; }
#endif

}  // namespace HALFSCALAR_DETAIL::arm
#endif
