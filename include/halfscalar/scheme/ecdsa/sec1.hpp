// Points in the forms of SEC 1, section 2.3.3: 02 or 03 and x, or 04, x and y. ANSI X9.62 adds a hybrid form:
// 06 or 07, x and y. The low bit of 02, 03, 06 and 07 is that of y.
#pragma once

#include <halfscalar/scheme/parity_encoding.hpp>
#include <halfscalar/scheme/size_hints.hpp>

namespace halfscalar::detail {

/// x is below p, and so is y if it was given. Whether they are on the curve is for the decoder to say.
template <class Curve>
struct Sec1Point {
  using Coordinate = typename CurveTraits<Curve>::Coordinate;
  static constexpr Coordinate no_y = CurveTraits<Curve>::p;

  /// y belongs to it so that a batch never takes a key with a wrong y for an equal of the true one.
  struct {
    Coordinate x, y;
  } coordinate;
  bool odd;

  HALFSCALAR_TAGGED bool has_y() const noexcept { return coordinate.y != no_y; }
};

/// The Encoding of ECDSA. It has no `read`: keys and R differ in form, so ECDSA's Reader reads each itself.
/// Unless `WholeR`, a claim's r holds only x(R) modulo the order.
template <class TheCurve, bool WholeR>
struct Sec1Encoding {
  using Curve = TheCurve;
  using C = CurveTraits<Curve>;
  using Compressed = Sec1Point<Curve>;
  static constexpr Compressed placeholder = {{C::base_x, C::base_y}, is_odd(C::base_y)};
  static constexpr bool is_quotient = false;

  HALFSCALAR_TAGGED static bool names(const Compressed& r, const Point<Curve>& point) noexcept {
    return !point.neutral && point.x == r.coordinate.x && is_odd(point.y) == r.odd &&
           (!r.has_y() || point.y == r.coordinate.y);
  }
};

template <class Curve>
inline constexpr bool gives_whole_r<Sec1Encoding<Curve, false>> = false;

template <class E>
inline constexpr bool gives_only_x = std::same_as<E, Sec1Encoding<typename E::Curve, false>>;

template <class Curve, bool WholeR>
inline constexpr bool reads_share_work<Sec1Encoding<Curve, WholeR>> = true;

template <class Curve, bool WholeR>
inline constexpr bool has_hashed_challenge<Sec1Encoding<Curve, WholeR>> = false;

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

template <class Curve>
inline constexpr size_t coordinate_size = static_cast<size_t>(CurveTraits<Curve>::field_bits + 7) / 8;

/// For a key that has neither size of a curve whose coordinates have `size` bytes.
inline Hint sec1_size_hint(Bytes key, size_t size) noexcept {
  if (looks_like_text(key)) return Hint::text_key;
  if (key.size() == 2 * size) return Hint::untagged_key;
  if (looks_like_der(key)) return Hint::der_key;
  constexpr size_t usual_sizes[] = {24, 28, 32, 48, 64, 66};
  for (const size_t other : usual_sizes) {
    if (key.size() == 1 + other && (key.data()[0] == 2 || key.data()[0] == 3)) return Hint::other_curves_key;
    if (key.size() == 1 + 2 * other && key.data()[0] == 4) return Hint::other_curves_key;
  }
  return Hint::none;
}

/// Leaves `out` alone after a failure.
template <class Curve>
HALFSCALAR_NOINLINE Verdict read_sec1_key(Sec1Point<Curve>& out, Bytes key, bool takes_hybrid) noexcept {
  using C = CurveTraits<Curve>;
  constexpr size_t size = coordinate_size<Curve>;
  constexpr Verdict malformed{Reason::key_encoding};
  const u8* const bytes = key.data();
  if (key.size() == 1 && bytes[0] == 0) return Verdict{Reason::key_order, Hint::neutral_key};
  if (key.size() != 1 + size && key.size() != 1 + 2 * size)
    return Verdict{Reason::key_size, sec1_size_hint(key, size)};

  const u8 tag = bytes[0];
  Sec1Point<Curve> point{{from_big_endian<size>(bytes + 1), Sec1Point<Curve>::no_y}, tag == 3};
  if (point.coordinate.x >= C::p) return malformed;
  if (key.size() == 1 + size) {
    if (tag != 2 && tag != 3) return malformed;
  } else {
    point.coordinate.y = from_big_endian<size>(bytes + 1 + size);
    point.odd = is_odd(point.coordinate.y);
    const bool hybrid = tag == (point.odd ? 7 : 6);
    if (point.coordinate.y >= C::p || (tag != 4 && !hybrid)) return malformed;
    if (hybrid && !takes_hybrid) return Verdict{Reason::key_encoding, Hint::hybrid_key};
  }
  out = point;
  return Verdict{Reason::valid};
}

/// 04, x and y.
template <class Curve>
void write_sec1_key(u8* out, const Point<Curve>& point) noexcept {
  constexpr size_t size = coordinate_size<Curve>;
  out[0] = 4;
  for (size_t i = 0; i < size; ++i) {
    out[size - i] = static_cast<u8>(point.x.limbs[i / 8] >> (i % 8 * 8));
    out[2 * size - i] = static_cast<u8>(point.y.limbs[i / 8] >> (i % 8 * 8));
  }
}

}  // namespace HALFSCALAR_DETAIL
