// Hint: the usual mistake behind a refusal, and the sentence that says how to mend it.
#pragma once

#include <halfscalar/core/config.hpp>

namespace halfscalar::detail {

enum class Hint : u8 {
  none,
  // Keys.
  doubled_key,
  der_key,
  text_key,
  both_coordinates,
  tagged_key,
  untagged_key,
  wrapped_key,
  other_curves_key,
  hybrid_key,
  neutral_key,
  // Signatures and digests.
  attached_message,
  sighash_byte,
  text_signature,
  der_for_fixed,
  fixed_for_der,
  extra_v,
  missing_v,
  zero_s,
  no_such_r,
  short_digest,
  unmarked_signature,
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// Null for `none`.
constexpr const char* message_of(Hint hint) noexcept {
  switch (hint) {
    case Hint::none: break;
    case Hint::doubled_key:
      return "The key is twice the size of a public key: it may be a secret key, or hex that needs decoding.";
    case Hint::der_key:
      return "The key has the size of a DER public key: pass the raw key that follows its 12-byte header.";
    case Hint::text_key: return "The key has the wrong size: it is text that needs decoding.";
    case Hint::both_coordinates:
      return "The key is twice the size of a public key: if it is x and y, pass x alone.";
    case Hint::tagged_key:
      return "The key is one byte too long: it looks like a compressed key, so drop its first byte.";
    case Hint::untagged_key: return "The key has the size of a bare x and y: put the byte 04 in front.";
    case Hint::wrapped_key:
      return "The key is DER: pass the point at its end, which begins with 02, 03 or 04.";
    case Hint::other_curves_key: return "The key has the size of another curve's keys.";
    case Hint::hybrid_key:
      return "The key has the hybrid form, which these rules refuse: change its first byte to 04.";
    case Hint::neutral_key: return "The key is the neutral point, so anyone could sign for it.";
    case Hint::attached_message:
      return "The signature is too long: it may have its message attached, or be text that needs decoding.";
    case Hint::sighash_byte:
      return "The signature is one byte too long: if it ends with a sighash byte, drop that.";
    case Hint::text_signature: return "The signature is text that needs decoding.";
    case Hint::der_for_fixed:
      return "The signature is DER where r and s were expected: verify it with EcdsaForm::der.";
    case Hint::fixed_for_der:
      return "The signature is not DER, but has the size of r and s: verify it with EcdsaForm::fixed.";
    case Hint::extra_v:
      return "The signature is one byte too long: if it ends with v, verify it with EcdsaForm::recoverable.";
    case Hint::missing_v: return "The signature is one byte too short: v must follow r and s.";
    case Hint::zero_s: return "The signature's s is zero.";
    case Hint::no_such_r: return "The signature's r, as its v takes it, is too large to be the x of a point.";
    case Hint::unmarked_signature:
      return "The signature's last bit is clear, so it is not of this scheme: it may be EdDSA.";
    case Hint::short_digest: return "The digest is shorter than 20 bytes.";
  }
  return nullptr;
}

}  // namespace HALFSCALAR_DETAIL
