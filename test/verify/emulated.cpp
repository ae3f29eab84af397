// The verifiers whose vector targets run on emulated lanes, which check every limb for overflow.
#define HALFSCALAR_EMULATE_LANES

#include <bip340/bip340.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>

#include "verify/adapter.hpp"

namespace halfscalar::test {

std::vector<Listing> emulated_verifiers() {
  using HalfSize = MixedPlan<LehmerHalver, SingleMethod::fastest, Combiner::half_size, MsmMethod::automatic>;
  return {
      listing<Ed25519>("ed25519", "fastest", 31),
      listing<Ed25519ctx>("ed25519ctx", "fastest", 127),
      listing<Ed25519ph>("ed25519ph", "fastest", 127),
      listing<Ed448>("ed448", "fastest", 127),
      listing<Ed448ph>("ed448ph", "fastest", 251),
      listing<Bip340>("bip340", "fastest", 61),
      listing<Ed25519::With<HalfSize>>("ed25519", "half_size", 127),
  };
}

}  // namespace halfscalar::test
