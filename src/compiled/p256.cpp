// The compiled calls of ECDSA on P-256.
#include <ecdsa/p256.hpp>

HALFSCALAR_EACH_ECDSA(HALFSCALAR_INSTANTIATE, halfscalar::NistP256, halfscalar::Sha256);
