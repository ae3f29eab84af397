// Hint: what the bytes behind a refusal show, and the sentence that says so.
//
// A sentence gives facts. It advises only where the advice cannot lead to a wrong result.
#pragma once

#include <halfscalar/core/config.hpp>

namespace halfscalar::detail {

enum class Hint : u8 {
  none,
  // Keys.
  short_key,
  long_key,
  doubled_key,
  der_key,
  text_key,
  tagged_key,
  untagged_key,
  other_curves_key,
  hybrid_key,
  neutral_key,
  // Signatures and digests.
  short_signature,
  long_signature,
  extra_byte,
  byte_after_der,
  text_signature,
  der_for_fixed,
  fixed_for_der,
  extra_v,
  missing_v,
  zero_s,
  no_such_r,
  short_digest,
  unmarked_signature,
  not_lax_der,
  // Tweak checks.
  tweak_size,
  tweak_out_of_range,
  bad_output_key,
  tweak_mismatch,
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// Null for `none`.
constexpr const char* message_of(Hint hint) noexcept {
  switch (hint) {
    case Hint::none: break;
    case Hint::short_key: return "The public key has the wrong size: it is too short.";
    case Hint::long_key: return "The public key has the wrong size: it is too long.";
    case Hint::doubled_key:
      return "The key is twice the size of a public key, as are x and y, or a secret key.";
    case Hint::der_key: return "The key is DER, not raw bytes: read it as a key file.";
    case Hint::text_key: return "The key has the wrong size: it is text that needs decoding.";
    case Hint::tagged_key:
      return "The key is one byte too long, and its first byte is that of a compressed point.";
    case Hint::untagged_key:
      return "The key has the size of a bare x and y, which need the byte 04 in front.";
    case Hint::other_curves_key: return "The key has the size of another curve's keys.";
    case Hint::hybrid_key:
      return "The key has the hybrid form, which these rules refuse: change its first byte to 04.";
    case Hint::neutral_key: return "The key is the neutral point, so anyone could sign for it.";
    case Hint::short_signature: return "The signature has the wrong size: it is too short.";
    case Hint::long_signature: return "The signature has the wrong size: it is too long.";
    case Hint::extra_byte:
      return "The signature is one byte too long, as with Substrate's type first or Bitcoin's sighash last.";
    case Hint::byte_after_der: return "The signature is DER and one more byte, as with Bitcoin's sighash.";
    case Hint::text_signature: return "The signature is text that needs decoding.";
    case Hint::der_for_fixed:
      return "The signature is DER where r and s were expected: verify it with EcdsaForm::der.";
    case Hint::fixed_for_der:
      return "The signature is not DER, but has the size of r and s: verify it with EcdsaForm::fixed.";
    case Hint::extra_v:
      return "The signature is one byte too long, as with a v. EcdsaForm::recoverable takes v last.";
    case Hint::missing_v:
      return "The signature has no v, which cannot be guessed. Only in EIP-2098 is v the top bit of s.";
    case Hint::zero_s: return "The signature's s is zero.";
    case Hint::no_such_r: return "The signature's r, as its v takes it, is too large to be the x of a point.";
    case Hint::unmarked_signature: return "The signature's last bit is clear, so it is not of this scheme.";
    case Hint::short_digest: return "The digest is shorter than 20 bytes.";
    case Hint::not_lax_der: return "The signature is not even loose DER: a tag is wrong, or it is cut short.";
    case Hint::tweak_size: return "The tweak or the output key has the wrong size.";
    case Hint::tweak_out_of_range: return "The tweak is not below the group order.";
    case Hint::bad_output_key: return "The output key is no point of the curve, or its parity is not 0 or 1.";
    case Hint::tweak_mismatch: return "The output key and its parity are not the internal key, tweaked.";
  }
  return nullptr;
}

}  // namespace HALFSCALAR_DETAIL
