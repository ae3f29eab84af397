// The Scheme concept: an encoding, a challenge and rules. It holds no arithmetic.
#pragma once

#include <halfscalar/core/message_view.hpp>
#include <halfscalar/core/options.hpp>
#include <halfscalar/group/point.hpp>
#include <halfscalar/hash/block_hash.hpp>
#include <halfscalar/integer/convert.hpp>

namespace halfscalar {

/// A compressed point as received: y of an Edwards point or x of a Weierstrass point, which may be p or
/// more, and the parity of the other coordinate.
template <std::size_t Limbs>
struct EncodedPoint {
  FixedInt<Limbs> coordinate;
  bool odd;
  /// False for bytes that no rule set accepts, such as an unknown leading tag.
  bool well_formed = true;
};

enum class ContextUse : std::uint8_t { none, optional, required };

namespace detail {

/// For a scheme whose challenge is a prefixed hash.
inline constexpr size_t longest_context = 255;

// The parts of Scheme, apart so that scheme/checked_scheme.hpp can name the one that fails.
template <class T, class S>
concept IsDecoded = std::same_as<T, std::optional<Point<typename S::Curve>>>;

/// An EncodedPoint, a decoded point, or whatever the scheme's Encoding reads.
template <class T, class S>
concept ReceivedPoint =
    requires(T point) { point.coordinate.limbs; } || IsDecoded<T, S> ||
    requires(T point, typename S::Encoding::Compressed out) { S::Encoding::read(out, point, {}); };

template <class S>
concept HasCurve = requires { typename S::Curve; };

template <class S>
concept HasKeySize = requires { requires S::key_size > 0; };

template <class S>
concept HasSignatureSize = requires { requires S::signature_size > 0; };

template <class S>
concept ReadsKey = requires(const u8* key) {
  { S::read_key(key) } -> ReceivedPoint<S>;
};

template <class S>
concept ReadsR = requires(const u8* signature) {
  { S::read_r(signature) } -> ReceivedPoint<S>;
  requires IsDecoded<decltype(S::read_r(signature)), S> == IsDecoded<decltype(S::read_key(signature)), S>;
};

/// Its signatures carry h in place of R: see scheme/computed_r.hpp.
template <class S>
concept CarriesH = !ReadsR<S> && requires(const u8* signature) { S::read_h(signature).limbs; };

template <class S>
concept ReadsS = requires(const u8* signature) { S::read_s(signature).limbs; };

template <class S>
concept HasPolicy = requires(Rules rules) {
  { S::policy(rules) } -> std::same_as<std::optional<Policy>>;
};

template <class S>
concept HasHash = Hash<typename S::Hash>;

template <class S>
concept HasPrehash = Hash<typename S::Prehash>;

template <class S>
concept WritesPrefix =
    requires(typename S::Hash sink, Bytes view) { S::write_prefix(sink, view, view, view); };

template <class S>
concept ReadsChallenge = requires(const u8* digest) { S::read_challenge(digest).limbs; };

template <class S>
concept HasPrefixedHash = !CarriesH<S> && HasHash<S> && WritesPrefix<S> && ReadsChallenge<S>;

template <class S>
using PointOn = Point<typename S::Curve>;

template <class S, class Key, class R>
concept ChallengeTakes = requires(Key key, R r) { S::challenge(key, r, Bytes{}, MessageView{}).limbs; } ||
                         requires(Key key, R r) { S::challenge(key, r, Bytes{}, MessageView{})->limbs; };

template <class S>
concept HasOwnChallenge =
    !HasPrefixedHash<S> &&
    ((CarriesH<S> && ChallengeTakes<S, Bytes, PointOn<S>>) ||
     (!CarriesH<S> && (ChallengeTakes<S, Bytes, Bytes> || ChallengeTakes<S, PointOn<S>, PointOn<S>>)));

template <class S>
concept DecodesPoints = requires(const u8* key) {
  { S::read_key(key) } -> IsDecoded<S>;
};

}  // namespace detail

/// Turns bytes into the claim s B = R + h A. docs/new-curve.md has each member's contract.
///
/// The readers get exactly key_size, signature_size or digest_size bytes, and may return any width. h is
/// read_challenge(Hash(prefix, message)), or else challenge(key, signature, context, message), modulo the
/// order. `policy` is empty for rules that the scheme lacks.
/// docs/toolkit.md has the challenges that take points, and `read_h` in place of `read_r`.
/// Optional: `check_form`, `context_use`, `Encoding`, and a Hash named `Prehash` whose digest then stands for
/// the message.
template <class S>
concept Scheme = detail::HasCurve<S> && detail::HasKeySize<S> && detail::HasSignatureSize<S> &&
                 detail::ReadsKey<S> && (detail::ReadsR<S> || detail::CarriesH<S>) && detail::ReadsS<S> &&
                 detail::HasPolicy<S> && (detail::HasPrefixedHash<S> || detail::HasOwnChallenge<S>);

}  // namespace halfscalar

namespace halfscalar::detail {

template <class S>
struct FaultyScheme;  // From faulty_scheme.hpp.

/// A kind of signature that is no Scheme, and has a Reader of its own, specialises this.
template <class S>
struct CheckedScheme : FaultyScheme<S> {};

template <Scheme S>
struct CheckedScheme<S> {
  using Type = S;
};

}  // namespace halfscalar::detail
