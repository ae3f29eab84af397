// EdDSA on Baby Jubjub with Poseidon, in circomlibjs's packed form: a scheme that decodes its own points and
// hashes field elements. A message is one such element, in 32 bytes. All integers are little-endian.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <halfscalar/halfscalar.hpp>

#include "poseidon.hpp"

namespace example {

using halfscalar::operator""_int;

struct BabyJubjub {
  using Model = halfscalar::TwistedEdwards;
  static constexpr auto p = 0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001_int;
  static constexpr auto order = 0x060c89ce5c263405370a08b6d0302b0bab3eedb83920ee0a677297dc392126f1_int;
  static constexpr int a = 168700, d = 168696, cofactor = 8;
  static constexpr auto base_x =
      5299619240641551281634865583518297030282874472190772894086521144482721001553_int;
  static constexpr auto base_y =
      16950150798460657717958625567821834550301663161624707787222815936182638968203_int;
};

/// The equation is s B = R + h (8 A), with no cofactor on R.
struct PoseidonEdDsaScheme {
  using Curve = BabyJubjub;
  using Points = halfscalar::Points<Curve>;
  using F = Points::Field;
  using Point = halfscalar::Point<Curve>;
  static constexpr std::size_t key_size = 32, signature_size = 64;
  static constexpr bool clears_key_cofactor = true;

  /// y, which is reduced, and in the last bit whether x is above (p - 1) / 2. x may not be 0.
  static std::optional<Point> decode(const std::uint8_t* bytes) {
    const auto point = Points::recover(F::from_integer(halfscalar::from_little_endian<32>(bytes) << 1 >> 1));
    if (!point || point->x == F::Element{}) return std::nullopt;
    return (point->x > F::size >> 1) == (bytes[31] >= 0x80) ? *point : Points::negate(*point);
  }
  static auto read_key(const std::uint8_t* key) { return decode(key); }
  static auto read_r(const std::uint8_t* signature) { return decode(signature); }
  static auto read_s(const std::uint8_t* signature) {
    return halfscalar::from_little_endian<32>(signature + 32);
  }

  static std::optional<F::Element> challenge(const Point& a, const Point& r, halfscalar::Bytes /*context*/,
                                             halfscalar::MessageView message) {
    std::uint8_t bytes[32];
    if (!message.copy_to(bytes)) return std::nullopt;
    const auto m = halfscalar::from_little_endian<32>(bytes);
    if (m >= F::size) return std::nullopt;
    return Poseidon<F>::hash(r.x, r.y, a.x, a.y, m);
  }

  static constexpr std::optional<halfscalar::Policy> policy(halfscalar::Rules rules) {
    if (rules != halfscalar::Rules::standard) return std::nullopt;
    return halfscalar::Policy{.small_order_key = true, .cofactored = false};
  }
};

using PoseidonEdDsa = halfscalar::Verifier<PoseidonEdDsaScheme>;

}  // namespace example
