// All that a curve or a scheme may need beyond passes.hpp, whose headers only declare these things. Ed25519's
// header does not read this one.
#pragma once

#include <halfscalar/group/own_coordinates.hpp>
#include <halfscalar/scheme/faulty_scheme.hpp>
#include <halfscalar/scheme/own_challenge.hpp>
#include <halfscalar/target/keccak_passes.hpp>

#define HALFSCALAR_KERNEL_LIST <halfscalar/target/general_kernels.hpp>
#include <halfscalar/target/each_pass.hpp>
