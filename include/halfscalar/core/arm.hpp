// What an AArch64 CPU offers. A program may not read the CPU's own registers everywhere, so the system is
// asked.
//
// The system's functions are declared under names of our own, which spares a caller its headers and cannot
// clash with them.
#pragma once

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

/// Numbered as Linux's HWCAP_SHA2 and HWCAP_SHA512.
inline constexpr u64 sha256 = 1U << 6, sha512 = 1U << 21;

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

}  // namespace HALFSCALAR_DETAIL::arm
#endif
