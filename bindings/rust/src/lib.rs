//! Verifies digital signatures, with the verdicts of the library that you choose by [`Rules`].
//!
//! ```
//! # #[cfg(feature = "ed25519")] {
//! use halfscalar::{Cache, Ed25519, Options, Reason, Rules};
//! # use ed25519_dalek::{Signer, SigningKey};
//! # let signer = SigningKey::from_bytes(&[7; 32]);
//! # let (key, signature) = (signer.verifying_key().to_bytes(), signer.sign(b"hello").to_bytes());
//!
//! Ed25519::verify(&key, b"hello", &signature)?;
//! assert_eq!(Ed25519::verify(&key, b"bye", &signature).unwrap_err().reason(), Reason::Mismatch);
//!
//! let cache = Cache::new(16 << 20);
//! let options = Options::new().rules(Rules::DalekStrict).cache(&cache);
//! Ed25519::verify_with(&key, b"hello", &signature, &options)?;
//! # }
//! # Ok::<(), halfscalar::Error>(())
//! ```
//!
//! Each scheme has a feature, and only `ed25519` is on by default. No call panics on bad input.

mod error;
mod ffi;
mod options;
#[cfg(feature = "secp256k1")]
mod recovery;
mod schemes;
#[cfg(feature = "bip340")]
mod taproot;
mod verifier;

pub use error::{Error, Reason};
pub use options::{Cache, CacheStats, Hash, Options, Pool, Rules};
#[cfg(feature = "secp256k1")]
pub use recovery::{RecoveredKey, Recovery, RecoveryItem};
pub use schemes::*;
#[cfg(feature = "bip340")]
pub use taproot::{Taproot, Tweak};
pub use verifier::{Item, Verifier};
