// Verdict: valid, or the reason why not.
#pragma once

#include <halfscalar/core/hint.hpp>

namespace halfscalar {

/// The numbers are permanent, and say nothing of precedence: detail::reasons_by_rank has that.
enum class Reason : std::uint8_t {
  valid = 0,
  unchecked = 1,

  // The call.
  stream_finished = 10,
  unsupported_target = 11,
  unsupported_rules = 12,
  context_too_long = 13,
  context_not_allowed = 14,
  context_required = 15,
  digest_size = 16,
  output_size = 17,
  empty_batch = 18,
  batch_too_large = 19,

  // The key.
  key_moved = 30,
  key_size = 31,
  key_encoding = 32,
  key_order = 33,

  // The signature.
  signature_size = 50,
  s_out_of_range = 51,
  r_encoding = 52,
  r_order = 53,
  mismatch = 54,
  signature_encoding = 55,
  r_out_of_range = 56,
  s_high = 57,
  recovery_id = 58,
  message_refused = 60,

  // Multi-scalar multiplication.
  point_off_curve = 70,

  // That too, and a Batch or Stream that keeps bytes on the heap.
  out_of_memory = 71,
};

class [[nodiscard]] Verdict {
 public:
  /// Not valid: the reason is `unchecked`.
  HALFSCALAR_TAGGED constexpr Verdict() noexcept : Verdict(Reason::unchecked) {}
  HALFSCALAR_TAGGED constexpr explicit Verdict(Reason reason, detail::Hint hint = detail::Hint::none) noexcept
      : reason_(reason), hint_(hint) {}

  /// True only for a valid signature.
  HALFSCALAR_TAGGED constexpr explicit operator bool() const noexcept { return reason_ == Reason::valid; }
  HALFSCALAR_TAGGED constexpr Reason reason() const noexcept { return reason_; }
  /// Compares the reasons.
  HALFSCALAR_TAGGED constexpr bool operator==(const Verdict& other) const noexcept {
    return reason_ == other.reason_;
  }

  /// One sentence that names the cause, in static storage.
  HALFSCALAR_TAGGED constexpr const char* message() const noexcept {
    if (hint_ != detail::Hint::none) return detail::message_of(hint_);
    switch (reason_) {
      case Reason::valid: return "The signature is valid.";
      case Reason::unchecked: break;
      case Reason::stream_finished: return "The stream has already been finished.";
      case Reason::unsupported_target: return "This CPU or build lacks the requested target.";
      case Reason::unsupported_rules: return "This scheme does not have the requested rule set.";
      case Reason::context_too_long: return "The context is longer than 255 bytes.";
      case Reason::context_not_allowed: return "A context was given, but this scheme takes none.";
      case Reason::context_required: return "This scheme needs a context that is not empty.";
      case Reason::digest_size: return "The digest does not have the size of this scheme's prehash.";
      case Reason::output_size: return "The output does not have one place for each entry.";
      case Reason::empty_batch: return "The batch is empty.";
      case Reason::batch_too_large: return "The batch has more entries than this method takes.";
      case Reason::key_moved: return "The prepared key has been moved from.";
      case Reason::key_size: return "The public key has the wrong size.";
      case Reason::key_encoding: return "The public key is not an accepted encoding of a curve point.";
      case Reason::key_order: return "The public key has small order, so anyone could sign for it.";
      case Reason::signature_size: return "The signature has the wrong size.";
      case Reason::s_out_of_range:
        return "The signature's s is not below the group order, or in ECDSA is zero.";
      case Reason::r_encoding: return "The signature's R is not an accepted encoding of a curve point.";
      case Reason::r_order: return "The signature's R has small order, which these rules refuse.";
      case Reason::message_refused: return "This scheme cannot sign such a message.";
      case Reason::mismatch: return "The signature does not match the key and the message.";
      case Reason::signature_encoding:
        return "The signature is not in its scheme's form: it lacks a mark, or in ECDSA is not strict DER.";
      case Reason::r_out_of_range: return "The signature's r is zero, or not below the group order.";
      case Reason::s_high:
        return "The signature's s is above half the group order, which these rules refuse.";
      case Reason::recovery_id:
        return "The signature's last byte, v, is above 3. Ethereum adds 27 or more to v, and Bitcoin's "
               "message signatures have v first.";
      case Reason::point_off_curve: return "A point is not on the curve.";
      case Reason::out_of_memory: return "The working memory could not be allocated.";
    }
    return "Nothing has been verified.";
  }

 private:
  Reason reason_;
  detail::Hint hint_;
};

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

/// When several failures apply, a verdict gives the first in this list.
inline constexpr Reason reasons_by_rank[] = {
    // The call.
    Reason::unchecked, Reason::stream_finished, Reason::unsupported_target, Reason::unsupported_rules,
    Reason::context_too_long, Reason::context_not_allowed, Reason::context_required, Reason::digest_size,
    Reason::output_size, Reason::empty_batch, Reason::batch_too_large, Reason::out_of_memory,
    // The key.
    Reason::key_moved, Reason::key_size, Reason::key_encoding, Reason::key_order,
    // The signature.
    Reason::signature_size, Reason::signature_encoding, Reason::r_out_of_range, Reason::s_out_of_range,
    Reason::s_high, Reason::recovery_id, Reason::message_refused, Reason::r_encoding, Reason::r_order,
    Reason::mismatch};

/// A reason that is not in the list comes after all that are.
constexpr size_t rank_of(Reason reason) noexcept {
  size_t rank = 0;
  while (rank < sizeof reasons_by_rank / sizeof(Reason) && reasons_by_rank[rank] != reason) ++rank;
  return rank;
}

/// The failure of the lower rank, `a` if they tie, or valid if neither is one.
constexpr Verdict first_failure(Verdict a, Verdict b) noexcept {
  return a || (!b && rank_of(b.reason()) < rank_of(a.reason())) ? b : a;
}

constexpr Verdict unless(bool acceptable, Reason failure) noexcept {
  return Verdict{acceptable ? Reason::valid : failure};
}

}  // namespace HALFSCALAR_DETAIL
