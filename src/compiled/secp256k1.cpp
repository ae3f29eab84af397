// The compiled calls of BIP-340 and of ECDSA on secp256k1. In one file they share the curve's arithmetic.
#include <bip340/bip340.hpp>
#include <ecdsa/secp256k1.hpp>

HALFSCALAR_INSTANTIATE(halfscalar::Bip340::Scheme);
HALFSCALAR_EACH_ECDSA(HALFSCALAR_INSTANTIATE, halfscalar::Secp256k1, halfscalar::Sha256);
HALFSCALAR_INSTANTIATE(
    halfscalar::Ecdsa<halfscalar::Secp256k1, halfscalar::Prehashed, halfscalar::EcdsaForm::recoverable>);
HALFSCALAR_INSTANTIATE_RECOVERY(halfscalar::Secp256k1);
