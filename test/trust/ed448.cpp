// Ed448 as a Subject.
#include <ed448/ed448.hpp>

#include "trust/subject_of.hpp"

namespace halfscalar::trust {

constinit const Subject ed448 = subject_of<Ed448>("ed448");

}  // namespace halfscalar::trust
