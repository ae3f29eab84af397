#[unsafe(no_mangle)]
pub extern "C" fn verify_in_rust(key: &[u8; 32], message: &[u8; 32], signature: &[u8; 64]) -> bool {
    halfscalar::Ed25519::verify(key, message, signature).is_ok()
}
