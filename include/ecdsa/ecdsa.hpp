// ECDSA on any Weierstrass curve of prime order: Ecdsa, EcdsaForm, Prehashed and Recovery.
#pragma once

#include <halfscalar/api/recovery.hpp>
#include <halfscalar/api/verifier.hpp>

/// Applies a macro to the four schemes that the compiled library has for every curve.
#define HALFSCALAR_EACH_ECDSA(apply, Curve, Hash)                    \
  apply(halfscalar::Ecdsa<Curve, Hash>);                             \
  apply(halfscalar::Ecdsa<Curve, Hash, halfscalar::EcdsaForm::der>); \
  apply(halfscalar::Ecdsa<Curve, halfscalar::Prehashed>);            \
  apply(halfscalar::Ecdsa<Curve, halfscalar::Prehashed, halfscalar::EcdsaForm::der>)
