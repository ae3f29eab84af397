// The compiled calls of ECDSA on P-256.
#include <ecdsa/p256.hpp>

#include "ecdsa_scheme.hpp"

HALFSCALAR_INSTANTIATE_ECDSA(halfscalar::NistP256, false);
HALFSCALAR_INSTANTIATE_ECDSA(halfscalar::NistP256, true);

namespace halfscalar::compiled {

const AnyScheme* families::p256(SchemeName name) noexcept {
  return ecdsa_if_named<NistP256, Algorithm::ecdsa_p256>(name, HashChoice::sha256);
}

}  // namespace halfscalar::compiled
