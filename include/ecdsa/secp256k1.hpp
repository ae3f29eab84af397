// ECDSA on secp256k1, the curve of Bitcoin and Ethereum.
#pragma once

#include <bip340/secp256k1.hpp>
#include <ecdsa/ecdsa.hpp>

namespace halfscalar {

using EcdsaSecp256k1 = Verifier<Ecdsa<Secp256k1, Sha256>>;

}  // namespace halfscalar

HALFSCALAR_SHIPPED_ECDSA(halfscalar::Secp256k1, false);
HALFSCALAR_SHIPPED_ECDSA(halfscalar::Secp256k1, true);
HALFSCALAR_SHIPPED_RECOVERY(halfscalar::Secp256k1);
