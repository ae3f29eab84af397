// BIP-340 Schnorr signatures on secp256k1, for messages of any length.
#pragma once

#include <halfscalar/api/verifier.hpp>
#include <halfscalar/scheme/x_only_schnorr.hpp>

namespace halfscalar {

struct Secp256k1 {
  using Model = ShortWeierstrass;
  static constexpr auto p = 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f_int;
  static constexpr auto order = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141_int;
  static constexpr int a = 0, b = 7;
  static constexpr auto base_x = 0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798_int;
  static constexpr auto base_y = 0x483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8_int;
};

namespace detail {

struct Bip340Tag {
  static constexpr char text[] = "BIP0340/challenge";
};

using Bip340Scheme = XOnlySchnorr<Secp256k1, Sha256, Bip340Tag>;

}  // namespace detail

using Bip340 = Verifier<detail::Bip340Scheme>;

}  // namespace halfscalar

HALFSCALAR_SHIPPED(halfscalar::detail::Bip340Scheme);
