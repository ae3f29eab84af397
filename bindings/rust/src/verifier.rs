//! The calls that every scheme has.

use std::ffi::c_int;
use std::ptr::{null, null_mut};

use crate::{Error, Options, ffi};

/// One signature of a bulk call.
#[derive(Clone, Copy, Debug, Default)]
pub struct Item<'a> {
    /// The public key.
    pub key: &'a [u8],
    /// What was signed.
    pub message: &'a [u8],
    /// The signature.
    pub signature: &'a [u8],
    /// If it is empty, the item has the context of the options.
    pub context: &'a [u8],
}

impl<'a> Item<'a> {
    /// An item with no context of its own.
    pub fn new(key: &'a [u8], message: &'a [u8], signature: &'a [u8]) -> Self {
        Self { key, message, signature, context: &[] }
    }

    pub(crate) fn for_c(&self) -> ffi::Item {
        ffi::Item {
            key: self.key.into(),
            message: self.message.into(),
            signature: self.signature.into(),
            prepared: null(),
            parts: null(),
            part_count: 0,
            context: self.context.into(),
        }
    }
}

/// The calls of the scheme that has this number in the C interface. Use its aliases, such as `Ed25519`.
#[derive(Clone, Copy, Debug)]
pub enum Verifier<const SCHEME: c_int> {}

impl<const SCHEME: c_int> Verifier<SCHEME> {
    /// Verifies one signature under the standard rules.
    #[inline]
    pub fn verify(key: &[u8], message: &[u8], signature: &[u8]) -> Result<(), Error> {
        Self::verify_with(key, message, signature, &Options::new())
    }

    /// Verifies one signature.
    #[inline]
    pub fn verify_with(key: &[u8], message: &[u8], signature: &[u8], options: &Options) -> Result<(), Error> {
        // SAFETY: each pointer comes with the size of its slice.
        options.for_one(|for_c| unsafe {
            ffi::halfscalar_verify(
                options.scheme(SCHEME),
                key.as_ptr(),
                key.len(),
                message.as_ptr(),
                message.len(),
                signature.as_ptr(),
                signature.len(),
                for_c,
            )
        })
    }

    /// Verifies from the message's hash, which you must have computed yourself. It serves ECDSA and the
    /// schemes that end in `ph`.
    pub fn verify_digest(
        key: &[u8],
        digest: &[u8],
        signature: &[u8],
        options: &Options,
    ) -> Result<(), Error> {
        let key = ffi::Key { bytes: key.into(), prepared: null() };
        // SAFETY: each pointer comes with the size of its slice.
        options.for_one(|for_c| unsafe {
            ffi::halfscalar_verify_digest(
                options.scheme(SCHEME),
                &key,
                digest.as_ptr(),
                digest.len(),
                signature.as_ptr(),
                signature.len(),
                for_c,
            )
        })
    }

    /// What [`verify_with`](Self::verify_with) gives for each item, at a cost that bad items do not raise.
    #[must_use]
    pub fn verify_each(items: &[Item], options: &Options) -> Vec<Result<(), Error>> {
        Self::in_bulk(ffi::halfscalar_verify_each, items, options)
    }

    /// Succeeds only if every item is valid, by batch verification. An empty batch is refused.
    pub fn verify_batch(items: &[Item], options: &Options) -> Result<(), Error> {
        let items: Vec<_> = items.iter().map(Item::for_c).collect();
        // SAFETY: the items point into slices that outlive the call, and the verdicts may be null.
        options.for_one(|for_c| unsafe {
            ffi::halfscalar_verify_batch(
                options.scheme(SCHEME),
                items.as_ptr(),
                items.len(),
                null_mut(),
                for_c,
            )
        })
    }

    /// The results of [`verify_each`](Self::verify_each) by batch verification, which is faster when nearly
    /// all of many items are valid.
    #[must_use]
    pub fn verify_batch_each(items: &[Item], options: &Options) -> Vec<Result<(), Error>> {
        Self::in_bulk(ffi::halfscalar_verify_batch, items, options)
    }

    fn in_bulk(call: ffi::Bulk, items: &[Item], options: &Options) -> Vec<Result<(), Error>> {
        let items: Vec<_> = items.iter().map(Item::for_c).collect();
        // SAFETY: the items point into slices that outlive the call, and each has a place for its verdict.
        options.for_each(items.len(), |verdicts, for_c| unsafe {
            call(options.scheme(SCHEME), items.as_ptr(), items.len(), verdicts, for_c)
        })
    }
}
