// The Scheme concept: an encoding, a challenge and rules. It holds no arithmetic.
#pragma once

#include <optional>

#include <halfscalar/core/options.hpp>
#include <halfscalar/group/curve.hpp>
#include <halfscalar/hash/hash.hpp>
#include <halfscalar/integer/convert.hpp>

namespace halfscalar {

/// A compressed point as received: y of an Edwards point or x of a Weierstrass point, which may be p or
/// more, and the parity of the other coordinate.
template <std::size_t Limbs>
struct EncodedPoint {
  FixedInt<Limbs> coordinate;
  bool odd;
  /// False for bytes that no rule set accepts, such as an unknown leading tag.
  bool well_formed = true;
};

/// What one rule set accepts. A non-canonical point has a coordinate of p or more, which is then reduced,
/// or x = 0 marked as odd.
struct Policy {
  bool noncanonical_key = false;
  bool noncanonical_r = false;
  bool small_order_key = false;
  bool small_order_r = true;
  /// Whether the equation is multiplied by the cofactor.
  bool cofactored = true;
  /// Whether the two Edwards points with x = 0 decode at all.
  bool zero_x = true;
};

enum class ContextUse : std::uint8_t { none, optional, required };

/// Turns bytes into the claim s B = R + h A, where h = read_challenge(Hash(prefix, message)) mod order.
/// The readers get exactly key_size, signature_size or digest_size bytes, and may return any width.
/// `write_prefix` takes anything with `update(Bytes)`. `policy` is empty for rules that the scheme lacks.
/// Optional: `context_use`, and a Hash named `Prehash` whose digest then stands for the message.
template <class S>
concept Scheme = Hash<typename S::Hash> &&
                 requires(const std::uint8_t* bytes, Bytes view, typename S::Hash hash, Rules rules) {
                   typename S::Curve;
                   requires S::key_size > 0 && S::signature_size > 0;
                   S::read_key(bytes).coordinate.limbs;
                   S::read_r(bytes).coordinate.limbs;
                   S::read_s(bytes).limbs;
                   S::write_prefix(hash, /* key */ view, /* signature */ view, /* context */ view);
                   S::read_challenge(bytes).limbs;
                   { S::policy(rules) } -> std::same_as<std::optional<Policy>>;
                 };

namespace detail {

template <class S>
concept HasPrehash = Hash<typename S::Prehash>;

inline constexpr size_t longest_context = 255;

}  // namespace detail
}  // namespace halfscalar
