// Stream: verifies a message that comes in pieces. It takes constant memory, except that a scheme with a
// challenge of its own gathers the message on the heap.
#pragma once

#include <halfscalar/api/calls.hpp>

namespace halfscalar::detail {

/// It keeps what it needs of a raw key, the signature and the context, so their buffers may go away.
/// A prepared key must outlive it.
template <class S, class Plan>
class Stream {
  using E = EncodingOf<S>;
  using K = KeysOf<S>;

 public:
  HALFSCALAR_TAGGED Stream(KeyRef<K> key, Bytes signature, const Options& options = {}) noexcept
      : claim_{}, key_(key), target_(options.target) {
    Policy policy{};
    claim_.status = check_options<S>(policy, options);
    cofactored_ = policy.cofactored;
    const KeyParts<K> parts = parts_of(key);
    if (claim_.status) CallsOf<S, Plan>::read(claim_, parts, signature, policy);
    if (!claim_.status) return;
    challenge_.begin(parts.bytes, signature, options.context);
    key_size_ = parts.bytes.size();
    std::memcpy(key_bytes_, parts.bytes.data(), key_size_);
  }

  /// After `finish` it does nothing.
  HALFSCALAR_TAGGED void update(MessageView piece) noexcept {
    message_size_ += piece.size();
    if (!claim_.status) return;
    for (const Bytes part : piece) challenge_.update(part);
  }

  /// A second call gives Reason::stream_finished.
  HALFSCALAR_TAGGED Verdict finish() noexcept {
    claim_.status = first_failure(claim_.status, Reader<S>::check_message_size(message_size_));
    if constexpr (HasOwnChallenge<S>) {
      if (claim_.status) challenge_.finish(claim_);
    } else {
      if (claim_.status) claim_.h = challenge_.finish();
    }
    // The prepared key may have been moved from, or assigned to, since the stream began.
    KeyParts<K> parts = parts_of(key_);
    if (parts.table.rows != nullptr && !began_with(parts.bytes)) parts.table.rows = nullptr;
    claim_.status = first_failure(
        claim_.status, unless(parts.table.status.reason() != Reason::key_moved, Reason::key_moved));
    const Verdict verdict = CallsOf<S, Plan>::check(claim_, parts.table, cofactored_, target_);
    claim_.status = Verdict{Reason::stream_finished};
    key_ = {};
    if constexpr (HasOwnChallenge<S>) challenge_ = {};  // Frees the message.
    return verdict;
  }

 private:
  HALFSCALAR_TAGGED bool began_with(Bytes key) const noexcept {
    return key.size() == key_size_ && std::memcmp(key.data(), key_bytes_, key_size_) == 0;
  }

  Claim<E> claim_;
  Challenge<S> challenge_;
  u64 message_size_ = 0;
  KeyRef<K> key_;
  u8 key_bytes_[S::key_size] = {};
  size_t key_size_ = 0;
  Target target_;
  bool cofactored_;
};

}  // namespace halfscalar::detail
