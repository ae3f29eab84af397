//! A verifier for each scheme, by its number in `halfscalar.h`.

use crate::Verifier;

/// Ed25519, as in RFC 8032.
#[cfg(feature = "ed25519")]
pub type Ed25519 = Verifier<1>;
/// Ed25519ctx, which needs a context.
#[cfg(feature = "ed25519")]
pub type Ed25519ctx = Verifier<2>;
/// Ed25519ph, which signs the message's SHA-512.
#[cfg(feature = "ed25519")]
pub type Ed25519ph = Verifier<3>;
/// Ed448, as in RFC 8032.
#[cfg(feature = "ed448")]
pub type Ed448 = Verifier<4>;
/// Ed448ph, which signs the message's SHAKE256.
#[cfg(feature = "ed448")]
pub type Ed448ph = Verifier<5>;
/// Schnorr signatures as in BIP 340.
#[cfg(feature = "bip340")]
pub type Bip340 = Verifier<6>;
/// schnorrkel's `verify_simple`. Substrate's context is `substrate`.
#[cfg(feature = "sr25519")]
pub type Sr25519 = Verifier<7>;
/// ECDSA on P-256, with r and s end to end.
#[cfg(feature = "p256")]
pub type EcdsaP256 = Verifier<8>;
/// ECDSA on P-256, in strict DER.
#[cfg(feature = "p256")]
pub type EcdsaP256Der = Verifier<9>;
/// ECDSA on P-384, with r and s end to end.
#[cfg(feature = "p384")]
pub type EcdsaP384 = Verifier<10>;
/// ECDSA on P-384, in strict DER.
#[cfg(feature = "p384")]
pub type EcdsaP384Der = Verifier<11>;
/// ECDSA on P-521, with r and s end to end.
#[cfg(feature = "p521")]
pub type EcdsaP521 = Verifier<12>;
/// ECDSA on P-521, in strict DER.
#[cfg(feature = "p521")]
pub type EcdsaP521Der = Verifier<13>;
/// ECDSA on secp256k1, with r and s end to end.
#[cfg(feature = "secp256k1")]
pub type EcdsaSecp256k1 = Verifier<14>;
/// ECDSA on secp256k1, in strict DER.
#[cfg(feature = "secp256k1")]
pub type EcdsaSecp256k1Der = Verifier<15>;
/// ECDSA on secp256k1, as r, s and v. The options must name a [`Hash`](crate::Hash).
#[cfg(feature = "secp256k1")]
pub type EcdsaSecp256k1Recoverable = Verifier<16>;
/// ECDSA on secp256k1, in DER as loosely as Bitcoin Core reads it. Bitcoin's consensus also needs
/// [`Rules::OpenSsl`](crate::Rules::OpenSsl).
#[cfg(feature = "secp256k1")]
pub type EcdsaSecp256k1LaxDer = Verifier<17>;
