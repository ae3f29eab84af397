// The usual encoding: y of an Edwards point or x of a Weierstrass point, and the other's parity.
#pragma once

#include <halfscalar/group/small_order.hpp>
#include <halfscalar/scheme/encoding.hpp>
#include <halfscalar/scheme/scheme.hpp>

namespace HALFSCALAR_DETAIL {

template <size_t A, size_t B>
HALFSCALAR_INLINE constexpr bool is_below(const FixedInt<A>& x, const FixedInt<B>& limit) noexcept {
  return resize<max_of(A, B)>(x) < resize<max_of(A, B)>(limit);
}

}  // namespace HALFSCALAR_DETAIL

namespace halfscalar::detail {

template <class TheCurve>
struct ParityEncoding {
  using Curve = TheCurve;
  static_assert(CurveTraits<Curve>::over_prime,
                "halfscalar: over a Field of its own, a scheme's readers must return std::optional<Point>");
  using Compressed = detail::Compressed<Curve>;
  static constexpr Compressed placeholder = compressed_base<Curve>;
  static constexpr bool is_quotient = false;

  template <size_t N>
  HALFSCALAR_TAGGED HALFSCALAR_INLINE static Reason read(Compressed& out, const EncodedPoint<N>& encoded,
                                                         const PointPolicy& policy) noexcept {
    using C = CurveTraits<Curve>;
    if (!encoded.well_formed) return policy.bad_encoding;
    Compressed point{resize<C::p.limbs.size()>(encoded.coordinate), encoded.odd};
    if (!is_below(encoded.coordinate, C::p)) {
      if (!policy.noncanonical) return policy.bad_encoding;
      point.coordinate = Residues<C::p>::reduce(encoded.coordinate);
    }
    if (C::edwards &&
        (rarely_equal(point.coordinate, C::one) || rarely_equal(point.coordinate, C::minus_one))) {  // x = 0
      if (!policy.zero_x) return policy.bad_encoding;
      if (point.odd && !policy.noncanonical) return policy.bad_encoding;
      point.odd = false;
    }
    if (!policy.small_order && has_small_order(point)) return policy.bad_order;
    out = point;
    return Reason::valid;
  }

  HALFSCALAR_TAGGED static bool names(const Compressed& compressed, const Point<Curve>& point) noexcept {
    return (CurveTraits<Curve>::edwards || !point.neutral) && is_same_form(compress(point), compressed);
  }
};

}  // namespace halfscalar::detail
