// Zilliqa's Schnorr signatures on secp256k1: a scheme whose signatures carry h and s, and not R.
//
// With R = s B + h A, a signature is valid if R is not neutral and h = SHA-256(R, A, message) modulo the
// order. Points are compressed as in SEC 1, and integers are big-endian.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <bip340/secp256k1.hpp>
#include <halfscalar/halfscalar.hpp>

namespace example {

struct ZilliqaScheme {
  using Curve = halfscalar::Secp256k1;
  using Bytes = halfscalar::Bytes;
  using Reason = halfscalar::Reason;
  static constexpr std::size_t key_size = 33, signature_size = 64;

  /// The library computes R = s B - h A, so this gives -A: the point with the other parity.
  static halfscalar::EncodedPoint<4> read_key(const std::uint8_t* key) {
    return {halfscalar::from_big_endian<32>(key + 1), key[0] == 2, key[0] == 2 || key[0] == 3};
  }
  static auto read_h(const std::uint8_t* signature) { return halfscalar::from_big_endian<32>(signature); }
  static auto read_s(const std::uint8_t* signature) {
    return halfscalar::from_big_endian<32>(signature + 32);
  }

  /// Both lie from 1 to the order less 1. Zilliqa's name for h is r.
  static halfscalar::Verdict check_form(const std::uint8_t* signature) {
    constexpr halfscalar::FixedInt<4> zero{};
    const auto h = read_h(signature);
    if (h == zero || h >= Curve::order) return halfscalar::Verdict{Reason::r_out_of_range};
    return halfscalar::Verdict{read_s(signature) == zero ? Reason::s_out_of_range : Reason::valid};
  }

  static auto challenge(Bytes key, const halfscalar::Point<Curve>& r, Bytes /*context*/,
                        halfscalar::MessageView message) {
    const std::uint8_t tag[] = {r.y.limbs[0] % 2 == 0 ? std::uint8_t{2} : std::uint8_t{3}};
    halfscalar::Sha256 hash;
    hash.update(tag);
    hash.update(halfscalar::to_big_endian<32>(r.x));
    hash.update(key);
    for (const Bytes part : message) hash.update(part);
    std::uint8_t digest[32];
    hash.finish(digest);
    return halfscalar::PrimeField<Curve::order>::from_integer(halfscalar::from_big_endian<32>(digest));
  }

  static constexpr std::optional<halfscalar::Policy> policy(halfscalar::Rules rules) {
    if (rules != halfscalar::Rules::standard) return std::nullopt;
    return halfscalar::Policy{.small_order_r = false};
  }
};

using Zilliqa = halfscalar::Verifier<ZilliqaScheme>;

}  // namespace example
