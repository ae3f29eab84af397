//! Recovery of a secp256k1 key from a digest and its signature.

use std::ptr::null;

use crate::error::result_of;
use crate::{Error, Hash, Options, ffi};

/// SEC 1, uncompressed: the byte 4, x and y.
pub type RecoveredKey = [u8; 65];

/// One signature of [`Recovery::recover_each`].
#[derive(Clone, Copy, Debug)]
pub struct RecoveryItem<'a> {
    /// The message's hash, which you must have computed yourself.
    pub digest: &'a [u8],
    /// r, s and one byte v, from 0 to 3.
    pub signature: &'a [u8],
}

/// Finds the key under which an ECDSA signature on secp256k1 is valid. Nearly any signature is valid under
/// some key, so compare the key with one that you trust. It takes a high s under all rules.
#[derive(Clone, Copy, Debug)]
pub enum Recovery {}

impl Recovery {
    /// The signature is r, s and one byte v, from 0 to 3.
    pub fn recover(digest: &[u8], signature: &[u8]) -> Result<RecoveredKey, Error> {
        let mut key: RecoveredKey = [0; 65];
        // SAFETY: each input comes with the size of its slice, and the key has the size that C writes.
        unsafe {
            let (digest_size, size) = (digest.len(), signature.len());
            let verdict = ffi::halfscalar_recover(
                digest.as_ptr(),
                digest_size,
                signature.as_ptr(),
                size,
                key.as_mut_ptr(),
            );
            result_of(verdict, null())?;
        }
        Ok(key)
    }

    /// The same for each item, in lanes and on the options' threads. Items are digests, so no hash is used.
    #[must_use]
    pub fn recover_each(items: &[RecoveryItem], options: &Options) -> Vec<Result<RecoveredKey, Error>> {
        let for_c = |item: &RecoveryItem| ffi::Recovery {
            digest: item.digest.into(),
            signature: item.signature.into(),
        };
        let items: Vec<_> = items.iter().map(for_c).collect();
        let mut keys: Vec<RecoveredKey> = vec![[0; 65]; items.len()];
        // SAFETY: the items point into slices that outlive the call, and each has a key and a verdict.
        let results = options.hash(Hash::Usual).for_each(items.len(), |verdicts, options| unsafe {
            ffi::halfscalar_recover_each(
                items.as_ptr(),
                items.len(),
                keys.as_mut_ptr().cast(),
                verdicts,
                options,
            )
        });
        results.into_iter().zip(keys).map(|(result, key)| result.map(|()| key)).collect()
    }
}
