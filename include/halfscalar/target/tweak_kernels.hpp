// The kernel that only tweak checks need: a list for target/each_pass.hpp.
#ifdef HALFSCALAR_LATER_PASS
#undef HALFSCALAR_VERIFY_TWEAK_KERNEL
#endif

#include <halfscalar/verify/tweak.kernel.hpp>
