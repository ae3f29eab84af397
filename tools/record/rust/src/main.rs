//! Prints a table of signatures, each with the verdict of the scheme's own crate.
//!
//! `cargo run -- sr25519|frost_ristretto255|redpallas`. The output is the same on every run.

mod redpallas;
mod ristretto;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// A point or a scalar, little-endian.
type Word = [u8; 32];

#[derive(Clone)]
struct Signed {
    key: Word,
    r: Word,
    s: Word,
    message: Vec<u8>,
    context: Vec<u8>,
}

impl Signed {
    fn new(key: &[u8], signature: &[u8], message: &[u8], context: &[u8]) -> Self {
        let word = |bytes: &[u8]| bytes.try_into().unwrap();
        let (r, s) = (word(&signature[..32]), word(&signature[32..]));
        Self { key: word(key), r, s, message: message.into(), context: context.into() }
    }

    fn signature(&self) -> [u8; 64] {
        [self.r, self.s].concat().try_into().unwrap()
    }
}

trait Scheme {
    /// The field's prime and the group's order, in hex.
    const P: &str;
    const ORDER: &str;
    /// Messages have each size below this.
    const SIZES: usize = 40;
    /// The usual context, or empty if the scheme takes none.
    const CONTEXT: &[u8] = b"";

    /// By the crate, with a new key.
    fn sign(rng: &mut ChaCha8Rng, message: &[u8], context: &[u8]) -> Signed;
    fn key_decodes(key: &Word) -> bool;
    fn verify(signed: &Signed) -> bool;

    /// The encoding of `k B`.
    fn multiple(k: u64) -> Word;
    /// `nonce + h secret`, with h hashed from the bytes as they stand.
    fn respond(signed: &Signed, secret: u64, nonce: u64) -> Word;
}

fn from_hex(text: &str) -> Word {
    hex::decode(text).unwrap().into_iter().rev().collect::<Vec<_>>().try_into().unwrap()
}

/// `a + sign * b`, modulo 2^256.
fn combine(a: Word, sign: i32, b: Word) -> Word {
    let mut carry = 0;
    std::array::from_fn(|i| {
        let sum = i32::from(a[i]) + sign * i32::from(b[i]) + carry;
        carry = sum >> 8;
        sum as u8
    })
}

fn small(value: u8) -> Word {
    std::array::from_fn(|i| if i == 0 { value } else { 0 })
}

fn flip(mut word: Word, bit: usize) -> Word {
    word[bit / 8] ^= 1 << (bit % 8);
    word
}

fn print<S: Scheme>(kind: &str, signed: &Signed) {
    let field = |bytes: &[u8]| if bytes.is_empty() { "-".into() } else { hex::encode(bytes) };
    let columns = [&signed.key[..], &signed.signature(), &signed.message, &signed.context].map(field);
    let (valid, decodes) = (S::verify(signed), S::key_decodes(&signed.key));
    println!("{kind}\t{}\t{}\t{}", columns.join("\t"), u8::from(valid), u8::from(decodes));
}

/// Other bytes for a point, which a careless decoder might take for it or for its opposite.
fn respellings<S: Scheme>(point: Word) -> [(&'static str, Word); 4] {
    let p = from_hex(S::P);
    [
        ("plain", point),
        ("plus_p", combine(point, 1, p)),
        ("p_minus", combine(p, -1, point)),
        ("top_bit", flip(point, 255)),
    ]
}

/// Signatures whose equation holds for the points that were meant, so that only the decoder can refuse them.
fn print_respelled<S: Scheme>(template: &Signed) {
    for (name, secret, nonce) in
        [("other", 11, 12), ("neutral_key", 0, 13), ("neutral_r", 14, 0), ("neutral_both", 0, 0)]
    {
        let plain = Signed { key: S::multiple(secret), r: S::multiple(nonce), ..template.clone() };
        let keys =
            respellings::<S>(plain.key).map(|(how, key)| ("key", how, Signed { key, ..plain.clone() }));
        let rs = respellings::<S>(plain.r).map(|(how, r)| ("r", how, Signed { r, ..plain.clone() }));
        for (part, how, mut signed) in keys.into_iter().chain(rs.into_iter().skip(1)) {
            signed.s = S::respond(&signed, secret, nonce);
            print::<S>(&format!("{name}/{part}/{how}"), &signed);
        }
    }
}

fn print_table<S: Scheme>() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    println!("kind\tpk\tsig\tmsg\tctx\texpect\tkey_decodes");
    let mut honest = Vec::new();
    for size in (0..S::SIZES).chain([500]) {
        let mut message = vec![0; size];
        rng.fill_bytes(&mut message);
        honest.push(S::sign(&mut rng, &message, S::CONTEXT));
        print::<S>("valid", honest.last().unwrap());
    }
    if !S::CONTEXT.is_empty() {
        for size in [0, 1, 255, 256, 700] {
            print::<S>("valid/context", &S::sign(&mut rng, b"message", &vec![b'c'; size]));
        }
    }

    let (p, order) = (from_hex(S::P), from_hex(S::ORDER));
    for signed in &honest[..6] {
        let base = || signed.clone();
        let bit = rng.next_u32() as usize % 252;
        print::<S>("bitflip/key", &Signed { key: flip(signed.key, bit), ..base() });
        print::<S>("bitflip/r", &Signed { r: flip(signed.r, bit), ..base() });
        print::<S>("bitflip/s", &Signed { s: flip(signed.s, bit), ..base() });
        print::<S>("s/top_bit", &Signed { s: flip(signed.s, 255), ..base() });
        print::<S>("s/plus_order", &Signed { s: combine(signed.s, 1, order), ..base() });
        print::<S>("other_message", &Signed { message: [&signed.message[..], &[0]].concat(), ..base() });
        if !S::CONTEXT.is_empty() {
            print::<S>("other_context", &Signed { context: [&signed.context[..], b"x"].concat(), ..base() });
        }
    }
    for k in 0..20 {
        print::<S>("small_key", &Signed { key: small(k), ..honest[0].clone() });
        print::<S>("large_key", &Signed { key: combine(p, -1, small(k)), ..honest[0].clone() });
    }
    print_respelled::<S>(&honest[1]);
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("sr25519") => print_table::<ristretto::Sr25519>(),
        Some("frost_ristretto255") => print_table::<ristretto::Frost>(),
        Some("redpallas") => print_table::<redpallas::RedPallas>(),
        _ => panic!("name a scheme: sr25519, frost_ristretto255 or redpallas"),
    }
}
