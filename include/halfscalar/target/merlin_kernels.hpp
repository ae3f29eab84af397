// The kernels that only schemes with a Merlin transcript need: a list for target/each_pass.hpp.
#ifdef HALFSCALAR_LATER_PASS
#undef HALFSCALAR_HASH_MERLIN_KERNEL
#undef HALFSCALAR_VERIFY_READ_TRANSCRIPTS_KERNEL
#endif

#include <halfscalar/verify/read_transcripts.kernel.hpp>
