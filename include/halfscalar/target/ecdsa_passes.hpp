// Compiles the kernels of ECDSA for each back end. Only files that use ECDSA read them.
#pragma once

#include <halfscalar/target/general_passes.hpp>

#define HALFSCALAR_KERNEL_LIST <halfscalar/target/ecdsa_kernels.hpp>
#include <halfscalar/target/each_pass.hpp>
