// The kernels that only TwoCoreVerifier needs: a list for target/each_pass.hpp.
#ifdef HALFSCALAR_LATER_PASS
#undef HALFSCALAR_VERIFY_TWO_CORES_HALF_KERNEL
#endif

#include <halfscalar/verify/two_cores/half.kernel.hpp>
