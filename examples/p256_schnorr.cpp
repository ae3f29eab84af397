// A Schnorr scheme of your own, on P-256. docs/new-curve.md walks through this file.
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

#include <halfscalar/halfscalar.hpp>

namespace {

using namespace halfscalar::literals;  // NOLINT(google-build-using-namespace)
using halfscalar::Bytes;

struct P256 {
  using Model = halfscalar::ShortWeierstrass;
  static constexpr auto p = 0xffffffff00000001000000000000000000000000ffffffffffffffffffffffff_int;
  static constexpr auto order = 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551_int;
  static constexpr int a = -3;
  static constexpr auto b = 0x5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b_int;
  static constexpr auto base_x = 0x6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296_int;
  static constexpr auto base_y = 0x4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5_int;
};

/// A point is a byte, 2 for even y or 3 for odd y, and then x. A signature is R and then s.
/// The challenge is SHA-512(domain, R, A, message). Integers are big-endian.
struct MyScheme {
  using Curve = P256;
  using Hash = halfscalar::Sha512;
  static constexpr std::size_t key_size = 33, signature_size = 33 + 32;

  static halfscalar::EncodedPoint<4> read_key(const std::uint8_t* key) {
    return {.coordinate = halfscalar::from_big_endian<32>(key + 1),
            .odd = key[0] == 3,
            .well_formed = key[0] == 2 || key[0] == 3};
  }
  static auto read_r(const std::uint8_t* signature) { return read_key(signature); }
  static auto read_s(const std::uint8_t* signature) {
    return halfscalar::from_big_endian<32>(signature + 33);
  }

  static void write_prefix(auto& sink, Bytes key, Bytes signature, Bytes /*context*/) {
    sink.update(std::string_view{"example.com/p256-schnorr/v1"});
    sink.update(Bytes{signature.data(), 33});
    sink.update(key);
  }
  static auto read_challenge(const std::uint8_t* digest) { return halfscalar::from_big_endian<64>(digest); }

  static constexpr std::optional<halfscalar::Policy> policy(halfscalar::Rules rules) {
    if (rules == halfscalar::Rules::standard) return halfscalar::Policy{};
    return std::nullopt;
  }
};

using MySchnorr = halfscalar::Verifier<MyScheme>;

// Made with a throw-away key, by plain affine arithmetic in Python.
constexpr std::uint8_t key[] = {0x02, 0x03, 0xa3, 0xb5, 0x78, 0x57, 0x37, 0x3f, 0xb4, 0x5f, 0x64,
                                0xf0, 0xb0, 0xd8, 0xb3, 0xaa, 0x9a, 0x21, 0x46, 0x96, 0x04, 0x96,
                                0xa6, 0x61, 0xa2, 0x5f, 0xfc, 0x22, 0xae, 0xec, 0xa6, 0x7b, 0x2d};
constexpr std::string_view message = "release 1.0";
constexpr std::uint8_t signature[] = {
    0x02, 0x41, 0x55, 0xe0, 0xb9, 0xc2, 0x4e, 0xc7, 0x08, 0xbd, 0xd3, 0xf2, 0xae, 0x15, 0x92, 0x76, 0xfb,
    0xa4, 0x97, 0xeb, 0xc5, 0x48, 0xca, 0xa5, 0xf9, 0x8e, 0x6b, 0x5d, 0x6d, 0x91, 0x19, 0x0f, 0x8d, 0x78,
    0x00, 0xf1, 0x9e, 0x3a, 0x32, 0x1a, 0x7c, 0xe8, 0x3f, 0xbf, 0xde, 0x3a, 0xae, 0x50, 0xf6, 0xdd, 0x48,
    0x72, 0xfa, 0x23, 0x43, 0xa7, 0xd2, 0x04, 0xfe, 0x5d, 0xb3, 0x8e, 0x2b, 0x8c, 0x55};

bool gives(halfscalar::Reason expected, halfscalar::Verdict verdict) {
  std::puts(verdict.message());
  return verdict.reason() == expected;
}

}  // namespace

int main() {
  using halfscalar::Reason;
  const std::uint8_t unknown_tag[33] = {4};
  const MySchnorr::PreparedKey prepared = MySchnorr::prepare(key);
  const bool as_expected =
      halfscalar::check_curve<P256>() && gives(Reason::valid, MySchnorr::verify(key, message, signature)) &&
      gives(Reason::valid, MySchnorr::verify(prepared, message, signature)) &&
      gives(Reason::mismatch, MySchnorr::verify(key, std::string_view{"release 9.9"}, signature)) &&
      gives(Reason::key_encoding, MySchnorr::verify(unknown_tag, message, signature));
  return as_expected ? EXIT_SUCCESS : EXIT_FAILURE;
}
