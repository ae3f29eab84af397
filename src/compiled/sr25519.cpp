// The compiled calls of Sr25519.
#include <sr25519/sr25519.hpp>

#include "schnorr_scheme.hpp"

HALFSCALAR_INSTANTIATE(halfscalar::Sr25519::Scheme);

namespace halfscalar::compiled {

const AnyScheme* families::sr25519(SchemeName name) noexcept {
  return schnorr_if_named<Sr25519, Algorithm::sr25519>(name);
}

}  // namespace halfscalar::compiled
