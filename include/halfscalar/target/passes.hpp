// Compiles the kernels that every verifier needs, for each back end.
#pragma once

#define HALFSCALAR_KERNEL_LIST <halfscalar/target/kernels.hpp>
#include <halfscalar/target/each_pass.hpp>
