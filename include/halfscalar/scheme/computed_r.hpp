// Schemes whose signatures carry h and s, and not R.
//
// The verifier computes R = s B - h A, and accepts if the scheme's challenge of that R is h. So the hash
// comes after the arithmetic, and a claim keeps views of all that is hashed. verify/computed_r.kernel.hpp
// computes R.
#pragma once

#include <halfscalar/core/targets.hpp>
#include <halfscalar/scheme/encoding_of.hpp>

namespace halfscalar::detail {

/// The encoding of such a scheme's claims. Keys are read and decoded by KeyEncoding.
template <class KeyEncoding>
struct ComputedR : KeyEncoding {};

template <class KeyEncoding>
inline constexpr bool gives_whole_r<ComputedR<KeyEncoding>> = false;

template <class E>
inline constexpr bool computes_r = false;

template <class KeyEncoding>
inline constexpr bool computes_r<ComputedR<KeyEncoding>> = true;

template <CarriesH S>
struct ClaimEncoding<S> {
  using Type = ComputedR<typename SchemeEncoding<S>::Type>;
};

/// The bytes of one signature, borrowed from the caller or from a Stream.
struct SignedBytes {
  Bytes key, signature, context;
  MessageView message;
};

/// The argument of the scheme's last check.
template <class Curve>
struct FoundR {
  const SignedBytes& bytes;
  const Point<Curve>& r;
};

/// Its member `r` stays the placeholder. The members below count only while the status is valid.
template <class KeyEncoding>
struct Claim<ComputedR<KeyEncoding>> : Claim<KeyEncoding> {
  bool takes_small_order_r;
  SignedBytes bytes;
  /// challenge_is_h, for the claim's scheme.
  Verdict (*check_challenge)(const FoundR<typename KeyEncoding::Curve>&) noexcept;
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// Neither side is reduced: otherwise h + order would make a second valid signature.
template <class S>
Verdict challenge_is_h(const FoundR<typename S::Curve>& found) noexcept {
  const SignedBytes& bytes = found.bytes;
  const auto equals_h = [&]<size_t N>(const FixedInt<N>& value) {
    const auto h = S::read_h(bytes.signature.data());
    constexpr size_t width = max_of(N, sizeof h / sizeof(u64));
    return unless(resize<width>(value) == resize<width>(h), Reason::mismatch);
  };
  const auto challenge = S::challenge(bytes.key, found.r, bytes.context, bytes.message);
  if constexpr (requires { challenge.limbs; }) {
    return equals_h(challenge);
  } else {
    return challenge ? equals_h(*challenge) : Verdict{Reason::message_refused};
  }
}

/// Sets the claim's h, and what `conclude_with_r` needs.
template <class S, class E>
void defer_challenge(Claim<E>& claim, const SignedBytes& bytes) noexcept {
  claim.h = CurveTraits<typename S::Curve>::Scalars::reduce(S::read_h(bytes.signature.data()));
  claim.bytes = bytes;
  claim.check_challenge = &challenge_is_h<S>;
}

/// The verdict of a claim whose key is on the curve, given r = s B - h A. Kernels may call it.
template <class E>
Verdict conclude_with_r(const Claim<E>& claim, const Point<typename E::Curve>& r) noexcept {
  if (!claim.status) return claim.status;
  if (!claim.takes_small_order_r && has_small_order(r)) return Verdict{Reason::r_order};
  return ask_caller(claim.check_challenge, {claim.bytes, r});
}

}  // namespace HALFSCALAR_DETAIL
