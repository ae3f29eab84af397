// Compiles the kernels once per target, each time in its own namespace and for its own instructions.
//
// A kernel header's guard flips each time that it is included, and lets it in again only when
// HALFSCALAR_TOGGLE has flipped too (the idiom of Google's Highway). The first pass also includes every
// plain header, so the later passes compile nothing but kernels under their pragmas.
// Only pointers and scalars may cross from one target's code to another's.
#pragma once

#if defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wpass-failed"  // Under some flags a loop is not unrolled as asked.
#endif

#include <halfscalar/target/kernels.hpp>

#if HALFSCALAR_X86_64
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS mulx
#define HALFSCALAR_LATER_PASS
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("bmi,bmi2"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("bmi,bmi2")
#endif

namespace HALFSCALAR_KERNELS {
using portable::hash_lanes_of, portable::Vector;
inline constexpr bool has_mulx = true;
namespace scalar = mulx;
}  // namespace HALFSCALAR_KERNELS
#include <halfscalar/target/kernels.hpp>

#if defined(__clang__)
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif

#if HALFSCALAR_HAS_AVX512
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS avx512
#if defined(__clang__)
#pragma clang attribute push(                                                               \
    __attribute__((target("bmi,bmi2,avx2,avx512f,avx512dq,avx512bw,avx512vl,avx512ifma"))), \
    apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("bmi,bmi2,avx2,avx512f,avx512dq,avx512bw,avx512vl,avx512ifma")
#endif

#define HALFSCALAR_IN_AVX512_PASS
#include <halfscalar/lanes/avx512.hpp>
#include <halfscalar/lanes/avx512_reals.hpp>
namespace HALFSCALAR_KERNELS {
namespace scalar = mulx;
}  // namespace HALFSCALAR_KERNELS
#include <halfscalar/target/kernels.hpp>
#undef HALFSCALAR_IN_AVX512_PASS

#if defined(__clang__)
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif

#if defined(__clang__)
#pragma clang diagnostic pop
#endif
