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
};

}  // namespace halfscalar
