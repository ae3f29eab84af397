// Signatures made without the library, and what it takes to time a verifier on them.
#pragma once

#include <cstdint>
#include <string_view>

#include "harness.hpp"
#include "support/signers.hpp"

namespace halfscalar::bench {

/// Equal values give the same bytes, to every runner and in every run.
struct Inputs {
  /// ed25519, ed448, bip340, jubjub, sr25519, curve9767, secp256k1-tweak, secp256k1-zilliqa, or one of those
  /// in ecdsa.hpp.
  std::string_view scheme = "ed25519";
  /// Beyond 65,536 the signatures repeat, too far apart for a batch to merge their keys.
  std::size_t count = 8192;
  /// The first byte is zero: see peers/peers.h.
  std::size_t message_size = 64;
  /// They sign in turn. 0: each signature has a key of its own.
  std::size_t signers = 0;
  /// In each run of this many entries one, at a random place, has a changed message. 0: none.
  std::size_t one_bad_in = 0;

  auto operator<=>(const Inputs&) const = default;
};

/// Fewer for the schemes that are slow to sign.
inline Inputs inputs_for(std::string_view scheme) {
  const bool slowest = scheme == "p384" || scheme == "p521";
  return {.scheme = scheme, .count = scheme == "ed25519" ? 8192U : slowest ? 512U : 2048U};
}

struct Corpus {
  std::vector<test::SignedMessage> entries;
  std::vector<std::uint8_t> valid;
  std::size_t signers;
};

/// Made on first use.
const Corpus& corpus(const Inputs& inputs);

/// A verifier, not yet bound to its inputs.
using Runner = std::function<Work(const Corpus&)>;

/// Times the runner at `size` signatures a call, on at least that many.
void add(const std::string& name, const Runner& runner, std::size_t size = 1, Inputs inputs = {});

/// A loop over a verifier of one signature.
Runner one_by_one(bool (*accepts)(const test::SignedMessage&));

Runner libsodium();

}  // namespace halfscalar::bench
