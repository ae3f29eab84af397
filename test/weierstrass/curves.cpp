// Compiles the fast Weierstrass formulas for a = 0, a = -3 and another a.
#define HALFSCALAR_ADD_EMULATED_PASSES

#include <initializer_list>

#include <bip340/secp256k1.hpp>
#include <ecdsa/p256.hpp>

#include "support/curves.hpp"
#include "support/each_pass.hpp"
#include "support/model_curve.hpp"
#include "weierstrass/probe.hpp"

#define HALFSCALAR_KERNEL_LIST "weierstrass/probe_pass.hpp"
#include <halfscalar/target/each_pass.hpp>

namespace halfscalar::test {
namespace {

template <class Curve>
constexpr TestedCurve curve(const char* name) {
  return {name, &ModelCurve::of<Curve>, HALFSCALAR_IN_EACH_PASS(ChainRunner<Curve>::add),
          HALFSCALAR_IN_EACH_PASS(ChainRunner<Curve>::multiply),
          HALFSCALAR_IN_EACH_PASS(ChainRunner<Curve>::has_x)};
}

constexpr TestedCurve curves[] = {curve<TinyEndomorphism>("tiny, a = 0"),
                                  curve<TinyWeierstrass>("tiny, a = 10"), curve<TinyNist>("tiny, a = -3"),
                                  curve<Secp256k1>("secp256k1"), curve<NistP256>("P-256")};

}  // namespace

std::span<const TestedCurve> tested_curves() { return curves; }

}  // namespace halfscalar::test
