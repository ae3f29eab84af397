// Builds the signatures on which verifiers disagree, for the shipped schemes.
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>

#include "fuzz/eddsa_forger.hpp"
#include "support/signers.hpp"

namespace halfscalar::trust {
namespace {

/// secp256k1 has no torsion. A field may be replaced by a value at the end of its range.
Sample forge_bip340(Random& random) {
  const std::uint64_t signer = random() % 16;
  test::SignedMessage made = test::sign("bip340", signer, random_buffer(random, random() % 150));
  std::uint8_t* const fields[] = {made.key.data(), made.signature.data(), made.signature.data() + 32};
  if (random() % 3 == 0) {
    std::uint8_t* const field = fields[random() % 3];
    std::memset(field, random() % 2 == 0 ? 0 : 0xff, 31);
  }
  return {made.key, made.message, made.signature};
}

}  // namespace

Sample forge(const Subject& subject, Random& random) {
  if (&subject == &bip340) return forge_bip340(random);
  return &subject == &ed448 ? forge_eddsa<Ed448::Scheme>(random) : forge_eddsa<Ed25519::Scheme>(random);
}

}  // namespace halfscalar::trust
