// Claim: what a key and a signature say, after every check that needs no square root.
#pragma once

#include <halfscalar/core/verdict.hpp>
#include <halfscalar/group/small_order.hpp>
#include <halfscalar/scheme/scheme.hpp>

namespace halfscalar::detail {

/// s B = R + h A. A part that is at fault is replaced by a harmless one, so that lanes need no branch.
template <class Curve>
struct Claim {
  Compressed<Curve> key, r;
  typename CurveTraits<Curve>::Scalar s, h;
  /// The first failure so far, or valid.
  Verdict status;
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// The failure that comes first in Reason's order, or valid if neither is one.
constexpr Verdict first_failure(Verdict a, Verdict b) noexcept {
  return a || (!b && b.reason() < a.reason()) ? b : a;
}

constexpr Verdict unless(bool acceptable, Reason failure) noexcept {
  return Verdict{acceptable ? Reason::valid : failure};
}

/// Whether a fault is final before the key has been decoded.
constexpr bool is_key_fault(Verdict fault) noexcept {
  return !fault && fault.reason() < Reason::signature_size;
}

/// False if the scheme lacks the rules. No exact method is known for a cofactor that is no power of two.
template <class S>
constexpr bool find_policy(Policy& policy, Rules rules) noexcept {
  constexpr u64 cofactor = CurveTraits<typename S::Curve>::cofactor;
  const std::optional<Policy> found = S::policy(rules);
  if (!found) return false;
  policy = *found;
  policy.cofactored = policy.cofactored || cofactor == 1;
  return policy.cofactored || is_power_of_two(cofactor);
}

/// The one place where a claim gets its verdict.
template <class Curve>
constexpr Verdict conclude(const Claim<Curve>& claim, bool key_on_curve, bool r_on_curve,
                           bool equation_holds) noexcept {
  if (!key_on_curve) return first_failure(claim.status, Verdict{Reason::key_encoding});
  if (!r_on_curve) return first_failure(claim.status, Verdict{Reason::r_encoding});
  return first_failure(claim.status, unless(equation_holds, Reason::mismatch));
}

template <size_t A, size_t B>
HALFSCALAR_INLINE constexpr bool is_below(const FixedInt<A>& x, const FixedInt<B>& limit) noexcept {
  return resize<max(A, B)>(x) < resize<max(A, B)>(limit);
}

/// The half of a Policy that applies to one of the two points, and the reasons for its refusals.
struct PointPolicy {
  bool noncanonical, small_order, zero_x;
  Reason bad_encoding, bad_order;
};

/// Leaves `out` alone after a failure.
template <class Curve, size_t N>
HALFSCALAR_INLINE Reason read_point(Compressed<Curve>& out, const EncodedPoint<N>& encoded,
                                    const PointPolicy& policy) noexcept {
  using C = CurveTraits<Curve>;
  if (!encoded.well_formed) return policy.bad_encoding;
  Compressed<Curve> point{resize<C::p.limbs.size()>(encoded.coordinate), encoded.odd};
  if (!is_below(encoded.coordinate, C::p)) {
    if (!policy.noncanonical) return policy.bad_encoding;
    point.coordinate = C::Coordinates::reduce(encoded.coordinate);
  }
  if (C::edwards &&
      (rarely_equal(point.coordinate, C::one) || rarely_equal(point.coordinate, C::minus_one))) {  // x = 0
    if (!policy.zero_x) return policy.bad_encoding;
    if (point.odd && !policy.noncanonical) return policy.bad_encoding;
    point.odd = false;
  }
  if (!policy.small_order && has_small_order(point)) return policy.bad_order;
  out = point;
  return Reason::valid;
}

template <class S>
HALFSCALAR_INLINE Verdict read_key(Compressed<typename S::Curve>& out, Bytes key,
                                   const Policy& policy) noexcept {
  constexpr size_t der_header = 12;
  out = compressed_base<typename S::Curve>;
  if (key.size() != S::key_size) {
    const Hint hint = key.size() == 2 * S::key_size ? Hint::doubled_key
                      : key.size() == S::key_size + der_header && CurveTraits<typename S::Curve>::edwards
                          ? Hint::der_key
                          : Hint::none;
    return Verdict{Reason::key_size, hint};
  }
  return Verdict{read_point(out, S::read_key(key.data()),
                            {policy.noncanonical_key, policy.small_order_key, policy.zero_x,
                             Reason::key_encoding, Reason::key_order})};
}

template <class S>
HALFSCALAR_INLINE Verdict read_signature(Claim<typename S::Curve>& claim, Bytes signature,
                                         const Policy& policy) noexcept {
  using C = CurveTraits<typename S::Curve>;
  if (signature.size() != S::signature_size) {
    return Verdict{Reason::signature_size,
                   signature.size() > S::signature_size ? Hint::attached_message : Hint::none};
  }
  const auto s = S::read_s(signature.data());
  if (!is_below(s, C::order)) return Verdict{Reason::s_out_of_range};
  claim.s = resize<C::scalar_limbs>(s);
  return Verdict{read_point(
      claim.r, S::read_r(signature.data()),
      {policy.noncanonical_r, policy.small_order_r, policy.zero_x, Reason::r_encoding, Reason::r_order})};
}

/// All of a claim but h, which is worth hashing only if there is no fault.
/// `known` is any fault that the key was found to have before.
template <class S>
HALFSCALAR_NOINLINE void read_claim(Claim<typename S::Curve>& claim, Bytes key, Verdict known,
                                    Bytes signature, const Policy& policy) noexcept {
  claim.r = compressed_base<typename S::Curve>;
  claim.s = claim.h = {};
  claim.status = first_failure(known, read_key<S>(claim.key, key, policy));
  if (claim.status) claim.status = read_signature<S>(claim, signature, policy);
}

template <class S>
void set_challenge(Claim<typename S::Curve>& claim, const u8* digest) noexcept {
  claim.h = CurveTraits<typename S::Curve>::Scalars::reduce(S::read_challenge(digest));
}

template <class S>
void finish_challenge(Claim<typename S::Curve>& claim, typename S::Hash& hash) noexcept {
  u8 digest[S::Hash::digest_size];
  hash.finish(digest);
  set_challenge<S>(claim, digest);
}

/// For a prehashed scheme, `message` is the digest.
template <class S>
void hash_challenge(Claim<typename S::Curve>& claim, Bytes key, Bytes message, Bytes signature,
                    Bytes context) noexcept {
  typename S::Hash hash{};
  S::write_prefix(hash, key, signature, context);
  hash.update(message);
  finish_challenge<S>(claim, hash);
}

}  // namespace HALFSCALAR_DETAIL
