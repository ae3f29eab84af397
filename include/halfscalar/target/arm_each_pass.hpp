// AArch64's part of each_pass.hpp, so it has no guard either. Every such CPU has these instructions.

#if defined(HALFSCALAR_KERNEL_LIST) && HALFSCALAR_AARCH64

// NOLINTBEGIN(readability-duplicate-include)
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS umulh
#include HALFSCALAR_KERNEL_LIST

#if HALFSCALAR_HAS_NEON
#include <halfscalar/field/split/neon_product.hpp>
#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS neon
#include HALFSCALAR_KERNEL_LIST
#endif
// NOLINTEND(readability-duplicate-include)

#endif
