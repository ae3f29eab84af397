// Every kernel header. A pass must include them all, or their guards fall out of step: see passes.hpp.
#include <halfscalar/lanes/memory.kernel.hpp>
#include <halfscalar/halve/lanes.kernel.hpp>
