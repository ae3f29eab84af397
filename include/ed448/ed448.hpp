// Ed448 and Ed448ph (RFC 8032, section 5.2).
#pragma once

#include <halfscalar/api/verifier.hpp>
#include <halfscalar/scheme/eddsa.hpp>
#include <halfscalar/target/keccak_passes.hpp>

namespace halfscalar {

struct Edwards448 {
  using Model = TwistedEdwards;
  static constexpr auto p =
      0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffffffffffffffffffffffffffffffffffffffffffffffffffff_int;
  static constexpr auto order =
      0x3fffffffffffffffffffffffffffffffffffffffffffffffffffffff7cca23e9c44edb49aed63690216cc2728dc58f552378c292ab5844f3_int;
  static constexpr int a = 1, d = -39081, cofactor = 4;
  static constexpr auto base_x =
      0x4f1970c66bed0ded221d15a622bf36da9e146570470f1767ea6de324a3d3a46412ae1af72ab66511433b80e18b00938e2626a82bc70cc05e_int;
  static constexpr auto base_y =
      0x693f46716eb6bc248876203756c9c7624bea73736ca3984087789c1e05a0c2d73ad3ff1ce67c39c4fdbd132c4ed7c8ad9808795bf230fa14_int;
};

namespace detail {

struct Ed448Variant : PlainEdDsa {
  static constexpr ContextUse context_use = ContextUse::optional;
  static constexpr char domain[] = "SigEd448";

  HALFSCALAR_TAGGED static constexpr std::optional<Policy> policy(Rules rules) noexcept {
    if (rules == Rules::standard || rules == Rules::rfc8032) return PlainEdDsa::policy(rules);
    if (rules == Rules::openssl) return Policy{.small_order_key = true, .zero_x = false};
    return std::nullopt;
  }
};

struct Ed448phVariant : Ed448Variant {
  using Prehash = Shake256<64>;
};

using Ed448Scheme = EdDsa<Edwards448, Shake256<114>, Ed448Variant>;
using Ed448phScheme = EdDsa<Edwards448, Shake256<114>, Ed448phVariant>;

template <>
struct KeyScheme<Ed448phScheme> : KeyScheme<Ed448Scheme> {};

}  // namespace detail

using Ed448 = Verifier<detail::Ed448Scheme>;
using Ed448ph = Verifier<detail::Ed448phScheme>;

}  // namespace halfscalar

HALFSCALAR_SHIPPED(halfscalar::detail::Ed448Scheme);
HALFSCALAR_SHIPPED(halfscalar::detail::Ed448phScheme);
