// RedPallas, as Zcash's Orchard authorises a spend with it: a scheme that names the neutral point of a
// Weierstrass curve, and brings its own hash.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <sodium.h>

#include <halfscalar/halfscalar.hpp>

namespace example {

using halfscalar::operator""_int;

/// The base point is Orchard's for spends.
struct Pallas {
  using Model = halfscalar::ShortWeierstrass;
  static constexpr auto p = 0x40000000000000000000000000000000224698fc094cf91b992d30ed00000001_int;
  static constexpr auto order = 0x40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001_int;
  static constexpr int a = 0, b = 5;
  static constexpr auto base_x = 0x375523b328f1d6063b8d187c3e5f445f0c7f0ce37b70a10c8d1a7284b875c963_int;
  static constexpr auto base_y = 0x1ad0357fdf1a66db7b10bcfcfed624fbdfc914fec005bdd84ce33e817b0c3bc9_int;
};

/// BLAKE2b-512 with RedPallas's personalisation, from libsodium.
class RedPallasHash {
 public:
  static constexpr std::size_t digest_size = 64;
  RedPallasHash() {
    constexpr unsigned char personal[] = "Zcash_RedPallasH";
    crypto_generichash_blake2b_init_salt_personal(&state_, nullptr, 0, digest_size, nullptr, personal);
  }
  void update(halfscalar::Bytes in) { crypto_generichash_blake2b_update(&state_, in.data(), in.size()); }
  void finish(std::uint8_t* out) { crypto_generichash_blake2b_final(&state_, out, digest_size); }

 private:
  crypto_generichash_blake2b_state state_{};
};

struct RedPallasScheme {
  using Curve = Pallas;
  using Hash = RedPallasHash;
  using Bytes = halfscalar::Bytes;
  static constexpr std::size_t key_size = 32, signature_size = 64;

  /// A point is x, and y's parity in the last bit. All zeros are the neutral point.
  struct Encoding {
    static constexpr halfscalar::EncodedPoint<1> neutral = {.coordinate = 0_int, .odd = false};
  };
  static halfscalar::EncodedPoint<4> read_key(const std::uint8_t* key) {
    return {.coordinate = halfscalar::from_little_endian<32>(key) << 1 >> 1, .odd = key[31] >= 0x80};
  }
  static auto read_r(const std::uint8_t* signature) { return read_key(signature); }
  static auto read_s(const std::uint8_t* signature) {
    return halfscalar::from_little_endian<32>(signature + 32);
  }

  static void write_prefix(auto& sink, Bytes key, Bytes signature, Bytes /*context*/) {
    sink.update(Bytes{signature.data(), 32});
    sink.update(key);
  }
  static auto read_challenge(const std::uint8_t* hash) { return halfscalar::from_little_endian<64>(hash); }

  /// The key may be the neutral point, as in the reddsa crate.
  static constexpr std::optional<halfscalar::Policy> policy(halfscalar::Rules rules) {
    if (rules == halfscalar::Rules::standard) return halfscalar::Policy{.small_order_key = true};
    return std::nullopt;
  }
};

using RedPallas = halfscalar::Verifier<RedPallasScheme>;

}  // namespace example
