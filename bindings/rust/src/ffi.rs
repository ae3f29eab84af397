//! What this crate uses of `halfscalar.h`, whose contracts hold here.

use std::ffi::{c_char, c_int, c_ulonglong, c_void};

pub const PREHASHED: c_int = 256;

#[repr(C)]
pub struct Options {
    pub rules: c_int,
    pub context: *const u8,
    pub context_size: usize,
    pub target: c_int,
    pub hash: c_int,
    pub pool: *mut c_void,
    pub message: *mut *const c_char,
    pub messages: *mut *const c_char,
    pub cache: *mut c_void,
    pub reserved: [usize; 7],
}

/// A pointer and the size that follows it, in any of the C structs.
#[repr(C)]
pub struct View(*const u8, usize);

impl From<&[u8]> for View {
    fn from(bytes: &[u8]) -> Self {
        Self(bytes.as_ptr(), bytes.len())
    }
}

#[repr(C)]
pub struct Item {
    pub key: View,
    pub message: View,
    pub signature: View,
    pub prepared: *const c_void,
    pub parts: *const c_void,
    pub part_count: usize,
    pub context: View,
}

#[repr(C)]
pub struct Key {
    pub bytes: View,
    pub prepared: *const c_void,
}

#[repr(C)]
pub struct CacheStats {
    pub hits: c_ulonglong,
    pub misses: c_ulonglong,
    pub bytes: usize,
}

pub type Bulk = unsafe extern "C" fn(c_int, *const Item, usize, *mut c_int, *const Options) -> c_int;

unsafe extern "C" {
    pub fn halfscalar_verify(
        scheme: c_int,
        key: *const u8,
        key_size: usize,
        message: *const u8,
        message_size: usize,
        signature: *const u8,
        signature_size: usize,
        options: *const Options,
    ) -> c_int;
    pub fn halfscalar_verify_digest(
        scheme: c_int,
        key: *const Key,
        digest: *const u8,
        digest_size: usize,
        signature: *const u8,
        signature_size: usize,
        options: *const Options,
    ) -> c_int;
    pub fn halfscalar_verify_each(
        scheme: c_int,
        items: *const Item,
        count: usize,
        verdicts: *mut c_int,
        options: *const Options,
    ) -> c_int;
    pub fn halfscalar_verify_batch(
        scheme: c_int,
        items: *const Item,
        count: usize,
        verdicts: *mut c_int,
        options: *const Options,
    ) -> c_int;

    pub safe fn halfscalar_pool_new(threads: usize) -> *mut c_void;
    pub fn halfscalar_pool_free(pool: *mut c_void);
    pub safe fn halfscalar_cache_new(bytes: usize) -> *mut c_void;
    pub fn halfscalar_cache_free(cache: *mut c_void);
    pub fn halfscalar_cache_get_stats(cache: *const c_void) -> CacheStats;
    pub safe fn halfscalar_message(verdict: c_int) -> *const c_char;
}

#[cfg(feature = "secp256k1")]
#[repr(C)]
pub struct Recovery {
    pub digest: View,
    pub signature: View,
}

#[cfg(feature = "secp256k1")]
unsafe extern "C" {
    pub fn halfscalar_recover(
        digest: *const u8,
        digest_size: usize,
        signature: *const u8,
        signature_size: usize,
        key: *mut u8,
    ) -> c_int;
    pub fn halfscalar_recover_each(
        items: *const Recovery,
        count: usize,
        keys: *mut u8,
        verdicts: *mut c_int,
        options: *const Options,
    ) -> c_int;
}

#[cfg(feature = "bip340")]
#[repr(C)]
pub struct Tweak {
    pub internal_key: View,
    pub tweak: View,
    pub output_key: View,
    pub parity: c_int,
}

#[cfg(feature = "bip340")]
unsafe extern "C" {
    pub fn halfscalar_verify_tweak(tweak: *const Tweak, options: *const Options) -> c_int;
    pub fn halfscalar_verify_taproot_batch(
        items: *const Item,
        item_count: usize,
        tweaks: *const Tweak,
        tweak_count: usize,
        verdicts: *mut c_int,
        options: *const Options,
    ) -> c_int;
}
