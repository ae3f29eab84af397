// The signatures of FROST(ristretto255, SHA-512) (RFC 9591): a scheme with the encoding Ristretto255.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <ristretto255/ristretto255.hpp>

namespace example {

struct FrostScheme {
  using Curve = halfscalar::Edwards25519;
  using Encoding = halfscalar::Ristretto255;
  using Hash = halfscalar::Sha512;
  using Bytes = halfscalar::Bytes;
  static constexpr std::size_t key_size = 32, signature_size = 64;

  static auto read_key(const std::uint8_t* key) { return halfscalar::from_little_endian<32>(key); }
  static auto read_r(const std::uint8_t* signature) { return read_key(signature); }
  static auto read_s(const std::uint8_t* signature) { return read_key(signature + 32); }

  static void write_prefix(auto& sink, Bytes key, Bytes signature, Bytes /*context*/) {
    sink.update(std::string_view{"FROST-RISTRETTO255-SHA512-v1chal"});
    sink.update(Bytes{signature.data(), 32});
    sink.update(key);
  }
  static auto read_challenge(const std::uint8_t* hash) { return halfscalar::from_little_endian<64>(hash); }

  /// Neither the key nor R may be the neutral element.
  static constexpr std::optional<halfscalar::Policy> policy(halfscalar::Rules rules) {
    if (rules == halfscalar::Rules::standard) return halfscalar::Policy{.small_order_r = false};
    return std::nullopt;
  }
};

using Frost = halfscalar::Verifier<FrostScheme>;

}  // namespace example
