// Schemes whose challenge takes the points A and R, and not their bytes.
//
// Such a challenge needs the points before the arithmetic begins, so they are decoded as they are read, and
// the claim holds them in affine form. Nothing decodes them again.
#pragma once

#include <halfscalar/group/points.hpp>
#include <halfscalar/scheme/custom_decoders.kernel.hpp>
#include <halfscalar/scheme/reader.hpp>

namespace halfscalar::detail {

template <class S>
concept HashesPoints = HasOwnChallenge<S> && !CarriesH<S> && !ChallengeTakes<S, Bytes, Bytes>;

/// Reads as the encoding `Given` does, and then decodes the point.
template <class Given>
struct DecodedEncoding : AffineEncoding<typename Given::Curve> {
  using Curve = typename Given::Curve;
  using Compressed = typename AffineEncoding<Curve>::Compressed;
  static constexpr bool is_quotient = Given::is_quotient;

  template <class Received>
  HALFSCALAR_TAGGED static Reason read(Compressed& out, const Received& received,
                                       const PointPolicy& policy) noexcept {
    typename Given::Compressed compressed{};
    if (const Reason fault = Given::read(compressed, received, policy); fault != Reason::valid) return fault;
    Point<Curve> point{};
    if (!portable::decode_affine<Given>(point, compressed)) return policy.bad_encoding;
    out = {{point.x, point.y}, false, false};
    if constexpr (requires { compressed.neutral; }) out.neutral = compressed.neutral;
    return Reason::valid;
  }
};

template <HashesPoints S>
  requires(!DecodesPoints<S>)
struct ClaimEncoding<S> {
  using Type = DecodedEncoding<typename SchemeEncoding<S>::Type>;
};

/// Whether the scheme's equation is s B = R + h (cofactor A), while its challenge takes A itself.
template <class S>
concept ClearsKeyCofactor = requires { requires S::clears_key_cofactor; };

/// The keys of such a scheme as they are prepared: a table must hold the multiples of cofactor A.
template <class S>
struct ClearedKeys : S {};

template <ClearsKeyCofactor S>
struct KeyScheme<S> {
  static_assert(HashesPoints<S>, "halfscalar: clears_key_cofactor needs a challenge that takes the points");
  using Type = ClearedKeys<S>;
};

template <ClearsKeyCofactor S>
struct KeyScheme<ClearedKeys<S>> : KeyScheme<S> {};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

template <class Curve>
Point<Curve> point_of(const typename AffineEncoding<Curve>::Compressed& held) noexcept {
  using C = CurveTraits<Curve>;
  const auto& [x, y] = held.coordinate;
  const bool neutral = C::edwards ? x == C::zero && y == C::one : held.neutral;
  return neutral ? neutral_point<Curve> : Point<Curve>{x, y, false};
}

template <class Curve>
void clear_cofactor(typename AffineEncoding<Curve>::Compressed& key) noexcept {
  if constexpr (constexpr u64 cofactor = CurveTraits<Curve>::cofactor; cofactor > 1) {
    const Point<Curve> cleared = Points<Curve>::multiply(point_of<Curve>(key), FixedInt<1>{{cofactor}});
    key.coordinate = {cleared.x, cleared.y};
  }
}

template <class S>
struct Reader<ClearedKeys<S>> {
  static Verdict read_key(typename EncodingOf<S>::Compressed& out, Bytes key, const Policy& policy) noexcept {
    const Verdict verdict = Reader<S>::read_key(out, key, policy);
    if (verdict) clear_cofactor<typename S::Curve>(out);
    return verdict;
  }
};

}  // namespace HALFSCALAR_DETAIL
