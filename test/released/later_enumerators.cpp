// The numbers of the enumerators that came after release 0.1.0. This file need only compile.
#include <halfscalar.h>

#include <halfscalar/karati/methods.hpp>
#include <halfscalar/scheme/ecdsa/ecdsa.hpp>

#include "enumerators.hpp"

namespace released {

using halfscalar::EcdsaForm, halfscalar::FileEncoding, halfscalar::KeyForm, halfscalar::KeyKind;
using halfscalar::KaratiMethod, halfscalar::KaratiOutcome, halfscalar::Randomiser;

static_assert(count_from(19, Reason::batch_too_large));
static_assert(count_from(55, Reason::signature_encoding, Reason::r_out_of_range, Reason::s_high,
                         Reason::recovery_id));
static_assert(count_from(60, Reason::message_refused));
static_assert(count_from(20, FileError::restricted_key));
static_assert(count_from(4, Target::avx2, Target::avx512_fma, Target::umulh, Target::neon));
static_assert(count_from(6, Rules::libsecp256k1));

static_assert(count_from(0, EcdsaForm::fixed, EcdsaForm::der, EcdsaForm::recoverable, EcdsaForm::lax_der));
static_assert(count_from(0, KeyKind::none, KeyKind::ed25519, KeyKind::ed448, KeyKind::p256, KeyKind::p384,
                         KeyKind::p521, KeyKind::secp256k1, KeyKind::bip340));
static_assert(count_from(0, KeyForm::bare, KeyForm::der, KeyForm::certificate, KeyForm::openssh, KeyForm::jwk,
                         KeyForm::dns, KeyForm::minisign, KeyForm::signify, KeyForm::minisign_or_signify));
static_assert(count_from(0, FileEncoding::automatic, FileEncoding::raw, FileEncoding::hex,
                         FileEncoding::base64, FileEncoding::base58));

static_assert(count_from(0, KaratiMethod::n, KaratiMethod::n_prime, KaratiMethod::s1, KaratiMethod::s1_prime,
                         KaratiMethod::s2, KaratiMethod::s2_prime, KaratiMethod::s3, KaratiMethod::s3_gcd,
                         KaratiMethod::sp, KaratiMethod::sp_gcd));
static_assert(count_from(0, Randomiser::ladder, Randomiser::numeric, Randomiser::seminumeric));
static_assert(count_from(0, KaratiOutcome::undecided, KaratiOutcome::unbalanced, KaratiOutcome::balanced));

// The C interface's schemes. src/capi ties its other numbers to those above.
static_assert(HALFSCALAR_SR25519 == 7 && HALFSCALAR_PREHASHED == 256);
static_assert(HALFSCALAR_ECDSA_P256 == 8 && HALFSCALAR_ECDSA_P256_DER == 9);
static_assert(HALFSCALAR_ECDSA_P384 == 10 && HALFSCALAR_ECDSA_P384_DER == 11);
static_assert(HALFSCALAR_ECDSA_P521 == 12 && HALFSCALAR_ECDSA_P521_DER == 13);
static_assert(HALFSCALAR_ECDSA_SECP256K1 == 14 && HALFSCALAR_ECDSA_SECP256K1_DER == 15);
static_assert(HALFSCALAR_ECDSA_SECP256K1_RECOVERABLE == 16 && HALFSCALAR_ECDSA_SECP256K1_LAX_DER == 17);

}  // namespace released
