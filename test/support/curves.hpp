// Curves that the library does not ship, each with some feature that the shipped ones lack.
#pragma once

#include <halfscalar/group/curve.hpp>
#include <halfscalar/integer/convert.hpp>

namespace halfscalar::test {

/// 2^32 divides p - 1, and p suits no fast fold.
struct Jubjub {
  using Model = TwistedEdwards;
  static constexpr auto p = 0x73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001_int;
  static constexpr auto order = 0x0e7db4ea6533afa906673b0101343b00a6682093ccc81082d0970e5ed6f72cb7_int;
  static constexpr int a = -1, cofactor = 8;
  static constexpr auto d = 0x2a9318e74bfa2b48f5fd9207e6bd7fd4292d7f6d37579d2601065fd6d6343eb1_int;
  static constexpr auto base_x = 0x3a6c6da047782f422fad2d689cb64925d3e0878df5baac0e33300795b6ae05e6_int;
  static constexpr auto base_y = 0x4ae1f1107694f36aba6d493320c0c7913492976d964d11adaa206ba5c9701810_int;
};

/// a is neither 1 nor -1. The base point is our own choice.
struct BabyJubjub {
  using Model = TwistedEdwards;
  static constexpr auto p = 0x30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001_int;
  static constexpr auto order = 0x060c89ce5c263405370a08b6d0302b0bab3eedb83920ee0a677297dc392126f1_int;
  static constexpr int a = 168700, d = 168696, cofactor = 8;
  static constexpr auto base_x = 0x00cae9be3ca0276fd4c3b557096cd7e27c58ac0c03917c7aae23238cb652b0c6_int;
  static constexpr auto base_y = 0x29e5a870f97da02d772890ee57099504a1ce2e3c6e806df09bd0709f4156ddc1_int;
};

/// The largest size. The base point is our own choice.
struct E521 {
  using Model = TwistedEdwards;
  static constexpr auto p = (FixedInt<9>{{1}} << 521) - FixedInt<9>{{1}};
  static constexpr auto order =
      0x7ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffd15b6c64746fc85f736b8af5e7ec53f04fbd8c4569a8f1f4540ea2435f5180d6b_int;
  static constexpr int a = 1, d = -376014, cofactor = 4;
  static constexpr auto base_x =
      0x145d7d64c98478d1493b39f6d596f9e622511e203dc82465ca6beac2a9d13802ba7ce0a20ff6bdcdd114c95ab16278bd0562801f2faa419137abdd962f724c0c63f_int;
  static constexpr auto base_y =
      0x1ff9d73bd308ab670bcd750cf9293c200a1c114f5f2b2550fefc15086a8b02d6be6834dd5591503fe0f70a2b16d9006f8b0f661615c6953d38a4dd169d781e09c9c_int;
};

// Curves so small that a test can try every case.

struct TinyCofactor8 {
  using Model = TwistedEdwards;
  static constexpr int p = 109, order = 13, cofactor = 8, a = -1, d = 11, base_x = 64, base_y = 38;
};

struct TinyCofactor4 {
  using Model = TwistedEdwards;
  static constexpr int p = 59, order = 13, cofactor = 4, a = 1, d = 6, base_x = 34, base_y = 52;
};

/// Also: a is not small, and 8 divides p - 1.
struct TinyCofactor12 {
  using Model = TwistedEdwards;
  static constexpr int p = 73, order = 7, cofactor = 12, a = 23, d = 28, base_x = 44, base_y = 62;
};

/// The order exceeds p, and two points have x = 0.
struct TinyWeierstrass {
  using Model = ShortWeierstrass;
  static constexpr int p = 29, order = 31, a = 10, b = 5, base_x = 1, base_y = 4;
};

/// a is that of NIST's curves, and two points have x = 0.
struct TinyNist {
  using Model = ShortWeierstrass;
  static constexpr int p = 43, order = 37, a = -3, b = 10, base_x = 6, base_y = 6;
};

/// y^2 = x^3 + 3, whose x and scalars both have cube roots of unity.
struct TinyEndomorphism {
  using Model = ShortWeierstrass;
  static constexpr int p = 31, order = 43, a = 0, b = 3, base_x = 1, base_y = 2;
  struct Endomorphism {
    static constexpr int beta = 5, lambda = 6;
  };
};

}  // namespace halfscalar::test
