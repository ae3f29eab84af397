// ECDSA on NIST's P-384, which SEC 2 calls secp384r1.
#pragma once

#include <ecdsa/ecdsa.hpp>

namespace halfscalar {

struct NistP384 {
  using Model = ShortWeierstrass;
  static constexpr auto p =
      0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffeffffffff0000000000000000ffffffff_int;
  static constexpr auto order =
      0xffffffffffffffffffffffffffffffffffffffffffffffffc7634d81f4372ddf581a0db248b0a77aecec196accc52973_int;
  static constexpr int a = -3;
  static constexpr auto b =
      0xb3312fa7e23ee7e4988e056be3f82d19181d9c6efe8141120314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef_int;
  static constexpr auto base_x =
      0xaa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b9859f741e082542a385502f25dbf55296c3a545e3872760ab7_int;
  static constexpr auto base_y =
      0x3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147ce9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f_int;
};

using EcdsaP384 = Verifier<Ecdsa<NistP384, Sha384>>;

}  // namespace halfscalar

HALFSCALAR_SHIPPED_ECDSA(halfscalar::NistP384, false);
HALFSCALAR_SHIPPED_ECDSA(halfscalar::NistP384, true);
