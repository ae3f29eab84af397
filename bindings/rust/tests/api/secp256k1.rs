use halfscalar::{
    Bip340, EcdsaSecp256k1, EcdsaSecp256k1Der, EcdsaSecp256k1LaxDer, EcdsaSecp256k1Recoverable, Hash, Item,
    Options, Pool, Reason, RecoveredKey, Recovery, RecoveryItem, Rules, Taproot, Tweak,
};
use secp256k1::ecdsa::{RecoverableSignature, RecoveryId, Signature};
use secp256k1::{Keypair, Message, Parity, PublicKey, Scalar, XOnlyPublicKey, schnorr};

use crate::{Row, check, edge_table};

fn digest_of(row: &Row) -> Message {
    Message::from_digest(row.message[..].try_into().unwrap())
}

#[test]
fn ecdsa_has_the_verdicts_of_rust_secp256k1() {
    // That library takes only digests of 32 bytes.
    let (der, fixed): (Vec<_>, Vec<_>) = edge_table("ecdsa")
        .into_iter()
        .filter(|row| row.text["curve"] == "secp256k1" && row.message.len() == 32)
        .partition(|row| row.text["form"] == "der");
    let accepts = |row: &Row, signature: Option<Signature>| {
        let key = PublicKey::from_slice(&row.key).ok();
        key.zip(signature).is_some_and(|(key, signature)| signature.verify(digest_of(row), &key).is_ok())
    };
    let options = Options::new().rules(Rules::Libsecp256k1).hash(Hash::Prehashed);
    check(None::<EcdsaSecp256k1>, &fixed, options, |row| {
        accepts(row, Signature::from_compact(&row.signature).ok())
    });
    check(None::<EcdsaSecp256k1Der>, &der, options, |row| {
        accepts(row, Signature::from_der(&row.signature).ok())
    });
}

fn recovered_by_peer(row: &Row) -> Option<RecoveredKey> {
    let (v, r_and_s) = row.signature.split_last()?;
    let signature =
        RecoverableSignature::from_compact(r_and_s, RecoveryId::try_from(i32::from(*v)).ok()?).ok()?;
    Some(signature.recover(digest_of(row)).ok()?.serialize_uncompressed())
}

#[test]
fn recovery_gives_the_keys_of_rust_secp256k1() {
    let rows = edge_table("ecdsa_recover");
    let expected: Vec<_> = rows.iter().map(recovered_by_peer).collect();
    assert!(expected.contains(&None) && expected.iter().any(Option::is_some));
    let items: Vec<_> =
        rows.iter().map(|row| RecoveryItem { digest: &row.message, signature: &row.signature }).collect();

    let singly: Vec<_> =
        items.iter().map(|item| Recovery::recover(item.digest, item.signature).ok()).collect();
    assert_eq!(singly, expected);
    let in_bulk = Recovery::recover_each(&items, &Options::new().hash(Hash::Sha256).pool(&Pool::new(2)));
    assert_eq!(in_bulk.into_iter().map(Result::ok).collect::<Vec<_>>(), expected);
    assert_eq!(Recovery::recover(&[1; 32], &[27; 65]).unwrap_err().reason(), Reason::RecoveryId);

    let options = Options::new().hash(Hash::Prehashed);
    check(None::<EcdsaSecp256k1Recoverable>, &rows, options, |row| recovered_by_peer(row).is_some());
}

#[test]
fn bip340_has_the_verdicts_of_rust_secp256k1() {
    // An honest signature, and then each byte of its key and of itself set to 0 and to 255.
    let signer = Keypair::from_secret_bytes([7; 32]).unwrap();
    let message = b"of any length";
    let key = signer.x_only_public_key().0.to_byte_array();
    let honest = [&key[..], &schnorr::sign_no_aux_rand(message, &signer).to_byte_array()].concat();
    let row = |bytes: Vec<u8>| Row {
        text: [("bytes".into(), hex::encode(&bytes))].into(),
        key: bytes[..32].into(),
        message: message.into(),
        signature: bytes[32..].into(),
        context: vec![],
    };
    let changed = |i: usize| [&honest[..i / 2], &[[0, 255][i % 2]], &honest[i / 2 + 1..]].concat();
    let rows: Vec<_> = (0..2 * honest.len()).map(changed).chain([honest.clone()]).map(row).collect();
    check(None::<Bip340>, &rows, Options::new(), |row| {
        let signature = schnorr::Signature::from_byte_array(row.signature[..].try_into().unwrap());
        XOnlyPublicKey::from_byte_array(row.key[..].try_into().unwrap())
            .is_ok_and(|key| signature.verify(&row.message, &key).is_ok())
    });
}

#[test]
fn lax_der_has_the_verdicts_of_rust_secp256k1() {
    // The crafted spellings, and then two of them with each byte in turn set to each telling value.
    let mut rows = edge_table("lax_der");
    let mut changed = vec![];
    for row in rows.iter().filter(|row| ["strict", "long_forms"].contains(&&row.text["kind"][..])) {
        for place in 0..row.signature.len() {
            for byte in [0, 1, 2, 0x30, 0x7f, 0x80, 0x81, 0x84, 0xff] {
                let mut signature = row.signature.clone();
                signature[place] = byte;
                let text = [("sig".into(), hex::encode(&signature))].into();
                let (key, message) = (row.key.clone(), row.message.clone());
                changed.push(Row { text, key, message, signature, context: vec![] });
            }
        }
    }
    rows.extend(changed);
    check(
        None::<EcdsaSecp256k1LaxDer>,
        &rows,
        Options::new().rules(Rules::OpenSsl).hash(Hash::Prehashed),
        |row| {
            let parsed =
                PublicKey::from_slice(&row.key).ok().zip(Signature::from_der_lax(&row.signature).ok());
            parsed.is_some_and(|(key, mut signature)| {
                signature.normalize_s();
                signature.verify(digest_of(row), &key).is_ok()
            })
        },
    );
}

/// The internal key, the tweak, the output key and its parity, end to end.
fn tweak_of(bytes: &[u8]) -> Tweak<'_> {
    Tweak { internal_key: &bytes[..32], tweak: &bytes[32..64], output_key: &bytes[64..96], parity: bytes[96] }
}

fn peer_accepts(tweak: &Tweak) -> Option<bool> {
    let key = |bytes: &[u8]| XOnlyPublicKey::from_byte_array(bytes.try_into().unwrap()).ok();
    let scalar = Scalar::from_be_bytes(tweak.tweak.try_into().unwrap()).ok()?;
    let parity = Parity::from_u8(tweak.parity).ok()?;
    Some(key(tweak.internal_key)?.tweak_add_check(&key(tweak.output_key)?, parity, scalar))
}

#[test]
fn tweaks_have_the_verdicts_of_rust_secp256k1() {
    let signer = Keypair::from_secret_bytes([7; 32]).unwrap();
    let (internal, tweak) = (signer.x_only_public_key().0, [255, 1].repeat(16));
    let (output, parity) =
        internal.add_tweak(&Scalar::from_be_bytes(tweak[..].try_into().unwrap()).unwrap()).unwrap();
    let key = internal.to_byte_array();
    let honest = [&key[..], &tweak, &output.to_byte_array(), &[parity.to_u8()]].concat();
    let changed = |i: usize| [&honest[..i / 3], &[[0, 1, 255][i % 3]], &honest[i / 3 + 1..]].concat();
    let rows: Vec<_> = (0..3 * honest.len()).map(changed).collect();
    let tweaks: Vec<_> = rows.iter().map(|bytes| tweak_of(bytes)).collect();

    let signature = schnorr::sign_no_aux_rand(b"spend", &signer).to_byte_array();
    let signatures = [Item::new(&key, b"spend", &signature), Item::new(&key, b"other", &signature)];
    let results = Taproot::verify_batch_each(&signatures, &tweaks, &Options::new().pool(&Pool::new(2)));
    assert_eq!(results.len(), 2 + tweaks.len());
    assert_eq!((results[0], results[1].unwrap_err().reason()), (Ok(()), Reason::Mismatch));
    for (tweak, result) in tweaks.iter().zip(&results[2..]) {
        assert_eq!(result.is_ok(), peer_accepts(tweak) == Some(true), "{tweak:?}");
        assert_eq!(*result, Taproot::verify_tweak(tweak));
    }

    let (valid, options) = ([tweak_of(&honest)], Options::new());
    assert_eq!(Taproot::verify_batch(&signatures[..1], &valid, &options), Ok(()));
    assert_eq!(Taproot::verify_batch(&[], &valid, &options), Ok(()));
    assert!(Taproot::verify_batch(&signatures, &valid, &options).is_err());
    assert!(Taproot::verify_batch(&signatures[..1], &tweaks, &options).is_err());
    assert_eq!(Taproot::verify_batch(&[], &[], &options).unwrap_err().reason(), Reason::EmptyBatch);
}
