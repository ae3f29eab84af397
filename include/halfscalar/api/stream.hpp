// Stream: verifies a message that comes in pieces, in constant memory.
#pragma once

#include <halfscalar/api/calls.hpp>

namespace halfscalar::detail {

template <class S>
struct PrehashOf {
  struct Type {};
};

template <Prehashed S>
struct PrehashOf<S> {
  using Type = typename S::Prehash;
};

/// It keeps what it needs of a raw key, the signature and the context, so their buffers may go away.
/// A prepared key must outlive it.
template <class S, class Plan>
class Stream {
  using Curve = typename S::Curve;

 public:
  HALFSCALAR_TAGGED Stream(KeyRef<S> key, Bytes signature, const Options& options = {}) noexcept
      : claim_{}, hash_{}, prehash_{}, key_(key), target_(options.target) {
    Policy policy{};
    claim_.status = check_options<S>(policy, options);
    cofactored_ = policy.cofactored;
    const KeyParts<Curve> parts = KeyAccess::parts(key);
    if (claim_.status) CallsOf<S, Plan>::read(claim_, parts, signature, policy);
    if (!claim_.status) return;
    S::write_prefix(hash_, parts.bytes, signature, options.context);
    std::memcpy(key_bytes_, parts.bytes.data(), S::key_size);
  }

  /// After `finish` it does nothing.
  HALFSCALAR_TAGGED void update(Bytes piece) noexcept {
    if (!claim_.status) return;
    if constexpr (Prehashed<S>) {
      prehash_.update(piece);
    } else {
      hash_.update(piece);
    }
  }

  /// A second call gives Reason::stream_finished.
  HALFSCALAR_TAGGED Verdict finish() noexcept {
    if (claim_.status) {
      if constexpr (Prehashed<S>) {
        u8 digest[S::Prehash::digest_size];
        prehash_.finish(digest);
        hash_.update(Bytes{digest});
      }
      finish_challenge<S>(claim_, hash_);
    }
    // The prepared key may have been moved from, or assigned to, since the stream began.
    KeyParts<Curve> parts = KeyAccess::parts(key_);
    if (parts.table != nullptr &&
        (!claim_.status || std::memcmp(parts.bytes.data(), key_bytes_, S::key_size) != 0))
      parts.table = nullptr;
    claim_.status =
        first_failure(claim_.status, unless(parts.status.reason() != Reason::key_moved, Reason::key_moved));
    const Verdict verdict = CallsOf<S, Plan>::check(claim_, parts, cofactored_, target_);
    claim_.status = Verdict{Reason::stream_finished};
    key_ = {};
    return verdict;
  }

 private:
  Claim<Curve> claim_;
  typename S::Hash hash_;
  typename PrehashOf<S>::Type prehash_;
  KeyRef<S> key_;
  u8 key_bytes_[S::key_size] = {};
  Target target_;
  bool cofactored_;
};

}  // namespace halfscalar::detail
