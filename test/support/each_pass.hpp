// Compiles the file named by HALFSCALAR_TEST_KERNEL once for each target and for the emulated lanes, as
// target/passes.hpp does for the library's kernels. That file has no guard, and includes nothing.
#pragma once

#include <halfscalar/core/cpu.hpp>
#include <halfscalar/target/emulated_pass.hpp>

#define HALFSCALAR_TEST_PRAGMA(text) _Pragma(#text)
#if defined(__clang__)
#define HALFSCALAR_TEST_PUSH(features) \
  HALFSCALAR_TEST_PRAGMA(clang attribute push(__attribute__((target(features))), apply_to = function))
#define HALFSCALAR_TEST_POP _Pragma("clang attribute pop")
#else
#define HALFSCALAR_TEST_PUSH(features) \
  _Pragma("GCC push_options") HALFSCALAR_TEST_PRAGMA(GCC target(features))
#define HALFSCALAR_TEST_POP _Pragma("GCC pop_options")
#endif

// NOLINTBEGIN(readability-duplicate-include)
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS portable
#include HALFSCALAR_TEST_KERNEL

#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS emulated
#include HALFSCALAR_TEST_KERNEL

#if HALFSCALAR_X86_64
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS mulx
HALFSCALAR_TEST_PUSH("bmi,bmi2")
#include HALFSCALAR_TEST_KERNEL
HALFSCALAR_TEST_POP
#define HALFSCALAR_TEST_MULX(...) &halfscalar::detail::mulx::__VA_ARGS__
#else
#define HALFSCALAR_TEST_MULX(...) nullptr
#endif

#if HALFSCALAR_HAS_AVX512
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS avx512
HALFSCALAR_TEST_PUSH("bmi,bmi2,avx2,avx512f,avx512dq,avx512bw,avx512vl,avx512ifma")
#include HALFSCALAR_TEST_KERNEL
HALFSCALAR_TEST_POP
#define HALFSCALAR_TEST_AVX512(...) &halfscalar::detail::avx512::__VA_ARGS__
#else
#define HALFSCALAR_TEST_AVX512(...) nullptr
#endif
// NOLINTEND(readability-duplicate-include)

/// The addresses of a function of that file, as a list in the order of Pass.
#define HALFSCALAR_IN_EACH_PASS(...)                                                       \
  {&halfscalar::detail::portable::__VA_ARGS__, &halfscalar::detail::emulated::__VA_ARGS__, \
   HALFSCALAR_TEST_MULX(__VA_ARGS__), HALFSCALAR_TEST_AVX512(__VA_ARGS__)}
