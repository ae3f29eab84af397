// Lists a function of the tests' own kernels for each back end. A file that uses it defines
// HALFSCALAR_ADD_EMULATED_PASSES before any include, and compiles its kernels with target/each_pass.hpp.
#pragma once

#include <halfscalar/core/cpu.hpp>
#include <halfscalar/target/general_passes.hpp>

#if HALFSCALAR_X86_64
#define HALFSCALAR_TEST_MULX(...) &halfscalar::detail::mulx::__VA_ARGS__
#else
#define HALFSCALAR_TEST_MULX(...) nullptr
#endif

#if HALFSCALAR_HAS_AVX2
#define HALFSCALAR_TEST_AVX2(...) &halfscalar::detail::avx2::__VA_ARGS__
#else
#define HALFSCALAR_TEST_AVX2(...) nullptr
#endif

#if HALFSCALAR_HAS_AVX512_FMA
#define HALFSCALAR_TEST_FMA512(...) &halfscalar::detail::avx512_fma::__VA_ARGS__
#else
#define HALFSCALAR_TEST_FMA512(...) nullptr
#endif

#if HALFSCALAR_HAS_AVX512_IFMA
#define HALFSCALAR_TEST_IFMA(...) \
  &halfscalar::detail::ifma256::__VA_ARGS__, &halfscalar::detail::avx512_ifma::__VA_ARGS__
#else
#define HALFSCALAR_TEST_IFMA(...) nullptr, nullptr
#endif

#if HALFSCALAR_HAS_NEON
#define HALFSCALAR_TEST_ARM(...) \
  &halfscalar::detail::umulh::__VA_ARGS__, &halfscalar::detail::neon::__VA_ARGS__
#elif HALFSCALAR_AARCH64
#define HALFSCALAR_TEST_ARM(...) &halfscalar::detail::umulh::__VA_ARGS__, nullptr
#else
#define HALFSCALAR_TEST_ARM(...) nullptr, nullptr
#endif

/// The function's addresses, in the order of Pass. It must enter its back end's Scope.
#define HALFSCALAR_IN_EACH_PASS(...)                                                         \
  {&halfscalar::detail::portable::__VA_ARGS__,  &halfscalar::detail::emulated4::__VA_ARGS__, \
   &halfscalar::detail::emulated8::__VA_ARGS__, HALFSCALAR_TEST_MULX(__VA_ARGS__),           \
   HALFSCALAR_TEST_AVX2(__VA_ARGS__),           HALFSCALAR_TEST_FMA512(__VA_ARGS__),         \
   HALFSCALAR_TEST_IFMA(__VA_ARGS__),           HALFSCALAR_TEST_ARM(__VA_ARGS__)}
