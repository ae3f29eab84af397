//! schnorrkel, with the empty signing context.

use schnorrkel::{PublicKey, Signature, signing_context};

use crate::{Curve, Item, Peer};

fn decode(key: &[u8]) -> Option<PublicKey> {
    PublicKey::from_bytes(key).ok()
}

fn signature(item: &Item) -> Option<Signature> {
    Signature::from_bytes(item.signature).ok()
}

fn verify(key: &PublicKey, item: &Item) -> bool {
    signature(item).is_some_and(|signature| key.verify_simple(b"", item.message, &signature).is_ok())
}

fn verify_batch(items: &[Item]) -> bool {
    let keys: Option<Vec<_>> = items.iter().map(|item| decode(item.key)).collect();
    let signatures: Option<Vec<_>> = items.iter().map(signature).collect();
    let context = signing_context(b"");
    let transcripts = items.iter().map(|item| context.bytes(item.message));
    keys.zip(signatures).is_some_and(|(keys, signatures)| {
        schnorrkel::verify_batch(transcripts, &signatures, &keys, false).is_ok()
    })
}

pub fn peers() -> Vec<Peer> {
    vec![
        Peer::single(c"schnorrkel", decode, verify).on(Curve::Sr25519),
        Peer::batch(c"schnorrkel batch", verify_batch).on(Curve::Sr25519),
    ]
}
