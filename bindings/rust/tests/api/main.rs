//! The crate against ed25519-dalek, rust-secp256k1 and the recorded verdicts of the edge tables.

#[cfg(feature = "ed25519")]
mod ed25519;
#[cfg(feature = "all-schemes")]
mod others;
#[cfg(all(feature = "bip340", feature = "secp256k1"))]
mod secp256k1;

use std::collections::HashMap;

use halfscalar::{Cache, Item, Options, Pool, Verifier};

/// A row of a table in `test/data/edge`.
struct Row {
    text: HashMap<String, String>,
    key: Vec<u8>,
    message: Vec<u8>,
    signature: Vec<u8>,
    context: Vec<u8>,
}

impl Row {
    fn item(&self) -> Item<'_> {
        Item { context: &self.context, ..Item::new(&self.key, &self.message, &self.signature) }
    }
}

fn edge_table(name: &str) -> Vec<Row> {
    let file = std::fs::read_to_string(format!("../../test/data/edge/{name}.tsv")).unwrap();
    let mut lines = file.lines().map(|line| line.split('\t').map(String::from));
    let columns = lines.next().unwrap();
    let row = |fields| {
        let text: HashMap<String, String> = columns.clone().zip(fields).collect();
        let bytes = |column: &str| text.get(column).map(|hex| hex::decode(hex.trim_matches('-')).unwrap());
        Row {
            key: bytes("pk").unwrap(),
            message: bytes("msg").or(bytes("digest")).unwrap(),
            signature: bytes("sig").unwrap(),
            context: bytes("ctx").unwrap_or_default(),
            text,
        }
    };
    lines.map(row).collect()
}

/// Every call must accept just the rows that `is_valid` does, with or without a cache and threads.
/// The first argument only names the scheme, by its alias.
fn check<const SCHEME: i32>(
    _: Option<Verifier<SCHEME>>,
    rows: &[Row],
    options: Options,
    is_valid: impl Fn(&Row) -> bool,
) {
    let one = |row: &Row| {
        let options = options.context(&row.context);
        let result = Verifier::<SCHEME>::verify_with(&row.key, &row.message, &row.signature, &options);
        assert_eq!(result.is_ok(), is_valid(row), "{:?}", row.text);
        result
    };
    let results: Vec<_> = rows.iter().map(one).collect();
    let items: Vec<_> = rows.iter().map(Row::item).collect();
    let valid: Vec<_> =
        items.iter().zip(&results).filter(|pair| pair.1.is_ok()).map(|pair| *pair.0).collect();
    assert!(!valid.is_empty() && valid.len() < items.len());

    let (cache, pool) = (Cache::new(1 << 20), Pool::new(3));
    for options in [options, options.cache(&cache).pool(&pool)] {
        assert_eq!(Verifier::<SCHEME>::verify_each(&items, &options), results);
        assert_eq!(Verifier::<SCHEME>::verify_batch_each(&items, &options), results);
        assert_eq!(Verifier::<SCHEME>::verify_batch(&valid, &options), Ok(()));
        assert!(Verifier::<SCHEME>::verify_batch(&items, &options).is_err());
    }
    assert!(cache.stats().misses > 0);
}

#[test]
fn version_and_reasons_are_those_of_the_library() {
    let config = include_str!("../../../../include/halfscalar/core/config.hpp");
    assert!(config.contains(concat!("HALFSCALAR_VERSION \"", env!("CARGO_PKG_VERSION"), '"')));

    let squeezed = |text: &str| text.replace([' ', '_'], "").replace("\n}", ",").to_uppercase();
    let header = squeezed(include_str!("../../../../src/capi/include/halfscalar.h"));
    let (_, list) = include_str!("../../src/error.rs").split_once("\nreasons! {").unwrap();
    let reasons: Vec<_> =
        list.lines().take_while(|line| *line != "}").filter(|line| line.contains(" = ")).collect();
    assert!(reasons.len() > 20);
    for reason in reasons {
        assert!(header.contains(&format!("HALFSCALAR{}", squeezed(reason))), "{reason}");
    }
}
