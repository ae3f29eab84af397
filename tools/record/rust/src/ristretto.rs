//! The two schemes on ristretto255.

use std::collections::BTreeMap;

use curve25519_dalek::{RistrettoPoint, Scalar};
use frost_ristretto255 as frost;
use rand_chacha::ChaCha8Rng;
use schnorrkel::context::{SigningTranscript, attach_rng};
use sha2::{Digest, Sha512};

use crate::{Scheme, Signed, Word, flip};

const P: &str = "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed";
const ORDER: &str = "1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed";

fn multiple(k: u64) -> Word {
    RistrettoPoint::mul_base(&Scalar::from(k)).compress().to_bytes()
}

fn response(h: Scalar, secret: u64, nonce: u64) -> Word {
    (Scalar::from(nonce) + h * Scalar::from(secret)).to_bytes()
}

pub struct Sr25519;

impl Scheme for Sr25519 {
    const P: &str = P;
    const ORDER: &str = ORDER;
    /// Every operation after the message then meets the end of STROBE's block of 166 bytes at each offset.
    const SIZES: usize = 166;
    const CONTEXT: &[u8] = b"substrate";

    fn sign(rng: &mut ChaCha8Rng, message: &[u8], context: &[u8]) -> Signed {
        let pair = schnorrkel::Keypair::generate_with(&mut *rng);
        let signature = pair.sign(attach_rng(schnorrkel::signing_context(context).bytes(message), rng));
        Signed::new(&pair.public.to_bytes(), &signature.to_bytes(), message, context)
    }

    fn key_decodes(key: &Word) -> bool {
        schnorrkel::PublicKey::from_bytes(key).is_ok()
    }

    fn verify(signed: &Signed) -> bool {
        schnorrkel::PublicKey::from_bytes(&signed.key)
            .and_then(|key| {
                let signature = schnorrkel::Signature::from_bytes(&signed.signature())?;
                key.verify_simple(&signed.context, &signed.message, &signature)
            })
            .is_ok()
    }

    fn multiple(k: u64) -> Word {
        multiple(k)
    }

    fn respond(signed: &Signed, secret: u64, nonce: u64) -> Word {
        let mut transcript = schnorrkel::signing_context(&signed.context).bytes(&signed.message);
        transcript.proto_name(b"Schnorr-sig");
        transcript.append_message(b"sign:pk", &signed.key);
        transcript.append_message(b"sign:R", &signed.r);
        flip(response(transcript.challenge_scalar(b"sign:c"), secret, nonce), 255)
    }
}

pub struct Frost;

impl Scheme for Frost {
    const P: &str = P;
    const ORDER: &str = ORDER;

    /// Both rounds, by two of three signers.
    fn sign(rng: &mut ChaCha8Rng, message: &[u8], context: &[u8]) -> Signed {
        let identifiers = frost::keys::IdentifierList::Default;
        let (shares, public) = frost::keys::generate_with_dealer(3, 2, identifiers, &mut *rng).unwrap();
        let mut signers = Vec::new();
        let mut commitments = BTreeMap::new();
        for (id, share) in shares.into_iter().take(2) {
            let keys = frost::keys::KeyPackage::try_from(share).unwrap();
            let (nonces, commitment) = frost::round1::commit(keys.signing_share(), rng);
            commitments.insert(id, commitment);
            signers.push((id, keys, nonces));
        }
        let package = frost::SigningPackage::new(commitments, message);
        let parts = signers
            .iter()
            .map(|(id, keys, nonces)| (*id, frost::round2::sign(&package, nonces, keys).unwrap()))
            .collect();
        let signature = frost::aggregate(&package, &parts, &public).unwrap().serialize().unwrap();
        Signed::new(&public.verifying_key().serialize().unwrap(), &signature, message, context)
    }

    fn key_decodes(key: &Word) -> bool {
        frost::VerifyingKey::deserialize(key).is_ok()
    }

    fn verify(signed: &Signed) -> bool {
        frost::VerifyingKey::deserialize(&signed.key)
            .and_then(|key| key.verify(&signed.message, &frost::Signature::deserialize(&signed.signature())?))
            .is_ok()
    }

    fn multiple(k: u64) -> Word {
        multiple(k)
    }

    fn respond(signed: &Signed, secret: u64, nonce: u64) -> Word {
        let input = [&b"FROST-RISTRETTO255-SHA512-v1chal"[..], &signed.r, &signed.key, &signed.message];
        response(Scalar::from_bytes_mod_order_wide(&Sha512::digest(input.concat()).into()), secret, nonce)
    }
}
