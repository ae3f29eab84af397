// Challenge, for a scheme that computes h itself from the whole message.
#pragma once

#include <halfscalar/core/growing_bytes.hpp>
#include <halfscalar/scheme/claim.hpp>
#include <halfscalar/scheme/scheme.hpp>

namespace halfscalar::detail {

/// For a Stream: keeps the key, the signature, the context and the message on the heap, end to end.
template <class S>
class GatheredChallenge {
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
    using Scalars = typename CurveTraits<typename S::Curve>::Scalars;
    const auto h = S::challenge(key, signature, context, message);
    if constexpr (requires { h.limbs; }) {
      claim.h = Scalars::reduce(h);
    } else if (h) {
      claim.h = Scalars::reduce(*h);
    } else {
      claim.status = Verdict{Reason::message_refused};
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
    bytes_ = GrowingBytes();
  }

 private:
  GrowingBytes bytes_;
  size_t context_size_ = 0;
};

}  // namespace halfscalar::detail
