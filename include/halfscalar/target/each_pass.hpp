// Compiles the header that HALFSCALAR_KERNEL_LIST names once for each back end: each time in the back end's
// namespace, and for its instructions. So this header has no guard.
//
// The first pass is `portable`. It reads every plain header too, so that the later ones compile nothing but
// kernels for their instructions. On those later passes a list first clears its kernels' guards. passes.hpp
// compiles the core list, kernels.hpp; an add-on list comes after it, and clears only its own kernels'
// guards. No vector may pass by value from one back end's code to another's, whose ABI may differ.

#include <halfscalar/core/targets.hpp>

#ifdef HALFSCALAR_KERNEL_LIST

#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wpass-failed"  // Under some flags a loop is not unrolled as asked.
#endif

// NOLINTBEGIN(readability-duplicate-include)
#include HALFSCALAR_KERNEL_LIST
#define HALFSCALAR_LATER_PASS

#if HALFSCALAR_X86_64 && !defined(HALFSCALAR_EMULATE_LANES)
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS mulx
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_MULX_FEATURES)
#include HALFSCALAR_KERNEL_LIST
HALFSCALAR_END_FEATURES
#endif

#if HALFSCALAR_HAS_AVX2 && !defined(HALFSCALAR_EMULATE_LANES)
#include <halfscalar/lanes/avx2_reals.hpp>
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS avx2
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_AVX2_FEATURES)
#include HALFSCALAR_KERNEL_LIST
HALFSCALAR_END_FEATURES
#endif

#if HALFSCALAR_HAS_AVX512_FMA && !defined(HALFSCALAR_EMULATE_LANES)
#include <halfscalar/lanes/avx512_fma.hpp>
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS avx512_fma
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_AVX512_FMA_FEATURES)
#include HALFSCALAR_KERNEL_LIST
HALFSCALAR_END_FEATURES
#endif

#if HALFSCALAR_HAS_AVX512_IFMA && !defined(HALFSCALAR_EMULATE_LANES)
#include <halfscalar/lanes/avx512_ifma.hpp>
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_IFMA_FEATURES)
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS ifma256
#include HALFSCALAR_KERNEL_LIST
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS avx512_ifma
#include HALFSCALAR_KERNEL_LIST
HALFSCALAR_END_FEATURES
#endif

#if HALFSCALAR_AARCH64 && !defined(HALFSCALAR_EMULATE_LANES)
#include <halfscalar/target/arm_each_pass.hpp>
#endif

// A test that compares real and emulated lanes in one file defines the second macro.
#if defined(HALFSCALAR_EMULATE_LANES) || defined(HALFSCALAR_ADD_EMULATED_PASSES)
#include <halfscalar/lanes/emulated_reals.hpp>
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS emulated4
#include HALFSCALAR_KERNEL_LIST
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS emulated8
#include HALFSCALAR_KERNEL_LIST
#endif
// NOLINTEND(readability-duplicate-include)

#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS portable
#undef HALFSCALAR_LATER_PASS
#undef HALFSCALAR_KERNEL_LIST

#if defined(__clang__)
#pragma clang diagnostic pop
#endif

#endif
