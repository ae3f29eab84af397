// The compiled calls of Ed448 and Ed448ph.
#include <ed448/ed448.hpp>

HALFSCALAR_INSTANTIATE(halfscalar::Ed448::Scheme);
HALFSCALAR_INSTANTIATE(halfscalar::Ed448ph::Scheme);
