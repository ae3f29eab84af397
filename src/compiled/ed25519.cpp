// The compiled calls of Ed25519 and its variants.
#include <ed25519/ed25519.hpp>

#include "schnorr_scheme.hpp"

HALFSCALAR_INSTANTIATE(halfscalar::Ed25519::Scheme);
HALFSCALAR_INSTANTIATE(halfscalar::Ed25519ctx::Scheme);
HALFSCALAR_INSTANTIATE(halfscalar::Ed25519ph::Scheme);

namespace halfscalar::compiled {

const AnyScheme* families::ed25519(SchemeName name) noexcept {
  if (const AnyScheme* const scheme = schnorr_if_named<Ed25519, Algorithm::ed25519>(name)) return scheme;
  if (const AnyScheme* const scheme =
          schnorr_if_named<Ed25519ctx, Algorithm::ed25519ctx, Algorithm::ed25519>(name))
    return scheme;
  return schnorr_if_named<Ed25519ph, Algorithm::ed25519ph, Algorithm::ed25519>(name);
}

}  // namespace halfscalar::compiled
