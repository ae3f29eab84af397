// The compiled calls of ECDSA on P-384.
#include <ecdsa/p384.hpp>

HALFSCALAR_EACH_ECDSA(HALFSCALAR_INSTANTIATE, halfscalar::NistP384, halfscalar::Sha384);
