//! Builds the static C library with the schemes that the features name, from the checkout around this crate.

use std::env;
use std::path::Path;

/// Each file of `src/compiled` that holds a family of schemes, and whether a feature asks for it.
const FAMILIES: [(&str, bool); 7] = [
    ("ed25519", cfg!(feature = "ed25519")),
    ("ed448", cfg!(feature = "ed448")),
    ("p256", cfg!(feature = "p256")),
    ("p384", cfg!(feature = "p384")),
    ("p521", cfg!(feature = "p521")),
    ("secp256k1", cfg!(any(feature = "bip340", feature = "secp256k1"))),
    ("sr25519", cfg!(feature = "sr25519")),
];

fn main() {
    println!("cargo::rerun-if-env-changed=HALFSCALAR_LIB_DIR");
    match env::var("HALFSCALAR_LIB_DIR") {
        Ok(folder) => link_prebuilt(&folder),
        Err(_) => compile(),
    }
}

fn link_prebuilt(folder: &str) {
    println!("cargo::rerun-if-changed={folder}/libhalfscalar_c_static.a");
    println!("cargo::rustc-link-search=native={folder}");
    println!("cargo::rustc-link-lib=static=halfscalar_c_static");
    println!("cargo::rerun-if-env-changed=CXXSTDLIB");
    let is_apple = env::var("CARGO_CFG_TARGET_VENDOR").is_ok_and(|vendor| vendor == "apple");
    let usual = if is_apple { "c++" } else { "stdc++" };
    println!("cargo::rustc-link-lib={}", env::var("CXXSTDLIB").as_deref().unwrap_or(usual));
}

fn compile() {
    let (headers, sources) = (Path::new("../../include"), Path::new("../../src"));
    assert!(
        headers.join("halfscalar").is_dir(),
        "this copy of the crate lacks the C++ sources around it: use a whole checkout, or set HALFSCALAR_LIB_DIR"
    );
    println!("cargo::rerun-if-changed={}", headers.display());
    println!("cargo::rerun-if-changed={}", sources.display());

    let families: Vec<&str> = FAMILIES.iter().filter(|family| family.1).map(|family| family.0).collect();
    assert!(!families.is_empty(), "no scheme is chosen: turn on a feature, such as ed25519");
    let mut parts = [&families[..], &["any_cache", "find_scheme"]].concat();
    if families.iter().any(|family| matches!(*family, "p256" | "p384" | "p521" | "secp256k1")) {
        parts.push("ecdsa_hashes");
    }
    if !families.contains(&"secp256k1") {
        parts.push("without_secp256k1");
    }

    // The same in every profile: a caller debugs its own code, and wants this fast all the same.
    cc::Build::new()
        .cpp(true)
        .std("c++20")
        .opt_level(2)
        .debug(false)
        .force_frame_pointer(false)
        .warnings(false)
        .flag_if_supported("-fvisibility=hidden")
        .include(headers)
        .include(sources.join("capi/include"))
        .define("HALFSCALAR_COMPILED", None)
        .define("HALFSCALAR_FAMILIES", families.join(",").as_str())
        .files(parts.iter().map(|part| sources.join(format!("compiled/{part}.cpp"))))
        .file(sources.join("capi/capi.cpp"))
        .compile("halfscalar_c_static");
}
