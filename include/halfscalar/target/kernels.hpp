// Every kernel header. A pass must include them all, or their guards fall out of step: see passes.hpp.
// These reach all the others.
#include <halfscalar/verify/batch.kernel.hpp>
#include <halfscalar/verify/read.kernel.hpp>
