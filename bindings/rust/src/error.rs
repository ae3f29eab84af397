//! Why a signature was refused.

use std::ffi::{CStr, c_char, c_int};
use std::fmt;

use crate::ffi;

macro_rules! reasons {
    ($($(#[$doc:meta])* $name:ident = $number:literal,)*) => {
        /// The cause of a refusal. The numbers are those of the C interface.
        #[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
        #[non_exhaustive]
        pub enum Reason {
            $($(#[$doc])* $name = $number,)*
        }

        impl Reason {
            fn of(verdict: c_int) -> Self {
                match verdict {
                    $($number => Self::$name,)*
                    _ => Self::Unchecked,
                }
            }
        }
    };
}

reasons! {
    /// The scheme does not have this call or this [`Hash`](crate::Hash), or it needs a hash.
    BadArgument = -1,
    /// Nothing has been verified.
    Unchecked = 1,
    /// The scheme does not have these [`Rules`](crate::Rules).
    UnsupportedRules = 12,
    /// The context is longer than 255 bytes.
    ContextTooLong = 13,
    /// The scheme takes no context.
    ContextNotAllowed = 14,
    /// The scheme needs a context that is not empty.
    ContextRequired = 15,
    /// The digest has the wrong size.
    DigestSize = 16,
    /// A batch must have at least one item.
    EmptyBatch = 18,
    /// The key has the wrong size.
    KeySize = 31,
    /// The key is not an accepted encoding of a point.
    KeyEncoding = 32,
    /// The key has small order, so anyone could sign for it.
    KeyOrder = 33,
    /// The signature has the wrong size.
    SignatureSize = 50,
    /// s is not below the group order, or in ECDSA is zero.
    SOutOfRange = 51,
    /// R is not an accepted encoding of a point.
    REncoding = 52,
    /// R has small order, which the rules refuse.
    ROrder = 53,
    /// The signature does not match the key and the message.
    Mismatch = 54,
    /// The signature is not in its scheme's form, such as strict DER.
    SignatureEncoding = 55,
    /// r is zero, or not below the group order.
    ROutOfRange = 56,
    /// s is above half the group order, which the rules refuse.
    SHigh = 57,
    /// v is above 3.
    RecoveryId = 58,
    /// The scheme cannot sign such a message.
    MessageRefused = 60,
    /// The working memory could not be allocated.
    OutOfMemory = 71,
}

/// A refusal. It displays as one sentence, which names the likely mistake if the bytes show one.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub struct Error {
    reason: Reason,
    message: &'static str,
}

impl Error {
    /// The cause, for a program to match on.
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.message)
    }
}

impl std::error::Error for Error {}

/// Turns a verdict and its sentence into a `Result`. For a null sentence it takes the verdict's general one.
///
/// # Safety
///
/// `message` is null, or the C library gave it.
#[inline]
pub(crate) unsafe fn result_of(verdict: c_int, message: *const c_char) -> Result<(), Error> {
    if verdict == 0 {
        return Ok(());
    }
    let message = if message.is_null() { ffi::halfscalar_message(verdict) } else { message };
    // SAFETY: the library's sentences are C strings in static storage.
    let message = unsafe { CStr::from_ptr(message) }.to_str().unwrap_or_default();
    Err(Error { reason: Reason::of(verdict), message })
}
