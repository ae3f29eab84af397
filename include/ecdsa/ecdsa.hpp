// ECDSA on any Weierstrass curve of prime order: Ecdsa, EcdsaForm, Prehashed and Recovery.
#pragma once

#include <halfscalar/api/ecdsa_calls.hpp>
#include <halfscalar/api/recovery.hpp>
#include <halfscalar/api/verifier.hpp>
