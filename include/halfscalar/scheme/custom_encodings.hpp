// The encodings that a scheme gets by describing its own.
//
// Both can name the neutral point of a Weierstrass curve, which has no affine form. They put the base point
// in its place and mark it, and `remove_neutral_points` makes up for that.
#pragma once

#include <halfscalar/scheme/encoding_of.hpp>

namespace halfscalar::detail {

/// As ParityEncoding, with the Rule's `is_negative` for parity, or its `neutral`, or both.
template <class TheCurve, class Rule>
struct SignEncoding {
  using Curve = TheCurve;
  using C = CurveTraits<Curve>;
  static_assert(!NamesNeutral<Rule> || !C::edwards,
                "halfscalar: an Edwards curve's neutral point needs no name: it is y = 1");

  struct Compressed : detail::Compressed<Curve> {
    bool neutral;
  };
  /// The base point or its opposite, which will do for a refused point.
  static constexpr Compressed placeholder = {compressed_base<Curve>, false};
  static constexpr bool is_quotient = false;

  HALFSCALAR_TAGGED static bool is_negative(const typename C::Coordinate& other) noexcept {
    if constexpr (HasSignRule<Rule, Curve>) {
      return Rule::is_negative(other);
    } else {
      return is_odd(other);
    }
  }

  template <size_t N>
  HALFSCALAR_TAGGED static Reason read(Compressed& out, const EncodedPoint<N>& encoded,
                                       const PointPolicy& policy) noexcept {
    if constexpr (NamesNeutral<Rule>) {
      constexpr size_t width = max_of(N, Rule::neutral.coordinate.limbs.size());
      if (encoded.well_formed && encoded.odd == Rule::neutral.odd &&
          resize<width>(encoded.coordinate) == resize<width>(Rule::neutral.coordinate)) {
        if (!policy.small_order) return policy.bad_order;
        out = {{C::base_x, is_negative(C::base_y)}, true};
        return Reason::valid;
      }
    }
    detail::Compressed<Curve> point{};
    const Reason reason = ParityEncoding<Curve>::read(point, encoded, policy);
    if (reason == Reason::valid) out = {point, false};
    return reason;
  }

  HALFSCALAR_TAGGED static bool names(const Compressed& compressed, const Point<Curve>& point) noexcept {
    return !point.neutral && compressed.coordinate == (C::edwards ? point.y : point.x) &&
           compressed.odd == is_negative(C::edwards ? point.x : point.y);
  }
};

/// For a scheme whose readers decode the points themselves.
template <class TheCurve>
struct AffineEncoding {
  using Curve = TheCurve;
  using C = CurveTraits<Curve>;

  struct Compressed {
    struct {
      typename C::Coordinate x, y;
    } coordinate;
    bool odd, neutral;  // `odd` is never set.
  };
  static constexpr Compressed placeholder = {{C::base_x, C::base_y}, false, false};
  static constexpr bool is_quotient = false;

  HALFSCALAR_TAGGED static Reason read(Compressed& out, const std::optional<Point<Curve>>& decoded,
                                       const PointPolicy& policy) noexcept {
    if (!decoded) return policy.bad_encoding;
    const Point<Curve>& point = decoded->neutral ? neutral_point<Curve> : *decoded;
    if (!point.neutral && !C::contains(point.x, point.y)) return policy.bad_encoding;
    if (!policy.small_order && has_small_order(point)) return policy.bad_order;
    if (point.neutral && !C::edwards) {
      out = {placeholder.coordinate, false, true};
    } else {
      out = {{point.x, point.y}, false, false};
    }
    return Reason::valid;
  }
};

template <class Given>
struct DecodedEncoding;  // From decoded_points.hpp.

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// With B in the place of a neutral point: s B = R + h 0 is s B = R + 0 B, and s B = 0 + h A is
/// (s + 1) B = B + h A.
template <class E>
void remove_neutral_points(Claim<E>& claim) noexcept {
  using C = CurveTraits<typename E::Curve>;
  if (claim.key.neutral) claim.h = {};
  if (claim.r.neutral) claim.s = C::Scalars::add(claim.s, {{1}});
}

}  // namespace HALFSCALAR_DETAIL
