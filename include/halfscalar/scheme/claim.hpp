// Claim: what a key and a signature say, after every check that needs no square root.
#pragma once

#include <halfscalar/scheme/encoding.hpp>

namespace halfscalar::detail {

/// s B = R + h A, with the points in the encoding E. A part that is at fault is replaced by a harmless one,
/// so that lanes need no branch.
template <class E>
struct Claim {
  static_assert(Encoding<E>);
  typename E::Compressed key, r;
  typename CurveTraits<typename E::Curve>::Scalar s, h;
  /// The first failure so far, or valid.
  Verdict status;
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// Whether a fault outranks all that decoding could find, so that the verdict needs no square root.
constexpr bool is_key_fault(Verdict status) noexcept {
  return !status && rank_of(status.reason()) < rank_of(Reason::signature_size);
}

/// The one place where a claim gets its verdict.
template <class E>
constexpr Verdict conclude(const Claim<E>& claim, bool key_on_curve, bool r_on_curve,
                           bool equation_holds) noexcept {
  if (!key_on_curve) return first_failure(claim.status, Verdict{Reason::key_encoding});
  if (!r_on_curve) return first_failure(claim.status, Verdict{Reason::r_encoding});
  return first_failure(claim.status, unless(equation_holds, Reason::mismatch));
}

}  // namespace HALFSCALAR_DETAIL
