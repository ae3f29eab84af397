// BIP-340 Schnorr signatures on secp256k1, for messages of any length.
#pragma once

#include <bip340/secp256k1.hpp>
#include <halfscalar/api/verifier.hpp>
#include <halfscalar/scheme/x_only_schnorr.hpp>
#include <halfscalar/target/general_passes.hpp>

namespace halfscalar {

namespace detail {

struct Bip340Tag {
  static constexpr char text[] = "BIP0340/challenge";
};

using Bip340Scheme = XOnlySchnorr<Secp256k1, Sha256, Bip340Tag>;

}  // namespace detail

using Bip340 = Verifier<detail::Bip340Scheme>;

}  // namespace halfscalar

HALFSCALAR_SHIPPED(halfscalar::detail::Bip340Scheme);
