// Challenge, for a scheme that computes h itself from the whole message.
#pragma once

#include <halfscalar/core/growing_bytes.hpp>
#include <halfscalar/scheme/computed_r.hpp>
#include <halfscalar/scheme/decoded_points.hpp>

namespace halfscalar::detail {

/// For a Stream: keeps the key, the signature, the context and the message on the heap, end to end.
template <class S>
class GatheredChallenge {
  using Curve = typename S::Curve;

 public:
  HALFSCALAR_TAGGED GatheredChallenge() noexcept = default;
  HALFSCALAR_TAGGED GatheredChallenge(GatheredChallenge&&) noexcept = default;
  HALFSCALAR_TAGGED GatheredChallenge& operator=(GatheredChallenge&&) noexcept = default;
  GatheredChallenge(const GatheredChallenge&) = delete;
  GatheredChallenge& operator=(const GatheredChallenge&) = delete;
  HALFSCALAR_TAGGED ~GatheredChallenge() = default;

  /// Sets the claim's h, or its status if the scheme refuses the message.
  template <class E>
  HALFSCALAR_TAGGED static void set(Claim<E>& claim, Bytes key, MessageView message, Bytes signature,
                                    Bytes context) noexcept {
    if constexpr (CarriesH<S>) {
      defer_challenge<S>(claim, {key, signature, context, message});
    } else if constexpr (HashesPoints<S>) {
      set_h(claim, S::challenge(point_of<Curve>(claim.key), point_of<Curve>(claim.r), context, message));
      if constexpr (ClearsKeyCofactor<S>) clear_cofactor<Curve>(claim.key);
    } else {
      set_h(claim, S::challenge(key, signature, context, message));
    }
  }

  HALFSCALAR_TAGGED void begin(Bytes key, Bytes signature, Bytes context) noexcept {
    context_size_ = context.size();
    bytes_.append(key), bytes_.append(signature), bytes_.append(context);
  }

  /// After a move there is no key, and nothing is kept.
  HALFSCALAR_TAGGED void update(Bytes piece) noexcept {
    if (bytes_.size() > 0) bytes_.append(piece);
  }

  /// The claim may then borrow the bytes.
  template <class E>
  HALFSCALAR_TAGGED void finish(Claim<E>& claim) noexcept {
    if (bytes_.ran_out() || bytes_.size() == 0) {
      claim.status = Verdict{Reason::out_of_memory};
      return;
    }
    const Bytes key{bytes_.data(), S::key_size}, signature{key.end(), S::signature_size};
    const Bytes context{signature.end(), context_size_};
    const Bytes message{context.end(), bytes_.size() - S::key_size - S::signature_size - context_size_};
    set(claim, key, message, signature, context);
  }

 private:
  template <class E, class Result>
  HALFSCALAR_TAGGED static void set_h(Claim<E>& claim, const Result& h) noexcept {
    using Scalars = typename CurveTraits<Curve>::Scalars;
    if constexpr (requires { h.limbs; }) {
      claim.h = Scalars::reduce(h);
    } else if (h) {
      claim.h = Scalars::reduce(*h);
    } else {
      claim.status = Verdict{Reason::message_refused};
    }
  }

  GrowingBytes bytes_;
  size_t context_size_ = 0;
};

}  // namespace halfscalar::detail
