// The other shipped forms of ECDSA as Subjects. Most soak builds do without them.
#include <ecdsa/p384.hpp>
#include <ecdsa/p521.hpp>
#include <ecdsa/secp256k1.hpp>

#include "trust/ecdsa.hpp"
#include "trust/subject_of.hpp"

namespace halfscalar::trust {

template <class Curve>
using Fixed = Verifier<Ecdsa<Curve, Prehashed>>;
template <class Curve>
using Der = Verifier<Ecdsa<Curve, Prehashed, EcdsaForm::der>>;

constinit const EcdsaSubject p384 = {subject_of<Fixed<NistP384>>("p384"), "p384", "fixed"};
constinit const EcdsaSubject p384_der = {subject_of<Der<NistP384>>("p384/der"), "p384", "der"};
constinit const EcdsaSubject p521 = {subject_of<Fixed<NistP521>>("p521"), "p521", "fixed"};
constinit const EcdsaSubject p521_der = {subject_of<Der<NistP521>>("p521/der"), "p521", "der"};
constinit const EcdsaSubject secp256k1 = {subject_of<Fixed<Secp256k1>>("secp256k1"), "secp256k1", "fixed"};
constinit const EcdsaSubject secp256k1_der = {subject_of<Der<Secp256k1>>("secp256k1/der"), "secp256k1",
                                              "der"};

}  // namespace halfscalar::trust
