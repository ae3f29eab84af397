//! The options of a call, and the cache and threads that they may lend it.

use std::ffi::{c_int, c_void};
use std::ptr::{null, null_mut};

use crate::error::{Error, Reason, result_of};
use crate::ffi;

/// Whose verdicts you get on crafted signatures: see `docs/rules.md`. A scheme refuses a set that it lacks.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub enum Rules {
    /// The scheme's standard. In EdDSA it is cofactored, and refuses keys of small order.
    #[default]
    Standard = 0,
    /// RFC 8032, cofactored.
    Rfc8032 = 1,
    /// ZIP 215.
    Zip215 = 2,
    /// libsodium 1.0.18 and 1.0.22.
    Libsodium = 3,
    /// OpenSSL 3, and ed25519-dalek's `verify`.
    OpenSsl = 4,
    /// ed25519-dalek's `verify_strict`.
    DalekStrict = 5,
    /// libsecp256k1's ECDSA, which refuses a high s.
    Libsecp256k1 = 6,
}

/// ECDSA's hash. The other schemes take only the first.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
#[non_exhaustive]
pub enum Hash {
    /// SHA-384 on P-384, SHA-512 on P-521, and else SHA-256.
    #[default]
    Usual = 0,
    /// SHA-256.
    Sha256 = 1,
    /// SHA-384.
    Sha384 = 2,
    /// SHA-512.
    Sha512 = 3,
    /// The message is the digest, which you must have computed yourself.
    Prehashed,
}

/// The options of a call. Start from [`Options::new`], and chain what you need.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Options<'a> {
    rules: Rules,
    hash: Hash,
    context: &'a [u8],
    cache: Option<&'a Cache>,
    pool: Option<&'a Pool>,
}

impl<'a> Options<'a> {
    /// The standard rules and usual hash, with no context, cache or threads.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the acceptance rules.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Chooses ECDSA's hash.
    pub fn hash(self, hash: Hash) -> Self {
        Self { hash, ..self }
    }

    /// Sets the context, for the schemes that take one.
    pub fn context(self, context: &'a [u8]) -> Self {
        Self { context, ..self }
    }

    /// Looks keys up in this cache.
    pub fn cache(self, cache: &'a Cache) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Shares a bulk call among these threads.
    pub fn pool(self, pool: &'a Pool) -> Self {
        Self { pool: Some(pool), ..self }
    }

    /// The number of the scheme under these options.
    #[inline]
    pub(crate) fn scheme(&self, plain: c_int) -> c_int {
        if self.hash == Hash::Prehashed { plain | ffi::PREHASHED } else { plain }
    }

    #[inline]
    fn for_c(&self) -> ffi::Options {
        ffi::Options {
            rules: self.rules as c_int,
            context: self.context.as_ptr(),
            context_size: self.context.len(),
            target: 0,
            hash: if self.hash == Hash::Prehashed { 0 } else { self.hash as c_int },
            pool: self.pool.map_or(null_mut(), |pool| pool.0),
            message: null_mut(),
            messages: null_mut(),
            cache: self.cache.map_or(null_mut(), |cache| cache.0),
            reserved: [0; 7],
        }
    }

    /// Makes a C call that returns one verdict. Its options are valid while it runs.
    #[inline]
    pub(crate) fn for_one(&self, call: impl FnOnce(&ffi::Options) -> c_int) -> Result<(), Error> {
        let mut message = null();
        let verdict = call(&ffi::Options { message: &raw mut message, ..self.for_c() });
        // SAFETY: only the library writes the sentence.
        unsafe { result_of(verdict, message) }
    }

    /// Makes a C call that writes `count` verdicts. Its options have room for as many sentences.
    pub(crate) fn for_each(
        &self,
        count: usize,
        call: impl FnOnce(*mut c_int, &ffi::Options) -> c_int,
    ) -> Vec<Result<(), Error>> {
        let (mut verdicts, mut messages) = (vec![Reason::Unchecked as c_int; count], vec![null(); count]);
        call(verdicts.as_mut_ptr(), &ffi::Options { messages: messages.as_mut_ptr(), ..self.for_c() });
        // SAFETY: only the library writes the sentences.
        verdicts.into_iter().zip(messages).map(|(one, message)| unsafe { result_of(one, message) }).collect()
    }
}

/// Tables of the keys that sign often, for any mix of schemes: see `docs/key-cache.md`. Threads may share
/// it, and it changes no verdict.
#[derive(Debug)]
pub struct Cache(*mut c_void);

/// What a [`Cache`] has done, and holds.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub struct CacheStats {
    /// Signatures whose key had a table.
    pub hits: u64,
    /// The others.
    pub misses: u64,
    /// Of the heap.
    pub bytes: usize,
}

impl Cache {
    /// It never holds more than this many bytes of the heap.
    pub fn new(bytes: usize) -> Self {
        Self(ffi::halfscalar_cache_new(bytes))
    }

    /// The counts so far.
    pub fn stats(&self) -> CacheStats {
        // SAFETY: the pointer is null, which the library takes, or a live cache.
        let ffi::CacheStats { hits, misses, bytes } = unsafe { ffi::halfscalar_cache_get_stats(self.0) };
        CacheStats { hits, misses, bytes }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        // SAFETY: every call borrows the cache, so none is using it.
        unsafe { ffi::halfscalar_cache_free(self.0) }
    }
}

// SAFETY: a cache belongs to no thread.
unsafe impl Send for Cache {}
// SAFETY: the library lets threads share a cache.
unsafe impl Sync for Cache {}

/// Threads for the bulk calls. Callers may share a pool, and none waits for another's call.
#[derive(Debug)]
pub struct Pool(*mut c_void);

impl Pool {
    /// `threads` counts the calling thread, and 0 means one for each CPU.
    pub fn new(threads: usize) -> Self {
        Self(ffi::halfscalar_pool_new(threads))
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // SAFETY: every call borrows the pool, so none is using it.
        unsafe { ffi::halfscalar_pool_free(self.0) }
    }
}

// SAFETY: a pool belongs to no thread.
unsafe impl Send for Pool {}
// SAFETY: the library lets threads share a pool.
unsafe impl Sync for Pool {}
