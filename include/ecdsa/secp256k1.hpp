// ECDSA on secp256k1, the curve of Bitcoin and Ethereum.
#pragma once

#include <bip340/secp256k1.hpp>
#include <ecdsa/ecdsa.hpp>

namespace halfscalar {

using EcdsaSecp256k1 = Verifier<Ecdsa<Secp256k1, Sha256>>;

}  // namespace halfscalar

HALFSCALAR_EACH_ECDSA(HALFSCALAR_SHIPPED, halfscalar::Secp256k1, halfscalar::Sha256);
HALFSCALAR_SHIPPED(
    halfscalar::Ecdsa<halfscalar::Secp256k1, halfscalar::Prehashed, halfscalar::EcdsaForm::recoverable>);
HALFSCALAR_SHIPPED_RECOVERY(halfscalar::Secp256k1);
