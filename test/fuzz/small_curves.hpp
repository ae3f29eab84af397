// Curves on which a batch is cheap. They cannot be much smaller: with an order of 128 bits or fewer,
// verify_batch makes no combination.
#pragma once

#include <halfscalar/scheme/ecdsa/ecdsa.hpp>
#include <halfscalar/scheme/eddsa.hpp>

#include "trust/subject.hpp"

namespace halfscalar::trust {

/// p = 2^135 - 54697. The curve is supersingular, so it has p + 1 points.
struct SmallEdwards {
  using Model = TwistedEdwards;
  static constexpr auto p = 0x7fffffffffffffffffffffffffffff2a57_int;
  static constexpr auto order = 0x0fffffffffffffffffffffffffffffe54b_int;
  static constexpr int a = 1, d = -1, cofactor = 8, base_y = 4;
  static constexpr auto base_x = 0x13453cc852ddd5805549fdb4cfb179a6fc_int;
};

/// p = 2^136 - 609.
struct SmallWeierstrass {
  using Model = ShortWeierstrass;
  static constexpr auto p = 0xfffffffffffffffffffffffffffffffd9f_int;
  static constexpr auto order = 0xffffffffffffffffe631760f6a7b1b07d9_int;
  static constexpr int a = 0, b = 3, base_x = 1, base_y = 2;
};

using SmallEdDsa = EdDsa<SmallEdwards, Sha512>;
using SmallEcdsa = Ecdsa<SmallWeierstrass, Prehashed, EcdsaForm::recoverable>;

extern const Subject small_eddsa, small_ecdsa;

}  // namespace halfscalar::trust
