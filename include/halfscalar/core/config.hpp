// What the compiler offers, and the attributes that the rest of the library is written with.
//
// docs/architecture.md lists the build switches.
#pragma once

#include <cstddef>
#include <cstdint>

#include <halfscalar/core/isa_tag.hpp>

#define HALFSCALAR_VERSION "0.2.0"

// clang-cl does not define __GNUC__.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(HALFSCALAR_NO_EXTENSIONS)
#define HALFSCALAR_GNU 1
#else
#define HALFSCALAR_GNU 0
#endif

#if HALFSCALAR_GNU && defined(__SIZEOF_INT128__) && !defined(HALFSCALAR_NO_INT128)
#define HALFSCALAR_HAS_INT128 1
#else
#define HALFSCALAR_HAS_INT128 0
#endif

#if HALFSCALAR_HAS_INT128 && defined(__x86_64__) && !defined(__arm64ec__)
#define HALFSCALAR_X86_64 1
#else
#define HALFSCALAR_X86_64 0
#endif

#if HALFSCALAR_X86_64 && !defined(HALFSCALAR_NO_MULX)
#define HALFSCALAR_HAS_MULX 1
#else
#define HALFSCALAR_HAS_MULX 0
#endif

// g++ for Windows does not align the stack for the vectors that it spills.
#if HALFSCALAR_X86_64 && (!defined(_WIN32) || defined(__clang__))
#define HALFSCALAR_X86_VECTORS 1
#else
#define HALFSCALAR_X86_VECTORS 0
#endif

#if HALFSCALAR_X86_VECTORS && !defined(HALFSCALAR_NO_AVX2)
#define HALFSCALAR_HAS_AVX2 1
#else
#define HALFSCALAR_HAS_AVX2 0
#endif

#if HALFSCALAR_X86_VECTORS && !defined(HALFSCALAR_NO_AVX512) && !defined(HALFSCALAR_NO_AVX512_IFMA)
#define HALFSCALAR_HAS_AVX512_IFMA 1
#else
#define HALFSCALAR_HAS_AVX512_IFMA 0
#endif

// This one leaves single signatures to avx2.
#if HALFSCALAR_HAS_AVX2 && !defined(HALFSCALAR_NO_AVX512) && !defined(HALFSCALAR_NO_AVX512_FMA)
#define HALFSCALAR_HAS_AVX512_FMA 1
#else
#define HALFSCALAR_HAS_AVX512_FMA 0
#endif

#define HALFSCALAR_HAS_AVX512 (HALFSCALAR_HAS_AVX512_IFMA | HALFSCALAR_HAS_AVX512_FMA)

#if defined(__aarch64__)
#include <halfscalar/core/arm_config.hpp>
#else
#define HALFSCALAR_AARCH64 0
#define HALFSCALAR_HAS_NEON 0
#define HALFSCALAR_ISA_ARM
#endif

// The functions between these two may use the instructions that `features` names.
#define HALFSCALAR_PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define HALFSCALAR_BEGIN_FEATURES(features) \
  HALFSCALAR_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define HALFSCALAR_END_FEATURES _Pragma("clang attribute pop")
#else
#define HALFSCALAR_BEGIN_FEATURES(features) \
  _Pragma("GCC push_options") HALFSCALAR_PRAGMA(GCC target(features))
#define HALFSCALAR_END_FEATURES _Pragma("GCC pop_options")
#endif

// Arithmetic is inlined and unrolled so that limbs stay in registers. Without the optimiser that would
// only cost stack and compile time.
#if HALFSCALAR_GNU && defined(__OPTIMIZE__) && !defined(HALFSCALAR_SMALL_CODE)
#define HALFSCALAR_INLINE __attribute__((always_inline)) inline
#define HALFSCALAR_NO_UNROLL _Pragma("GCC unroll 1")
#if defined(__clang__)
#define HALFSCALAR_UNROLL _Pragma("clang loop unroll(full)")
#else
#define HALFSCALAR_UNROLL _Pragma("GCC unroll 40")
#endif
#else
#define HALFSCALAR_INLINE inline
#define HALFSCALAR_NO_UNROLL
#define HALFSCALAR_UNROLL
#endif

#if HALFSCALAR_GNU
#define HALFSCALAR_NOINLINE __attribute__((noinline)) inline
// For member functions of the data types, which lie outside the namespace HALFSCALAR_ISA.
#define HALFSCALAR_TAGGED __attribute__((abi_tag(HALFSCALAR_ISA_NAME)))
#else
#define HALFSCALAR_NOINLINE inline
#define HALFSCALAR_TAGGED
#endif

// A check catches a mistake in the library. No input may reach one.
#ifdef HALFSCALAR_CHECKS
#include <cstdlib>
#define HALFSCALAR_CHECK(condition) ((condition) ? void() : std::abort())
#else
#define HALFSCALAR_CHECK(condition) void(sizeof(condition))
#endif

// The namespaces of public and private code.
#define HALFSCALAR_PUBLIC halfscalar::inline HALFSCALAR_ISA
#define HALFSCALAR_DETAIL halfscalar::detail::inline HALFSCALAR_ISA

// A header named *.kernel.hpp is compiled once per back end, into this namespace: see target/each_pass.hpp.
#define HALFSCALAR_KERNELS HALFSCALAR_DETAIL::HALFSCALAR_PASS
#define HALFSCALAR_PASS portable

namespace halfscalar::detail {

using std::size_t;
using u8 = std::uint8_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i64 = std::int64_t;
#if HALFSCALAR_HAS_INT128
__extension__ using u128 = unsigned __int128;
#endif

/// An unsigned 128-bit integer.
struct Wide {
  u64 low, high;
};

struct WordDivision {
  u64 quotient, remainder;
};

}  // namespace halfscalar::detail
