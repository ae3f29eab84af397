// Ristretto (RFC 9496): a group of prime order, made from an Edwards curve of cofactor 8.
//
// Its elements are the doubled points, where those that differ by a point of order 4 are equal. Decoding
// gives a doubled point, and a doubled point that 8 kills has order 4 at most. So the cofactored equation on
// decoded points is the equation of this group, and nothing after decoding needs to know of it.
#pragma once

#include <halfscalar/scheme/parity_encoding.hpp>

namespace halfscalar::detail {

/// A scheme's readers give s, the integer of the encoding. Decoding is in ristretto.kernel.hpp.
template <class TheCurve>
struct RistrettoEncoding {
  using Curve = TheCurve;
  using C = CurveTraits<Curve>;
  using F = typename C::Coordinates;
  static_assert(C::edwards && C::a_is_minus_one && C::cofactor == 8 &&
                jacobi(F::subtract(C::a, C::d_or_b), C::p) == 1);

  /// The coordinate is s, and `odd` is never set.
  using Compressed = detail::Compressed<Curve>;
  static constexpr Compressed placeholder = {};
  static constexpr bool is_quotient = true;

  /// No rule set takes another spelling of s. The neutral element, s = 0, is the only one of small order.
  HALFSCALAR_TAGGED static Reason read(Compressed& out, const typename C::Coordinate& s,
                                       const PointPolicy& policy) noexcept {
    if (s >= C::p || is_odd(s)) return policy.bad_encoding;
    if (!policy.small_order && is_zero(s)) return policy.bad_order;
    out = {s, false};
    return Reason::valid;
  }

  HALFSCALAR_TAGGED static typename C::Coordinate root_of_minus_one() noexcept {
    return F::square_root(C::minus_one).value_or(C::zero);
  }

  /// Whether s decodes to a point that differs from (x, y) by one of order 4 at most: to one of +-(x, y) and
  /// +-(i y, i x). It takes no square root. If a point of the curve has y = (1 - s^2) / (1 + s^2), then its x
  /// is one of the roots that decoding looks for, so only the signs are left to check.
  HALFSCALAR_TAGGED static bool names(const Compressed& compressed, const Point<Curve>& point) noexcept {
    const auto& i = remembered<&root_of_minus_one>();
    const auto ss = F::square(compressed.coordinate), u1 = F::subtract(C::one, ss), u2 = F::add(C::one, ss);
    auto x = point.x, y = point.y;
    for (int turn = 0; turn < 2; ++turn) {
      if (turn == 1) x = F::multiply(i, point.y), y = F::multiply(i, point.x);
      const auto y_u2 = F::multiply(y, u2);
      if (y_u2 == u1 || y_u2 == F::negate(u1))
        return !is_zero(y) && !is_odd(y_u2 == u1 ? x : F::negate(x)) && !is_odd(F::multiply(x, y));
    }
    return false;
  }
};

}  // namespace halfscalar::detail
