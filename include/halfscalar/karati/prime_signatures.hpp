// The library's own ECDSA and EdDSA verifiers as Signatures. Their readers do the reading.
#pragma once

#include <halfscalar/api/verifier.hpp>
#include <halfscalar/karati/equation.hpp>
#include <halfscalar/karati/prime_forms.hpp>
#include <halfscalar/scheme/ecdsa/reader.hpp>
#include <halfscalar/scheme/eddsa.hpp>

namespace HALFSCALAR_DETAIL::karati {

template <class S>
inline constexpr bool is_eddsa = false;

template <class Curve, class Hash, class Variant>
inline constexpr bool is_eddsa<EdDsa<Curve, Hash, Variant>> = true;

template <class S, class Plan>
  requires(EcdsaScheme<S> || is_eddsa<S>)
struct Signatures<Verifier<S, Plan>> {
  using C = CurveTraits<typename S::Curve>;
  using E = EncodingOf<S>;
  using Coordinates = typename C::Coordinates;
  using Form = std::conditional_t<C::edwards, EdwardsForm<Coordinates>, WeierstrassForm<Coordinates>>;

  static constexpr Form form{{}, {C::a}, {C::d_or_b}};
  static constexpr PointOn<Form> base{{C::edwards ? C::base_y : C::base_x},
                                      {C::edwards ? C::base_x : C::base_y}};
  static constexpr auto order = C::order;
  static constexpr bool signs_r = gives_whole_r<E>;

  static std::optional<PointOn<Form>> read_key(Bytes bytes) noexcept {
    typename E::Compressed key = E::placeholder;
    if (!Reader<S>::read_key(key, bytes, policy)) return std::nullopt;
    if constexpr (C::edwards) {
      return lift_with_sign(form, {key.coordinate}, key.odd);
    } else {
      const auto& [x, y] = key.coordinate;
      return key.has_y() ? value_if(C::contains(x, y), PointOn<Form>{{x}, {y}})
                         : lift_with_sign(form, {x}, key.odd);
    }
  }

  static std::optional<Equation<C::scalar_limbs, C::p.limbs.size()>> read(Bytes key, Bytes message,
                                                                          Bytes signature) noexcept {
    const Verdict known = first_failure(check_context<S>({}), Reader<S>::check_message_size(message.size()));
    Claim<E> claim{};
    read_claim<S>(claim, key, known, signature, policy);
    if (claim.status) set_challenge<S>(claim, key, {&message, 1}, signature, {});
    if (!claim.status) return std::nullopt;
    Reader<S>::complete(1, [&claim](size_t) -> Claim<E>& { return claim; });
    const u8 sign = claim.r.odd ? 1 : 0;
    if constexpr (C::edwards) {
      return {{claim.s, C::Scalars::negate(claim.h), claim.r.coordinate, sign}};
    } else {
      return {{claim.s, C::Scalars::negate(claim.h), claim.r.coordinate.x, sign}};
    }
  }

 private:
  static constexpr Policy policy = *S::policy(Rules::standard);
  static_assert(policy.cofactored, "halfscalar: KaratiBatch needs standard rules that are cofactored");
};

}  // namespace HALFSCALAR_DETAIL::karati
