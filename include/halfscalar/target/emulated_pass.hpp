// One more pass over the kernels, on emulated lanes. It is for tests.
#pragma once

#include <halfscalar/lanes/emulated.hpp>
#include <halfscalar/lanes/emulated_reals.hpp>
#include <halfscalar/target/passes.hpp>

#undef HALFSCALAR_PASS
#define HALFSCALAR_PASS emulated
#define HALFSCALAR_LATER_PASS

namespace HALFSCALAR_KERNELS {
namespace scalar = portable;
}  // namespace HALFSCALAR_KERNELS
#include <halfscalar/target/kernels.hpp>
