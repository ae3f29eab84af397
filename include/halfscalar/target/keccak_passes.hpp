// Compiles Keccak for each back end.
#pragma once

#include <halfscalar/hash/hash.hpp>
#include <halfscalar/target/passes.hpp>

#define HALFSCALAR_KERNEL_LIST <halfscalar/target/keccak_kernels.hpp>
#include <halfscalar/target/each_pass.hpp>
