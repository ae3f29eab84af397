// EdDSA on any complete twisted Edwards curve, after RFC 8032, section 3.
#pragma once

#include <halfscalar/scheme/scheme.hpp>

namespace halfscalar {

/// EdDSA with no prefix, no context, no prehash and every rule set of EdDSA. A variant derives from this.
struct PlainEdDsa {
  using Prehash = void;
  static constexpr ContextUse context_use = ContextUse::none;
  /// Unless it is empty, the hash starts with this, the prehash flag, the context's size and the context.
  static constexpr char domain[] = "";

  HALFSCALAR_TAGGED static constexpr std::optional<Policy> policy(Rules rules) noexcept {
    switch (rules) {
      case Rules::standard: return Policy{};
      case Rules::rfc8032: return Policy{.small_order_key = true};
      case Rules::zip215:
        return Policy{.noncanonical_key = true, .noncanonical_r = true, .small_order_key = true};
      case Rules::libsodium: return Policy{.small_order_r = false, .cofactored = false};
      case Rules::openssl:
        return Policy{.noncanonical_key = true, .small_order_key = true, .cofactored = false};
      case Rules::dalek_strict:
        return Policy{.noncanonical_key = true, .small_order_r = false, .cofactored = false};
      case Rules::libsecp256k1: break;
    }
    return std::nullopt;
  }
};

template <class TheCurve, Hash TheHash, class Variant = PlainEdDsa>
struct EdDsa {
  using Curve = TheCurve;
  using Hash = TheHash;
  using Prehash = typename Variant::Prehash;
  static_assert(detail::CurveTraits<Curve>::edwards, "halfscalar: EdDsa needs a TwistedEdwards curve");

  /// The fewest bytes that hold y and x's parity.
  static constexpr std::size_t key_size = detail::CurveTraits<Curve>::field_bits / 8 + 1;
  static constexpr std::size_t signature_size = 2 * key_size;
  static constexpr ContextUse context_use = Variant::context_use;
  static_assert(context_use == ContextUse::none || sizeof(Variant::domain) > 1,
                "halfscalar: a variant with a context needs a domain");

  HALFSCALAR_TAGGED static auto read_key(const std::uint8_t* key) noexcept {
    EncodedPoint<(key_size + 7) / 8> point{from_little_endian<key_size>(key), key[key_size - 1] >= 0x80};
    point.coordinate.limbs[(key_size - 1) / 8] &= detail::low_mask((8 * key_size - 1) % 64);
    return point;
  }
  HALFSCALAR_TAGGED static auto read_r(const std::uint8_t* signature) noexcept { return read_key(signature); }
  HALFSCALAR_TAGGED static auto read_s(const std::uint8_t* signature) noexcept {
    return from_little_endian<key_size>(signature + key_size);
  }

  template <class Sink>
  HALFSCALAR_TAGGED static void write_prefix(Sink& sink, Bytes key, Bytes signature,
                                             [[maybe_unused]] Bytes context) noexcept {
    if constexpr (sizeof(Variant::domain) > 1) {
      const std::uint8_t flag_and_size[2] = {detail::HasPrehash<Variant>,
                                             static_cast<std::uint8_t>(context.size())};
      sink.update(Bytes{Variant::domain, sizeof(Variant::domain) - 1});
      sink.update(Bytes{flag_and_size});
      sink.update(context);
    }
    sink.update(Bytes{signature.data(), key_size});
    sink.update(Bytes{key.data(), key_size});
  }

  HALFSCALAR_TAGGED static auto read_challenge(const std::uint8_t* digest) noexcept {
    return from_little_endian<Hash::digest_size>(digest);
  }

  HALFSCALAR_TAGGED static constexpr std::optional<Policy> policy(Rules rules) noexcept {
    return Variant::policy(rules);
  }
};

}  // namespace halfscalar
