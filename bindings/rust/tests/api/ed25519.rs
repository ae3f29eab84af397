use ed25519_dalek::{Signature, Signer, SigningKey, Verifier, VerifyingKey};
use halfscalar::{Cache, Ed25519, Ed25519ctx, Ed25519ph, Hash, Options, Reason, Rules};

use crate::{Row, check, edge_table};

fn for_dalek(row: &Row) -> Option<(VerifyingKey, Signature)> {
    Some((row.key[..].try_into().ok()?, Signature::from_slice(&row.signature).ok()?))
}

fn signed(message: &[u8]) -> ([u8; 32], [u8; 64]) {
    let signer = SigningKey::from_bytes(&[7; 32]);
    (signer.verifying_key().to_bytes(), signer.sign(message).to_bytes())
}

#[test]
fn has_the_verdicts_of_dalek() {
    let rows = edge_table("ed25519");
    check(None::<Ed25519>, &rows, Options::new().rules(Rules::DalekStrict), |row| {
        for_dalek(row).is_some_and(|(key, signature)| key.verify_strict(&row.message, &signature).is_ok())
    });
    check(None::<Ed25519>, &rows, Options::new().rules(Rules::OpenSsl), |row| {
        for_dalek(row).is_some_and(|(key, signature)| key.verify(&row.message, &signature).is_ok())
    });
}

#[test]
fn has_the_recorded_verdicts_of_the_other_rules() {
    let rows = edge_table("ed25519");
    for (rules, column) in [
        (Rules::Standard, "standard_model"),
        (Rules::Rfc8032, "rfc8032_model"),
        (Rules::Zip215, "zip215"),
        (Rules::Libsodium, "libsodium"),
    ] {
        check(None::<Ed25519>, &rows, Options::new().rules(rules), |row| row.text[column] == "1");
    }
}

#[test]
fn errors_name_the_reason() {
    let (key, signature) = signed(b"");
    let with = |options| Ed25519::verify_with(&key, b"", &signature, &options);
    assert_eq!(Ed25519::verify(&key, b"", &signature), Ok(()));
    for (result, reason) in [
        (Ed25519::verify(&key, b"x", &signature), Reason::Mismatch),
        (Ed25519::verify(&[], b"", &signature), Reason::KeySize),
        (Ed25519::verify(&[0; 32], b"", &signature), Reason::KeyOrder),
        (Ed25519::verify(&key, b"", &signature[1..]), Reason::SignatureSize),
        (Ed25519::verify_batch(&[], &Options::new()), Reason::EmptyBatch),
        (Ed25519::verify_digest(&key, &[0; 64], &signature, &Options::new()), Reason::BadArgument),
        (Ed25519ph::verify_digest(&key, &[0; 63], &signature, &Options::new()), Reason::DigestSize),
        (Ed25519ctx::verify(&key, b"", &signature), Reason::ContextRequired),
        (with(Options::new().context(b"x")), Reason::ContextNotAllowed),
        (with(Options::new().rules(Rules::Libsecp256k1)), Reason::UnsupportedRules),
        (with(Options::new().hash(Hash::Prehashed)), Reason::BadArgument),
    ] {
        assert_eq!(result.unwrap_err().reason(), reason);
    }
    assert_eq!(Ed25519::verify_each(&[], &Options::new()), []);
    assert_eq!(Ed25519::verify_batch_each(&[], &Options::new()), []);

    let as_text = Ed25519::verify(hex::encode(key).as_bytes(), b"", &signature).unwrap_err();
    assert!(as_text.to_string().contains("text"), "{as_text}");
}

#[test]
fn threads_share_a_cache() {
    let (key, signature) = signed(b"hello");
    let cache = Cache::new(1 << 20);
    let options = Options::new().cache(&cache);
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..100 {
                    assert!(Ed25519::verify_with(&key, b"hello", &signature, &options).is_ok());
                    assert!(Ed25519::verify_with(&key, b"other", &signature, &options).is_err());
                }
            });
        }
    });
    let stats = cache.stats();
    assert_eq!(stats.hits + stats.misses, 800);
    assert!(stats.hits > 0 && (1..=1 << 20).contains(&stats.bytes));
}
