// The kernels that only schemes on Ristretto need: a list for target/each_pass.hpp.
#ifdef HALFSCALAR_LATER_PASS
#undef HALFSCALAR_SCHEME_RISTRETTO_KERNEL
#endif

#include <halfscalar/scheme/ristretto.kernel.hpp>
