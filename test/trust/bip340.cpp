// BIP-340 as a Subject.
#include <bip340/bip340.hpp>

#include "trust/subject_of.hpp"

namespace halfscalar::trust {

constinit const Subject bip340 = subject_of<Bip340>("bip340");

}  // namespace halfscalar::trust
