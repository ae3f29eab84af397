use halfscalar::{
    Bip340, EcdsaSecp256k1, EcdsaSecp256k1Der, EcdsaSecp256k1Recoverable, Hash, Options, Pool, Reason,
    RecoveredKey, Recovery, RecoveryItem, Rules,
};
use secp256k1::ecdsa::{RecoverableSignature, RecoveryId, Signature};
use secp256k1::{Keypair, Message, PublicKey, XOnlyPublicKey, schnorr};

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
    let in_bulk = Recovery::recover_each(&items, &Options::new().pool(&Pool::new(2)));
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
