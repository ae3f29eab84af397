// Gives a type that does not model Scheme one error, which names the member at fault.
#pragma once

#include <halfscalar/hash/hash.hpp>
#include <halfscalar/scheme/scheme.hpp>

namespace halfscalar::detail {

/// Takes a faulty scheme's place after the error, so that no other errors follow.
template <class Faulty>
struct StandInScheme {
  struct Curve {
    using Model = ShortWeierstrass;
    static constexpr int p = 29, order = 31, a = 10, b = 5, base_x = 1, base_y = 4;
  };
  using Hash = Sha256;
  static constexpr size_t key_size = 1, signature_size = 1;
  static EncodedPoint<1> read_key(const u8* /*key*/) noexcept { return {}; }
  static EncodedPoint<1> read_r(const u8* /*signature*/) noexcept { return {}; }
  static FixedInt<1> read_s(const u8* /*signature*/) noexcept { return {}; }
  template <class Sink>
  static void write_prefix(Sink& /*sink*/, Bytes /*key*/, Bytes /*signature*/, Bytes /*context*/) noexcept {}
  static FixedInt<1> read_challenge(const u8* /*digest*/) noexcept { return {}; }
  static constexpr std::optional<Policy> policy(Rules /*rules*/) noexcept { return std::nullopt; }
};

enum class SchemeFault : u8 {
  none,
  curve,
  key_size,
  signature_size,
  read_key,
  read_r,
  read_s,
  policy,
  challenge,
  challenge_of_r,
  hash,
  write_prefix,
  read_challenge,
};

template <class S>
inline constexpr SchemeFault scheme_fault = [] {
  if (!HasCurve<S>) return SchemeFault::curve;
  if (!HasKeySize<S>) return SchemeFault::key_size;
  if (!HasSignatureSize<S>) return SchemeFault::signature_size;
  if (!ReadsKey<S>) return SchemeFault::read_key;
  if (!ReadsR<S> && !CarriesH<S>) return SchemeFault::read_r;
  if (!ReadsS<S>) return SchemeFault::read_s;
  if (!HasPolicy<S>) return SchemeFault::policy;
  if (HasPrefixedHash<S> || HasOwnChallenge<S>) return SchemeFault::none;
  if (CarriesH<S>) return SchemeFault::challenge_of_r;
  if (!HasHash<S>) return requires { &S::challenge; } ? SchemeFault::challenge : SchemeFault::hash;
  return WritesPrefix<S> ? SchemeFault::read_challenge : SchemeFault::write_prefix;
}();

template <class S>
struct FaultyScheme {
  static constexpr SchemeFault fault = scheme_fault<S>;
  static_assert(fault != SchemeFault::curve, "halfscalar: the scheme lacks the type Curve");
  static_assert(fault != SchemeFault::key_size, "halfscalar: the scheme lacks a constexpr key_size above 0");
  static_assert(fault != SchemeFault::signature_size,
                "halfscalar: the scheme lacks a constexpr signature_size above 0");
  static_assert(fault != SchemeFault::read_key,
                "halfscalar: the scheme lacks a static read_key(const std::uint8_t*) that gives a point");
  static_assert(fault != SchemeFault::read_r,
                "halfscalar: the scheme lacks a static read_r(const std::uint8_t*) that gives a point as "
                "read_key does, or else a read_h");
  static_assert(fault != SchemeFault::read_s,
                "halfscalar: the scheme lacks a static read_s(const std::uint8_t*) that gives a FixedInt");
  static_assert(fault != SchemeFault::policy,
                "halfscalar: the scheme lacks a static policy(Rules) that gives a std::optional<Policy>");
  static_assert(
      fault != SchemeFault::challenge,
      "halfscalar: the scheme lacks a static challenge(Bytes, Bytes, Bytes, MessageView) that gives "
      "a FixedInt");
  static_assert(fault != SchemeFault::challenge_of_r,
                "halfscalar: the scheme lacks a static challenge(Bytes, const Point<Curve>&, Bytes, "
                "MessageView) that gives a FixedInt, which read_h needs");
  static_assert(fault != SchemeFault::hash,
                "halfscalar: the scheme lacks a type Hash that models the concept, or else a challenge");
  static_assert(fault != SchemeFault::write_prefix,
                "halfscalar: the scheme lacks a static write_prefix(auto& sink, Bytes, Bytes, Bytes)");
  static_assert(
      fault != SchemeFault::read_challenge,
      "halfscalar: the scheme lacks a static read_challenge(const std::uint8_t*) that gives a FixedInt");

  using Type = StandInScheme<S>;
};

}  // namespace halfscalar::detail
