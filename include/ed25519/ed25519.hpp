// Ed25519, Ed25519ctx and Ed25519ph (RFC 8032, section 5.1).
#pragma once

#include <halfscalar/api/verifier.hpp>
#include <halfscalar/scheme/eddsa.hpp>

namespace halfscalar {

struct Edwards25519 {
  using Model = TwistedEdwards;
  static constexpr auto p = 0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed_int;
  static constexpr auto order = 0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed_int;
  static constexpr int a = -1, cofactor = 8;
  static constexpr auto d = 0x52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3_int;
  static constexpr auto base_x = 0x216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a_int;
  static constexpr auto base_y = 0x6666666666666666666666666666666666666666666666666666666666666658_int;
};

namespace detail {

struct Ed25519ctxVariant : PlainEdDsa {
  static constexpr ContextUse context_use = ContextUse::required;
  static constexpr char domain[] = "SigEd25519 no Ed25519 collisions";
};

struct Ed25519phVariant : Ed25519ctxVariant {
  using Prehash = Sha512;
  static constexpr ContextUse context_use = ContextUse::optional;
};

using Ed25519Scheme = EdDsa<Edwards25519, Sha512>;
using Ed25519ctxScheme = EdDsa<Edwards25519, Sha512, Ed25519ctxVariant>;
using Ed25519phScheme = EdDsa<Edwards25519, Sha512, Ed25519phVariant>;

template <>
struct KeyScheme<Ed25519ctxScheme> : KeyScheme<Ed25519Scheme> {};
template <>
struct KeyScheme<Ed25519phScheme> : KeyScheme<Ed25519Scheme> {};

}  // namespace detail

using Ed25519 = Verifier<detail::Ed25519Scheme>;
using Ed25519ctx = Verifier<detail::Ed25519ctxScheme>;
using Ed25519ph = Verifier<detail::Ed25519phScheme>;

}  // namespace halfscalar

HALFSCALAR_SHIPPED(halfscalar::detail::Ed25519Scheme);
HALFSCALAR_SHIPPED(halfscalar::detail::Ed25519ctxScheme);
HALFSCALAR_SHIPPED(halfscalar::detail::Ed25519phScheme);
