// The curve secp256k1 (SEC 2, section 2.4.1), which BIP-340 and ECDSA share.
#pragma once

#include <halfscalar/group/curve.hpp>
#include <halfscalar/integer/convert.hpp>

namespace halfscalar {

struct Secp256k1 {
  using Model = ShortWeierstrass;
  static constexpr auto p = 0xfffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f_int;
  static constexpr auto order = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141_int;
  static constexpr int a = 0, b = 7;
  static constexpr auto base_x = 0x79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798_int;
  static constexpr auto base_y = 0x483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8_int;

  struct Endomorphism {
    static constexpr auto beta = 0x7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee_int;
    static constexpr auto lambda = 0x5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72_int;
  };
};

}  // namespace halfscalar
