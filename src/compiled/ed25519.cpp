// The compiled calls of Ed25519 and its variants.
#include <ed25519/ed25519.hpp>

HALFSCALAR_INSTANTIATE(halfscalar::Ed25519::Scheme);
HALFSCALAR_INSTANTIATE(halfscalar::Ed25519ctx::Scheme);
HALFSCALAR_INSTANTIATE(halfscalar::Ed25519ph::Scheme);
