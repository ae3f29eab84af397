// Times a halver and a scheme of one's own beside the library's.
#include <ed25519/ed25519.hpp>
#include <halfscalar/benchmark.hpp>

struct MyHalver {
  template <auto M>
  static auto halve(const auto& v) {
    return halfscalar::heea_approx_q<M, halfscalar::HalvingOptions{.shrink_limbs = false}>(v);
  }
};
using MyScheme = halfscalar::EdDsa<halfscalar::Edwards25519, halfscalar::Shake256<64>>;

const bool registered = halfscalar::register_halver<MyHalver, halfscalar::Edwards25519::order>("mine") &&
                        halfscalar::register_verifier<halfscalar::Verifier<MyScheme>>("Mine") &&
                        halfscalar::register_verifier<halfscalar::Ed25519>("Ed25519");
