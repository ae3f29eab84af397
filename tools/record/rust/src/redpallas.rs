//! RedPallas, as Zcash's Orchard authorises a spend with it.

use group::ff::{FromUniformBytes, PrimeField};
use pasta_curves::pallas::Scalar;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::RngCore;
use rand_chacha_later::rand_core::SeedableRng;
use reddsa::orchard::SpendAuth;

use crate::{Scheme, Signed, Word};

type SigningKey = reddsa::SigningKey<SpendAuth>;
type VerificationKey = reddsa::VerificationKey<SpendAuth>;

pub struct RedPallas;

impl Scheme for RedPallas {
    const P: &str = "40000000000000000000000000000000224698fc094cf91b992d30ed00000001";
    const ORDER: &str = "40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001";
    /// With R and the key, these pass the end of BLAKE2b's first block.
    const SIZES: usize = 67;

    fn sign(rng: &mut ChaCha8Rng, message: &[u8], context: &[u8]) -> Signed {
        let mut rng = rand_chacha_later::ChaCha8Rng::seed_from_u64(rng.next_u64());
        let secret = SigningKey::new(&mut rng);
        let signature: [u8; 64] = secret.sign(&mut rng, message).into();
        Signed::new(&Word::from(VerificationKey::from(&secret)), &signature, message, context)
    }

    fn key_decodes(key: &Word) -> bool {
        VerificationKey::try_from(*key).is_ok()
    }

    fn verify(signed: &Signed) -> bool {
        VerificationKey::try_from(signed.key)
            .and_then(|key| key.verify(&signed.message, &signed.signature().into()))
            .is_ok()
    }

    fn multiple(k: u64) -> Word {
        VerificationKey::from(&SigningKey::from_bytes(&Scalar::from(k).to_repr()).unwrap()).into()
    }

    fn respond(signed: &Signed, secret: u64, nonce: u64) -> Word {
        let input = [&signed.r[..], &signed.key, &signed.message].concat();
        let digest = blake2b_simd::Params::new().personal(b"Zcash_RedPallasH").hash(&input);
        let h = Scalar::from_uniform_bytes(digest.as_array());
        (Scalar::from(nonce) + h * Scalar::from(secret)).to_repr()
    }
}
