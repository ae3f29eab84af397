// Schnorr signatures whose points are sent as a big-endian x and have even y, with a tagged hash.
#pragma once

#include <halfscalar/core/once.hpp>
#include <halfscalar/scheme/scheme.hpp>

namespace halfscalar::detail {

/// With t = Hash(Tag::text), the challenge is Hash(t, t, x(R), x(A), message).
template <class TheCurve, class TheHash, class Tag>
struct XOnlySchnorr {
  using Curve = TheCurve;
  using Hash = TheHash;
  static constexpr size_t key_size = (CurveTraits<Curve>::field_bits + 7) / 8;
  static constexpr size_t s_size = (CurveTraits<Curve>::order_bits + 7) / 8;
  static constexpr size_t signature_size = key_size + s_size;

  HALFSCALAR_TAGGED static auto read_key(const u8* key) noexcept {
    return EncodedPoint<(key_size + 7) / 8>{from_big_endian<key_size>(key), false};
  }
  HALFSCALAR_TAGGED static auto read_r(const u8* signature) noexcept { return read_key(signature); }
  HALFSCALAR_TAGGED static auto read_s(const u8* signature) noexcept {
    return from_big_endian<s_size>(signature + key_size);
  }

  template <class Sink>
  HALFSCALAR_TAGGED static void write_prefix(Sink& sink, Bytes key, Bytes signature,
                                             Bytes /*context*/) noexcept {
    sink.update(Bytes{hashed_tag(), Hash::digest_size});
    sink.update(Bytes{hashed_tag(), Hash::digest_size});
    sink.update(Bytes{signature.data(), key_size});
    sink.update(Bytes{key.data(), key_size});
  }

  HALFSCALAR_TAGGED static auto read_challenge(const u8* digest) noexcept {
    return from_big_endian<Hash::digest_size>(digest);
  }

  HALFSCALAR_TAGGED static constexpr std::optional<Policy> policy(Rules rules) noexcept {
    if (rules == Rules::standard) return Policy{};
    return std::nullopt;
  }

 private:
  struct Digest {
    u8 bytes[Hash::digest_size];
  };

  HALFSCALAR_TAGGED static Digest hash_tag() noexcept {
    Digest digest{};
    Hash hash{};
    hash.update(Bytes{Tag::text, sizeof(Tag::text) - 1});
    hash.finish(digest.bytes);
    return digest;
  }

  HALFSCALAR_TAGGED static const u8* hashed_tag() noexcept { return remembered<&hash_tag>().bytes; }
};

}  // namespace halfscalar::detail
