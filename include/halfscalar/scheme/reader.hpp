// Reader: from the bytes of a key and a signature to a claim.
//
// Every call reads in three steps: `read_claim`; then, unless that found a fault, h from
// scheme/challenge.hpp; and then `Reader::complete`, on as many claims at once as the call has.
#pragma once

#include <cassert>

#include <halfscalar/scheme/encoding_of.hpp>
#include <halfscalar/scheme/size_hints.hpp>

namespace halfscalar::detail {

/// The scheme whose keys and prepared keys S takes. A specialisation names one that reads keys as S does,
/// and has the same rules for them.
template <class S>
struct KeyScheme {
  using Type = S;
};

template <class S>
using KeysOf = typename KeyScheme<S>::Type;

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// False if the scheme lacks the rules, if the options name both rules and a policy, or if the rules are
/// cofactorless and the cofactor is no power of two.
template <class S>
constexpr bool find_policy(Policy& policy, const Options& options) noexcept {
  constexpr u64 cofactor = CurveTraits<typename S::Curve>::cofactor;
  const std::optional<Policy> found = options.policy ? options.policy : S::policy(options.rules);
  if (!found || (options.policy && options.rules != Rules::standard)) return false;
  policy = *found;
  policy.cofactored = policy.cofactored || cofactor == 1 || EncodingOf<S>::is_quotient;
  return policy.cofactored || is_power_of_two(cofactor);
}

/// It accepts every key that any policy accepts.
inline constexpr Policy most_lenient_policy{.noncanonical_key = true, .small_order_key = true};

/// For the models of Scheme. Another kind of signature specialises it.
template <class S>
struct Reader {
  using E = EncodingOf<S>;
  using C = CurveTraits<typename S::Curve>;

  static constexpr Verdict check_message_size(u64 /*size*/) noexcept { return Verdict{Reason::valid}; }

  /// Leaves `out` alone after a failure. It accepts no key longer than S::key_size.
  HALFSCALAR_INLINE static Verdict read_key(typename E::Compressed& out, Bytes key,
                                            const Policy& policy) noexcept {
    if (key.size() != S::key_size)
      return Verdict{Reason::key_size, key_size_hint(key, S::key_size, C::edwards)};
    return Verdict{E::read(out, S::read_key(key.data()),
                           {policy.noncanonical_key, policy.small_order_key, policy.zero_x,
                            Reason::key_encoding, Reason::key_order})};
  }

  /// Sets the claim's s and r.
  HALFSCALAR_INLINE static Verdict read_signature(Claim<E>& claim, Bytes signature,
                                                  const Policy& policy) noexcept {
    if (signature.size() != S::signature_size) {
      return Verdict{Reason::signature_size, signature_size_hint(signature, S::signature_size)};
    }
    if constexpr (requires {
                    { S::check_form(signature.data()) } -> std::same_as<Verdict>;
                  }) {
      if (const Verdict form = S::check_form(signature.data()); !form) return form;
    }
    const auto s = S::read_s(signature.data());
    if (!is_below(s, C::order)) return Verdict{Reason::s_out_of_range};
    claim.s = resize<C::scalar_limbs>(s);
    if constexpr (CarriesH<S>) {
      claim.takes_small_order_r = policy.small_order_r;
      return Verdict{Reason::valid};
    } else {
      return Verdict{E::read(
          claim.r, S::read_r(signature.data()),
          {policy.noncanonical_r, policy.small_order_r, policy.zero_x, Reason::r_encoding, Reason::r_order})};
    }
  }

  /// The work that waits for h, on claim_at(i) for each i below count. Claims may share it.
  template <class ClaimAt>
  HALFSCALAR_INLINE static void complete([[maybe_unused]] size_t count,
                                         [[maybe_unused]] const ClaimAt& claim_at) noexcept {
    if constexpr (requires { E::placeholder.neutral; }) {
      for (size_t i = 0; i < count; ++i) remove_neutral_points(claim_at(i));
    }
  }
};

/// All of a claim but h. `known` is any fault that was found before. `form` is for ECDSA's reader.
template <class S, class... Form>
HALFSCALAR_NOINLINE void read_claim(Claim<EncodingOf<S>>& claim, Bytes key, Verdict known, Bytes signature,
                                    const Policy& policy, Form... form) noexcept {
  assert(base_has_given_order<typename S::Curve>() &&
         "halfscalar: the curve's order is wrong: it is not that of the base point");
  claim.key = claim.r = EncodingOf<S>::placeholder;
  claim.s = claim.h = {};
  claim.status = first_failure(known, Reader<S>::read_key(claim.key, key, policy));
  if (claim.status) claim.status = Reader<S>::read_signature(claim, signature, policy, form...);
}

}  // namespace HALFSCALAR_DETAIL
