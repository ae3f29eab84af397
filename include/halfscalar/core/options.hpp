// Options: what a caller may choose for one call.
#pragma once

#include <span>

#include <halfscalar/core/bytes.hpp>
#include <halfscalar/core/cpu.hpp>
#include <halfscalar/core/executor.hpp>

namespace halfscalar {

/// Which edge cases are accepted: see docs/rules.md. A rule set never changes once released.
enum class Rules : std::uint8_t { standard, rfc8032, zip215, libsodium, openssl, dalek_strict, libsecp256k1 };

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
};

}  // namespace halfscalar
