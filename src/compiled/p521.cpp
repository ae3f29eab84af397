// The compiled calls of ECDSA on P-521.
#include <ecdsa/p521.hpp>

#include "ecdsa_scheme.hpp"

HALFSCALAR_INSTANTIATE_ECDSA(halfscalar::NistP521, false);
HALFSCALAR_INSTANTIATE_ECDSA(halfscalar::NistP521, true);

namespace halfscalar::compiled {

const AnyScheme* families::p521(SchemeName name) noexcept {
  return ecdsa_if_named<NistP521, Algorithm::ecdsa_p521>(name, HashChoice::sha512);
}

}  // namespace halfscalar::compiled
