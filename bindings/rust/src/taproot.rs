//! Taproot's tweak check, alone or beside BIP-340 signatures.

use std::ffi::c_int;
use std::ptr::null_mut;

use crate::{Error, Item, Options, ffi};

/// The claim that an output key is an internal key plus `tweak` times the generator.
#[derive(Clone, Copy, Debug)]
pub struct Tweak<'a> {
    /// Its x, in 32 bytes.
    pub internal_key: &'a [u8],
    /// 32 bytes, which you must have computed yourself from the internal key and the script tree.
    pub tweak: &'a [u8],
    /// Its x, in 32 bytes.
    pub output_key: &'a [u8],
    /// That of the output key's y, 0 or 1: bit 0 of the control block.
    pub parity: u8,
}

impl Tweak<'_> {
    fn for_c(&self) -> ffi::Tweak {
        ffi::Tweak {
            internal_key: self.internal_key.into(),
            tweak: self.tweak.into(),
            output_key: self.output_key.into(),
            parity: self.parity.into(),
        }
    }
}

/// Tweak checks, with the verdicts of `secp256k1_xonly_pubkey_tweak_add_check`: see `docs/bitcoin.md`.
#[derive(Clone, Copy, Debug)]
pub enum Taproot {}

impl Taproot {
    /// Checks one tweak.
    pub fn verify_tweak(tweak: &Tweak) -> Result<(), Error> {
        // SAFETY: the tweak points into slices that outlive the call.
        Options::new().for_one(|options| unsafe { ffi::halfscalar_verify_tweak(&tweak.for_c(), options) })
    }

    /// Succeeds only if every BIP-340 signature and every tweak is valid. Either list may be empty, but not
    /// both. A message is signed as it is, digest or not, so `Hash::Prehashed` changes nothing.
    pub fn verify_batch(signatures: &[Item], tweaks: &[Tweak], options: &Options) -> Result<(), Error> {
        // SAFETY: the verdicts may be null.
        options.for_one(|options| unsafe { Self::call(signatures, tweaks, null_mut(), options) })
    }

    /// The same with a result for each signature, and then for each tweak.
    #[must_use]
    pub fn verify_batch_each(
        signatures: &[Item],
        tweaks: &[Tweak],
        options: &Options,
    ) -> Vec<Result<(), Error>> {
        // SAFETY: each entry has a place for its verdict and its sentence.
        options.for_each(signatures.len() + tweaks.len(), |verdicts, options| unsafe {
            Self::call(signatures, tweaks, verdicts, options)
        })
    }

    /// # Safety
    ///
    /// The options are valid. Unless `verdicts` is null, it and any array of sentences have a place for each
    /// signature and tweak.
    unsafe fn call(
        signatures: &[Item],
        tweaks: &[Tweak],
        verdicts: *mut c_int,
        options: &ffi::Options,
    ) -> c_int {
        let items: Vec<_> = signatures.iter().map(Item::for_c).collect();
        let tweaks: Vec<_> = tweaks.iter().map(Tweak::for_c).collect();
        // SAFETY: both lists point into slices that outlive the call.
        unsafe {
            ffi::halfscalar_verify_taproot_batch(
                items.as_ptr(),
                items.len(),
                tweaks.as_ptr(),
                tweaks.len(),
                verdicts,
                options,
            )
        }
    }
}
