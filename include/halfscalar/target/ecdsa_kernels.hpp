// The kernels that ECDSA adds: a list for target/each_pass.hpp.
#ifdef HALFSCALAR_LATER_PASS
#undef HALFSCALAR_VERIFY_ECDSA_HALVED_X_KERNEL
#undef HALFSCALAR_VERIFY_ECDSA_RECOVERY_KERNEL
#undef HALFSCALAR_VERIFY_ECDSA_SEC1_KERNEL
#undef HALFSCALAR_VERIFY_ECDSA_X_ONLY_KERNEL
#undef HALFSCALAR_VERIFY_READ_DIGESTS_KERNEL
#endif

#include <halfscalar/verify/ecdsa/recovery.kernel.hpp>
#include <halfscalar/verify/ecdsa/x_only.kernel.hpp>
#include <halfscalar/verify/read_digests.kernel.hpp>
