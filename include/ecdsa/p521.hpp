// ECDSA on NIST's P-521, which SEC 2 calls secp521r1.
#pragma once

#include <ecdsa/ecdsa.hpp>

namespace halfscalar {

struct NistP521 {
  using Model = ShortWeierstrass;
  static constexpr auto p =
      0x1ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff_int;
  static constexpr auto order =
      0x1fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffa51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409_int;
  static constexpr int a = -3;
  static constexpr auto b =
      0x051953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109e156193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00_int;
  static constexpr auto base_x =
      0x0c6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3dbaa14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66_int;
  static constexpr auto base_y =
      0x11839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e662c97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650_int;
};

using EcdsaP521 = Verifier<Ecdsa<NistP521, Sha512>>;

}  // namespace halfscalar

HALFSCALAR_SHIPPED_ECDSA(halfscalar::NistP521, false);
HALFSCALAR_SHIPPED_ECDSA(halfscalar::NistP521, true);
