// The compiled calls of Sr25519.
#include <sr25519/sr25519.hpp>

HALFSCALAR_INSTANTIATE(halfscalar::Sr25519::Scheme);
