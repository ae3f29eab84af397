// The compiled calls of Ed448 and Ed448ph.
#include <ed448/ed448.hpp>

#include "schnorr_scheme.hpp"

HALFSCALAR_INSTANTIATE(halfscalar::Ed448::Scheme);
HALFSCALAR_INSTANTIATE(halfscalar::Ed448ph::Scheme);

namespace halfscalar::compiled {

const AnyScheme* families::ed448(SchemeName name) noexcept {
  if (const AnyScheme* const scheme = schnorr_if_named<Ed448, Algorithm::ed448>(name)) return scheme;
  return schnorr_if_named<Ed448ph, Algorithm::ed448ph, Algorithm::ed448>(name);
}

}  // namespace halfscalar::compiled
