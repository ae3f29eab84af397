// Challenge, for a scheme that computes h itself from the whole message.
#pragma once

#include <halfscalar/core/arena.hpp>
#include <halfscalar/scheme/claim.hpp>
#include <halfscalar/scheme/scheme.hpp>

namespace HALFSCALAR_DETAIL {

/// Sets the claim's h, or its status if the scheme refuses the message.
template <class S, class E>
void set_own_challenge(Claim<E>& claim, Bytes key, MessageView message, Bytes signature,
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

}  // namespace HALFSCALAR_DETAIL

namespace halfscalar::detail {

/// For a Stream: keeps the key, the signature, the context and the message on the heap, end to end.
template <class S>
class GatheredChallenge {
 public:
  static constexpr bool is_prefixed_hash = false;

  HALFSCALAR_TAGGED GatheredChallenge() noexcept = default;
  HALFSCALAR_TAGGED GatheredChallenge(GatheredChallenge&&) noexcept = default;
  HALFSCALAR_TAGGED GatheredChallenge& operator=(GatheredChallenge&&) noexcept = default;
  GatheredChallenge(const GatheredChallenge&) = delete;
  GatheredChallenge& operator=(const GatheredChallenge&) = delete;
  HALFSCALAR_TAGGED ~GatheredChallenge() = default;

  HALFSCALAR_TAGGED void begin(Bytes key, Bytes signature, Bytes context) noexcept {
    constexpr size_t first_capacity = S::key_size + S::signature_size + 256;
    memory_ = Allocation(first_capacity);
    capacity_ = first_capacity, context_size_ = context.size();
    update(key), update(signature), update(context);
  }

  HALFSCALAR_TAGGED void update(Bytes piece) noexcept {
    if (data() != nullptr && piece.size() > capacity_ - size_) grow(piece.size());
    if (data() == nullptr) return;
    copy_bytes(data() + size_, piece.data(), piece.size());
    size_ += piece.size();
  }

  template <class E>
  HALFSCALAR_TAGGED void finish(Claim<E>& claim) noexcept {
    if (data() == nullptr) {
      claim.status = Verdict{Reason::out_of_memory};
      return;
    }
    const Bytes key{data(), S::key_size}, signature{key.end(), S::signature_size};
    const Bytes context{signature.end(), context_size_};
    const Bytes message{context.end(), size_ - S::key_size - S::signature_size - context_size_};
    set_own_challenge<S>(claim, key, MessageView{&message, 1}, signature, context);
    memory_ = Allocation();
  }

 private:
  /// Null after an allocation has failed, and after a move.
  HALFSCALAR_TAGGED u8* data() const noexcept { return static_cast<u8*>(memory_.data()); }

  HALFSCALAR_TAGGED void grow(size_t more) noexcept {
    constexpr size_t most = ~size_t{0} / 4;
    capacity_ = more <= most && size_ <= most ? size_ + max(size_, more) : 0;
    Allocation larger(capacity_);
    if (larger.data() != nullptr) std::memcpy(larger.data(), data(), size_);
    memory_ = static_cast<Allocation&&>(larger);
  }

  Allocation memory_;
  size_t size_ = 0, capacity_ = 0, context_size_ = 0;
};

}  // namespace halfscalar::detail
