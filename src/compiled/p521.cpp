// The compiled calls of ECDSA on P-521.
#include <ecdsa/p521.hpp>

HALFSCALAR_EACH_ECDSA(HALFSCALAR_INSTANTIATE, halfscalar::NistP521, halfscalar::Sha512);
