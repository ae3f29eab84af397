// NIST's five Koblitz curves (FIPS 186-4, appendix D.1.3), and a plain ECDSA verifier for them.
// They are here for Karati's methods: see docs/karati.md.
#pragma once

#include <halfscalar/karati/binary_field.hpp>
#include <halfscalar/karati/koblitz_ecdsa.hpp>

namespace halfscalar {

struct NistK163 {
  using Field = BinaryField<163, 7, 6, 3>;
  static constexpr int a = 1;
  static constexpr auto order = 0x4000000000000000000020108a2e0cc0d99f8a5ef_int;
  static constexpr auto base_x = 0x2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8_int;
  static constexpr auto base_y = 0x289070fb05d38ff58321f2e800536d538ccdaa3d9_int;
};

struct NistK233 {
  using Field = BinaryField<233, 74>;
  static constexpr int a = 0;
  static constexpr auto order = 0x8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdf_int;
  static constexpr auto base_x = 0x17232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad6126_int;
  static constexpr auto base_y = 0x1db537dece819b7f70f555a67c427a8cd9bf18aeb9b56e0c11056fae6a3_int;
};

struct NistK283 {
  using Field = BinaryField<283, 12, 7, 5>;
  static constexpr int a = 0;
  static constexpr auto order = 0x1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61_int;
  static constexpr auto base_x =
      0x503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836_int;
  static constexpr auto base_y =
      0x1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259_int;
};

struct NistK409 {
  using Field = BinaryField<409, 87>;
  static constexpr int a = 0;
  static constexpr auto order =
      0x7ffffffffffffffffffffffffffffffffffffffffffffffffffe5f83b2d4ea20400ec4557d5ed3e3e7ca5b4b5c83b8e01e5fcf_int;
  static constexpr auto base_x =
      0x60f05f658f49c1ad3ab1890f7184210efd0987e307c84c27accfb8f9f67cc2c460189eb5aaaa62ee222eb1b35540cfe9023746_int;
  static constexpr auto base_y =
      0x1e369050b7c4e42acba1dacbf04299c3460782f918ea427e6325165e9ea10e3da5f6c42e9c55215aa9ca27a5863ec48d8e0286b_int;
};

struct NistK571 {
  using Field = BinaryField<571, 10, 5, 2>;
  static constexpr int a = 0;
  static constexpr auto order =
      0x20000000000000000000000000000000000000000000000000000000000000000000000131850e1f19a63e4b391a8db917f4138b630d84be5d639381e91deb45cfe778f637c1001_int;
  static constexpr auto base_x =
      0x26eb7a859923fbc82189631f8103fe4ac9ca2970012d5d46024804801841ca44370958493b205e647da304db4ceb08cbbd1ba39494776fb988b47174dca88c7e2945283a01c8972_int;
  static constexpr auto base_y =
      0x349dc807f4fbf374f4aeade3bca95314dd58cec9f307a54ffc61efc006d8a2c9d4979c0ac44aea74fbebbb9f772aedcb620b01a7ba7af1b320430c8591984f601cd4c143ef1c7a3_int;
};

}  // namespace halfscalar
