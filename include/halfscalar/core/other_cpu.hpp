// In the place of x86.hpp and arm.hpp, for a build that has only the portable target. It computes with no
// doubles, so the floating-point environment is left alone.
#pragma once

#include <halfscalar/core/backend.hpp>
#include <halfscalar/core/once.hpp>

#if !HALFSCALAR_X86_64 && !HALFSCALAR_AARCH64
namespace HALFSCALAR_DETAIL::other_cpu {

using DefaultScope = PlainScope;
using TruncatingScope = PlainScope;

inline bool truncates_products() noexcept { return false; }
inline u32 read_model() noexcept { return 0; }

}  // namespace HALFSCALAR_DETAIL::other_cpu
#endif
