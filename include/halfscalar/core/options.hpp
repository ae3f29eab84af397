// Options: what a caller may choose for one call.
#pragma once

#include <optional>
#include <span>

#include <halfscalar/core/bytes.hpp>
#include <halfscalar/core/cpu.hpp>
#include <halfscalar/core/executor.hpp>

namespace halfscalar {

/// Which edge cases are accepted: see docs/rules.md. A rule set never changes once released.
enum class Rules : std::uint8_t { standard, rfc8032, zip215, libsodium, openssl, dalek_strict, libsecp256k1 };

/// What one rule set accepts. A non-canonical point has a coordinate of p or more, which is then reduced,
/// or x = 0 marked as odd. In ECDSA, only a key in the hybrid form is non-canonical.
struct Policy {
  bool noncanonical_key = false;
  bool noncanonical_r = false;
  bool small_order_key = false;
  bool small_order_r = true;
  /// Whether the equation is multiplied by the cofactor.
  bool cofactored = true;
  /// Whether the two Edwards points with x = 0 decode at all.
  bool zero_x = true;
  /// For ECDSA: whether s may exceed half the order.
  bool high_s = false;
};

/// How much memory a prepared key may take: 72 KiB or 4 KiB.
enum class KeySize : std::uint8_t { fastest, compact };

struct Options {
  Rules rules = Rules::standard;
  /// For the schemes that take one. At most 255 bytes, unless the scheme has a challenge of its own.
  Bytes context = {};
  Target target = Target::automatic;
  /// Threads for the bulk calls.
  Executor executor = {};
  /// Memory of any alignment for verify_batch, which then allocates nothing.
  std::span<std::byte> workspace = {};
  /// Mixed into the coefficients of verify_batch, which is sound without it.
  Bytes entropy = {};
  /// Acceptance rules of the caller's own, in place of `rules`, which must then be `standard`.
  std::optional<Policy> policy = {};
};

}  // namespace halfscalar
