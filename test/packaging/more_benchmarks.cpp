// What the test adds to examples/benchmark: the other built-in signers, a wrong halver and a wrong signer.
#include <bip340/bip340.hpp>
#include <ecdsa/secp256k1.hpp>
#include <ed25519/ed25519.hpp>
#include <halfscalar/benchmark.hpp>

namespace halfscalar {
namespace {

struct Unhalved {
  template <auto M>
  static Fraction<4> halve(const FixedInt<4>& v) {
    return {{v, false}, {{{1}}, false}};
  }
};

[[maybe_unused]] const bool registered =
    register_halver<Unhalved, Edwards25519::order>("wrong") && register_verifier<Bip340>("BIP-340") &&
    register_verifier<EcdsaSecp256k1>("ECDSA", {.rules = Rules::libsecp256k1}) &&
    register_verifier<Ed25519>("Wrong", [](Bytes /*message*/) { return KeyAndSignature{}; });

}  // namespace
}  // namespace halfscalar
