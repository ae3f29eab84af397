// Challenge: from a key, a signature, a context and a message to the scalar h.
#pragma once

#include <halfscalar/scheme/claim.hpp>
#include <halfscalar/scheme/scheme.hpp>

namespace halfscalar::detail {

template <class S>
struct PrehashOf {
  struct Type {};
};

template <HasPrehash S>
struct PrehashOf<S> {
  using Type = typename S::Prehash;
};

/// h = read_challenge(Hash(prefix, message)) modulo the order, with the message's prehash in its place if
/// the scheme has one. Call `begin`, `update` for each piece of the message, and `finish`.
///
/// ECDSA specialises this, with those three. So does GatheredChallenge, whose `finish`
/// sets the claim. A Stream holds one, so it borrows nothing and its functions are tagged.
template <class S>
class Challenge {
  using C = CurveTraits<typename S::Curve>;

 public:
  HALFSCALAR_TAGGED Challenge() noexcept : hash_{}, prehash_{} {}

  /// Requires: the key and the signature have been read without a fault.
  HALFSCALAR_TAGGED void begin(Bytes key, Bytes signature, Bytes context) noexcept {
    S::write_prefix(hash_, key, signature, context);
  }

  HALFSCALAR_TAGGED void update(Bytes piece) noexcept {
    if constexpr (HasPrehash<S>) {
      prehash_.update(piece);
    } else {
      hash_.update(piece);
    }
  }

  HALFSCALAR_TAGGED typename C::Scalar finish() noexcept {
    if constexpr (HasPrehash<S>) {
      u8 digest[S::Prehash::digest_size];
      prehash_.finish(digest);
      return finish_with_digest(Bytes{digest});
    } else {
      return close();
    }
  }

  /// These two give a scheme verify_digest. The second stands for `update` and `finish`.
  HALFSCALAR_TAGGED static constexpr bool is_digest_size(size_t size) noexcept
    requires HasPrehash<S>
  {
    return size == S::Prehash::digest_size;
  }

  HALFSCALAR_TAGGED typename C::Scalar finish_with_digest(Bytes digest) noexcept {
    hash_.update(digest);
    return close();
  }

  /// h, from the output of the scheme's Hash.
  HALFSCALAR_TAGGED static typename C::Scalar from_hash(const u8* digest) noexcept {
    return C::Scalars::reduce(S::read_challenge(digest));
  }

 private:
  HALFSCALAR_TAGGED typename C::Scalar close() noexcept {
    u8 digest[S::Hash::digest_size];
    hash_.finish(digest);
    return from_hash(digest);
  }

  typename S::Hash hash_;
  typename PrehashOf<S>::Type prehash_;
};

template <class S>
class GatheredChallenge;  // From own_challenge.hpp.

template <HasOwnChallenge S>
class Challenge<S> : public GatheredChallenge<S> {};

template <class S>
concept TakesDigests = requires { Challenge<S>::is_digest_size(0); };

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// Sets the claim's h, or its status if the scheme refuses the message. Uses no heap.
template <class S, class E>
void set_challenge(Claim<E>& claim, Bytes key, MessageView message, Bytes signature, Bytes context) noexcept {
  if constexpr (HasOwnChallenge<S>) {
    GatheredChallenge<S>::set(claim, key, message, signature, context);
  } else {
    Challenge<S> challenge;
    challenge.begin(key, signature, context);
    for (const Bytes part : message) challenge.update(part);
    claim.h = challenge.finish();
  }
}

}  // namespace HALFSCALAR_DETAIL
