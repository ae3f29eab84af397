// ECDSA on NIST's P-256, which SEC 2 calls secp256r1.
#pragma once

#include <ecdsa/ecdsa.hpp>

namespace halfscalar {

struct NistP256 {
  using Model = ShortWeierstrass;
  static constexpr auto p = 0xffffffff00000001000000000000000000000000ffffffffffffffffffffffff_int;
  static constexpr auto order = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551_int;
  static constexpr int a = -3;
  static constexpr auto b = 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b_int;
  static constexpr auto base_x = 0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296_int;
  static constexpr auto base_y = 0x4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5_int;
};

using EcdsaP256 = Verifier<Ecdsa<NistP256, Sha256>>;

}  // namespace halfscalar

HALFSCALAR_SHIPPED_ECDSA(halfscalar::NistP256, false);
HALFSCALAR_SHIPPED_ECDSA(halfscalar::NistP256, true);
