// The compiled calls of BIP-340.
#include <bip340/bip340.hpp>

HALFSCALAR_INSTANTIATE(halfscalar::Bip340::Scheme);
