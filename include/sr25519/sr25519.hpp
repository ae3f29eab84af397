// sr25519: Schnorr signatures on ristretto255 with a Merlin transcript, as the schnorrkel crate's
// `verify_simple` takes them. Options::context is the signing context, such as "substrate".
#pragma once

#include <ristretto255/ristretto255.hpp>

#define HALFSCALAR_KERNEL_LIST <halfscalar/target/merlin_kernels.hpp>
#include <halfscalar/target/each_pass.hpp>

namespace halfscalar {
namespace detail {

struct Sr25519Scheme {
  using Curve = Edwards25519;
  using Encoding = Ristretto255;
  static constexpr size_t key_size = 32, signature_size = 64;
  static constexpr ContextUse context_use = ContextUse::optional;

  HALFSCALAR_TAGGED static auto read_key(const u8* key) noexcept { return from_little_endian<32>(key); }
  HALFSCALAR_TAGGED static auto read_r(const u8* signature) noexcept { return read_key(signature); }

  /// The last bit is set, to tell the signature from one of Ed25519.
  HALFSCALAR_TAGGED static Verdict check_form(const u8* signature) noexcept {
    if (signature[63] >= 0x80) return Verdict{Reason::valid};
    return Verdict{Reason::signature_encoding, Hint::unmarked_signature};
  }
  HALFSCALAR_TAGGED static auto read_s(const u8* signature) noexcept {
    FixedInt<4> s = from_little_endian<32>(signature + 32);
    s.limbs[3] &= low_mask(63);
    return s;
  }

  /// With this, the bulk calls hash in lanes: see verify/read_transcripts.kernel.hpp.
  HALFSCALAR_TAGGED static bool write_transcript(Merlin& transcript, Bytes key, Bytes signature,
                                                 Bytes context, const MessageView& message) noexcept {
    if (max_of<u64>(context.size(), message.size()) > Merlin::longest_message) return false;
    transcript.start("SigningContext");
    transcript.append("", context);
    transcript.begin_message("sign-bytes", message.size());
    for (const Bytes part : message) transcript.absorb(part);
    transcript.append("proto-name", "Schnorr-sig");
    transcript.append("sign:pk", Bytes{key.data(), 32});
    transcript.append("sign:R", Bytes{signature.data(), 32});
    transcript.end("sign:c");
    return true;
  }

  HALFSCALAR_TAGGED static std::optional<FixedInt<8>> challenge(Bytes key, Bytes signature, Bytes context,
                                                                const MessageView& message) noexcept {
    Merlin transcript;
    const bool fits = write_transcript(transcript, key, signature, context, message);
    return value_if(fits, fits ? transcript.challenge() : FixedInt<8>{});
  }

  /// schnorrkel accepts the neutral key, for which anyone can sign.
  HALFSCALAR_TAGGED static constexpr std::optional<Policy> policy(Rules rules) noexcept {
    if (rules == Rules::standard) return Policy{.small_order_key = true};
    return std::nullopt;
  }
};

}  // namespace detail

using Sr25519 = Verifier<detail::Sr25519Scheme>;

}  // namespace halfscalar

HALFSCALAR_SHIPPED(halfscalar::detail::Sr25519Scheme);
