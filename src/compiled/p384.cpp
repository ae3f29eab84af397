// The compiled calls of ECDSA on P-384.
#include <ecdsa/p384.hpp>

#include "ecdsa_scheme.hpp"

HALFSCALAR_INSTANTIATE_ECDSA(halfscalar::NistP384, false);
HALFSCALAR_INSTANTIATE_ECDSA(halfscalar::NistP384, true);

namespace halfscalar::compiled {

const AnyScheme* families::p384(SchemeName name) noexcept {
  return ecdsa_if_named<NistP384, Algorithm::ecdsa_p384>(name, HashChoice::sha384);
}

}  // namespace halfscalar::compiled
