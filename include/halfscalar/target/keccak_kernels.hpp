// The kernel that only SHAKE and Merlin need: a list for target/each_pass.hpp.
#ifdef HALFSCALAR_LATER_PASS
#undef HALFSCALAR_HASH_KECCAK_KERNEL
#endif

#include <halfscalar/hash/keccak.kernel.hpp>
