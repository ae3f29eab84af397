use halfscalar::{
    EcdsaP256, EcdsaP256Der, EcdsaP384, EcdsaP384Der, EcdsaP521, EcdsaP521Der, Ed448, Ed448ph, Hash, Options,
    Reason, Rules, Sr25519,
};

use crate::{Row, check, edge_table};

fn ecdsa_rows(curve: &str, form: &str) -> Vec<Row> {
    edge_table("ecdsa")
        .into_iter()
        .filter(|row| row.text["curve"] == curve && row.text["form"] == form)
        .collect()
}

fn by_openssl(row: &Row) -> bool {
    row.text["openssl"] == "1"
}

#[test]
fn have_the_recorded_verdicts() {
    let options = Options::new().rules(Rules::OpenSsl);
    check(None::<Ed448>, &edge_table("ed448"), options, by_openssl);
    check(None::<Sr25519>, &edge_table("sr25519"), Options::new(), |row| row.text["expect"] == "1");

    let options = options.hash(Hash::Prehashed);
    check(None::<EcdsaP256>, &ecdsa_rows("p256", "fixed"), options, by_openssl);
    check(None::<EcdsaP256Der>, &ecdsa_rows("p256", "der"), options, by_openssl);
    check(None::<EcdsaP384>, &ecdsa_rows("p384", "fixed"), options, by_openssl);
    check(None::<EcdsaP384Der>, &ecdsa_rows("p384", "der"), options, by_openssl);
    check(None::<EcdsaP521>, &ecdsa_rows("p521", "fixed"), options, by_openssl);
    check(None::<EcdsaP521Der>, &ecdsa_rows("p521", "der"), options, by_openssl);
}

#[test]
fn a_digest_must_have_the_size_of_the_hash() {
    let row = &ecdsa_rows("p256", "fixed")[0];
    let with =
        |hash, digest| EcdsaP256::verify_digest(&row.key, digest, &row.signature, &Options::new().hash(hash));
    // Only the first 32 bytes count on this curve.
    let digest = [&row.message[..], &[9; 32]].concat();
    for (hash, size) in [(Hash::Usual, 32), (Hash::Sha256, 32), (Hash::Sha384, 48), (Hash::Sha512, 64)] {
        assert_eq!(with(hash, &digest[..size]), Ok(()));
        assert_eq!(with(hash, &digest[..size - 1]).unwrap_err().reason(), Reason::DigestSize);
    }
    let too_short = Ed448ph::verify_digest(&[0; 57], &[0; 63], &[0; 114], &Options::new());
    assert_eq!(too_short.unwrap_err().reason(), Reason::DigestSize);
}
