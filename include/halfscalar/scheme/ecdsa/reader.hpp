// Reads an ECDSA key, digest and signature as a claim.
//
// A signature (r, s) is valid if R = (z / s) B + (r / s) A has x(R) = r modulo the order. That is the claim
// s' B = R + h A of every other scheme, with s' = z / s and h = -r / s. Divisions are cheaper together,
// so they come last, and a Claim passes through two stages:
//
//   after                       claim.s            claim.h          claim.r
//   read_claim, set_challenge   the signature's s  the digest's z   r, or r + order if v says so
//   Reader::complete            z / s              -r / s           the same
#pragma once

#include <halfscalar/invert/inverse.hpp>
#include <halfscalar/invert/inverse_many.hpp>
#include <halfscalar/scheme/ecdsa/ecdsa.hpp>
#include <halfscalar/scheme/ecdsa/lax_der.hpp>
#include <halfscalar/scheme/reader.hpp>

namespace HALFSCALAR_DETAIL {

/// A signature's integers, as big-endian digits. v is 0 for the forms that have none.
struct EcdsaFields {
  Bytes r, s;
  u8 v;
};

/// For bytes that are not in this form, where r and s have `size` bytes each.
inline Hint ecdsa_form_hint(Bytes signature, EcdsaForm form, size_t size) noexcept {
  if (looks_like_text(signature)) return Hint::text_signature;
  if (form == EcdsaForm::lax_der)
    return signature.size() == 2 * size ? Hint::fixed_for_der : Hint::not_lax_der;
  if (form == EcdsaForm::der) {
    if (!signature.empty() && is_der_signature({signature.data(), signature.size() - 1}))
      return Hint::byte_after_der;
    return signature.size() == 2 * size ? Hint::fixed_for_der : Hint::none;
  }
  if (is_der_signature(signature)) return Hint::der_for_fixed;
  const bool has_v = form == EcdsaForm::recoverable;
  if (signature.size() == 2 * size + (has_v ? 0 : 1)) return has_v ? Hint::missing_v : Hint::extra_v;
  return signature.size() < 2 * size ? Hint::short_signature : Hint::long_signature;
}

inline Verdict split_ecdsa_signature(EcdsaFields& out, Bytes signature, EcdsaForm form,
                                     size_t size) noexcept {
  const bool has_v = form == EcdsaForm::recoverable;
  if (form == EcdsaForm::der || form == EcdsaForm::lax_der) {
    out.v = 0;
    const auto split = form == EcdsaForm::der ? &split_der_signature : &split_lax_der_signature;
    if (split(out.r, out.s, signature)) return Verdict{Reason::valid};
    return Verdict{Reason::signature_encoding, ecdsa_form_hint(signature, form, size)};
  }
  if (signature.size() != 2 * size + (has_v ? 1 : 0))
    return Verdict{Reason::signature_size, ecdsa_form_hint(signature, form, size)};
  const u8* const bytes = signature.data();
  out = {{bytes, size}, {bytes + size, size}, has_v ? bytes[2 * size] : u8{0}};
  return Verdict{Reason::valid};
}

/// Sets x to r, or to r + order if `beyond`. False if that is not below p.
template <class Curve, class C = CurveTraits<Curve>>
HALFSCALAR_INLINE bool lift_r(typename C::Coordinate& x, const typename C::Scalar& r, bool beyond) noexcept {
  constexpr size_t width = C::scalar_limbs + 1;
  const auto lifted = beyond ? resize<width>(r) + resize<width>(C::order) : resize<width>(r);
  if (!is_below(lifted, C::p)) return false;
  x = resize<C::p.limbs.size()>(lifted);
  return true;
}

/// The r of a signature that has been read.
template <class Curve, class C = CurveTraits<Curve>>
HALFSCALAR_INLINE typename C::Scalar r_of(const Sec1Point<Curve>& point) noexcept {
  constexpr size_t width = C::scalar_limbs + 1;
  const auto x = resize<width>(point.coordinate.x), order = resize<width>(C::order);
  return resize<C::scalar_limbs>(x < order ? x : x - order);
}

/// Leaves `point` and `s` alone after a failure.
template <class Curve, class C = CurveTraits<Curve>>
HALFSCALAR_NOINLINE Verdict read_ecdsa_signature(Sec1Point<Curve>& point, typename C::Scalar& s,
                                                 Bytes signature, EcdsaForm form,
                                                 bool takes_high_s) noexcept {
  constexpr size_t size = scalar_size<Curve>;
  constexpr auto half_order = C::order >> 1;
  EcdsaFields fields{};
  if (const Verdict fault = split_ecdsa_signature(fields, signature, form, size); !fault) return fault;

  const auto r = fields.r.size() <= size ? scalar_of_digits<Curve>(fields.r) : C::order;
  const auto given_s = fields.s.size() <= size ? scalar_of_digits<Curve>(fields.s) : C::order;
  if (is_zero(r) || r >= C::order) return Verdict{Reason::r_out_of_range};
  if (is_zero(given_s)) return Verdict{Reason::s_out_of_range, Hint::zero_s};
  if (given_s >= C::order) return Verdict{Reason::s_out_of_range};
  if (!takes_high_s && given_s > half_order) return Verdict{Reason::s_high};
  if (fields.v > 3) return Verdict{Reason::recovery_id};

  typename C::Coordinate x{};
  if (!lift_r<Curve>(x, r, fields.v >= 2)) return Verdict{Reason::r_encoding, Hint::no_such_r};
  point = {{x, Sec1Point<Curve>::no_y}, fields.v % 2 == 1};
  s = given_s;
  return Verdict{Reason::valid};
}

/// So many values share an inversion, which then costs each less than a multiplication.
inline constexpr size_t most_inverted_together = 64;

/// Calls use(i, 1 / value_at(i)) modulo the prime M, for each i below count whose value is not 0.
template <auto M, class ValueAt, class Use>
HALFSCALAR_NOINLINE void use_shared_inverses(size_t count, const ValueAt& value_at, const Use& use) noexcept {
  for (size_t first = 0; first < count; first += most_inverted_together) {
    const size_t size = min_of(most_inverted_together, count - first);
    IntFor<M> values[most_inverted_together];
    std::optional<IntFor<M>> inverses[most_inverted_together];
    for (size_t i = 0; i < size; ++i) values[i] = value_at(first + i);
    invert_together<M>(values, inverses, size);
    for (size_t i = 0; i < size; ++i) {
      if (const auto& inverse = inverses[i]) use(first + i, *inverse);
    }
  }
}

/// The same, but one value takes neither the extra multiplications nor the stack.
template <auto M, class ValueAt, class Use>
HALFSCALAR_INLINE void use_inverses(size_t count, const ValueAt& value_at, const Use& use) noexcept {
  if (count != 1) return use_shared_inverses<M>(count, value_at, use);
  if (const IntFor<M> value = value_at(0); !is_zero(value)) use(0, inverse_or_zero<M>(value));
}

/// What a Claim holds before Reader::complete, under ECDSA's own names.
template <class Curve>
struct UndividedClaim {
  typename CurveTraits<Curve>::Scalar r, s, z;

  template <class E>
  HALFSCALAR_INLINE static UndividedClaim in(const Claim<E>& claim) noexcept {
    return {r_of(claim.r), claim.s, claim.h};
  }
};

/// Sets each claim's s to z / s and its h to -r / s. Requires: 0 < r, s < order, as parsing ensures.
template <class E>
HALFSCALAR_NOINLINE void divide_by_s(Claim<E>* const* claims, size_t count) noexcept {
  using C = CurveTraits<typename E::Curve>;
  using Undivided = UndividedClaim<typename E::Curve>;
  const auto s_at = [&](size_t i) { return Undivided::in(*claims[i]).s; };
  use_inverses<C::order>(count, s_at, [&](size_t i, const typename C::Scalar& over_s) {
    const Undivided given = Undivided::in(*claims[i]);
    claims[i]->s = C::Scalars::multiply(given.z, over_s);
    claims[i]->h = C::Scalars::multiply(C::order - given.r, over_s);
  });
}

template <EcdsaScheme S>
struct Reader<S> {
  using Curve = typename S::Curve;
  using E = EncodingOf<S>;

  static constexpr Verdict check_message_size([[maybe_unused]] u64 size) noexcept {
    if constexpr (std::same_as<typename S::Hash, Prehashed>) {
      if (size < shortest_digest) return Verdict{Reason::digest_size, Hint::short_digest};
    }
    return Verdict{Reason::valid};
  }

  HALFSCALAR_INLINE static Verdict read_key(Sec1Point<Curve>& out, Bytes key, const Policy& policy) noexcept {
    return read_sec1_key(out, key, policy.noncanonical_key);
  }

  HALFSCALAR_INLINE static Verdict read_signature(Claim<E>& claim, Bytes signature, const Policy& policy,
                                                  EcdsaForm form = S::form) noexcept {
    return read_ecdsa_signature(claim.r, claim.s, signature, form, policy.high_s);
  }

  template <class ClaimAt>
  HALFSCALAR_INLINE static void complete(size_t count, const ClaimAt& claim_at) noexcept {
    for (size_t i = 0; i < count;) {
      Claim<E>* claims[most_inverted_together];
      size_t size = 0;
      for (; i < count && size < most_inverted_together; ++i) {
        if (claim_at(i).status) claims[size++] = &claim_at(i);
      }
      if (size > 0) divide_by_s(claims, size);
    }
  }
};

}  // namespace HALFSCALAR_DETAIL
