// The one choice of target in a call.
#pragma once

#include <halfscalar/core/cpu.hpp>
#include <halfscalar/target/passes.hpp>

#ifdef HALFSCALAR_EMULATE_LANES
#include <halfscalar/target/emulated_pass.hpp>
#endif

namespace HALFSCALAR_DETAIL {

// A target that this build lacks is never chosen; its name only has to compile.
#if HALFSCALAR_X86_64 && !defined(HALFSCALAR_EMULATE_LANES)
namespace mulx_target = mulx;
#else
namespace mulx_target = portable;
#endif

#if defined(HALFSCALAR_EMULATE_LANES)
namespace vector_target = emulated;
#elif HALFSCALAR_HAS_AVX512
namespace vector_target = avx512;
#else
namespace vector_target = portable;
#endif

inline Target resolve(Target target) noexcept { return target == Target::automatic ? best_target() : target; }

}  // namespace HALFSCALAR_DETAIL

/// The address of a kernel function in a target, which must be resolved and supported.
#define HALFSCALAR_KERNEL_OF(target, ...)                                                            \
  ((target) == ::halfscalar::Target::avx512_ifma ? &::halfscalar::detail::vector_target::__VA_ARGS__ \
   : (target) == ::halfscalar::Target::mulx      ? &::halfscalar::detail::mulx_target::__VA_ARGS__   \
                                                 : &::halfscalar::detail::portable::__VA_ARGS__)
