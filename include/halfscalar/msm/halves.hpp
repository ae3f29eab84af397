// Tables for windows, and the two that cut the base point's scalar in halves.
#pragma once

#include <halfscalar/group/point.hpp>

namespace halfscalar::detail {

/// A table of one or two parts, for a scalar that is cut every `spacing` bits, a multiple of the width.
/// Row part * multiples + m - 1 holds m * 2^(part * spacing) * P, for m from 1 to multiples = 2^(width - 1).
struct WindowTable {
  int width, parts, spacing;
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

constexpr size_t multiples_of(const WindowTable& table) noexcept { return size_t{1} << (table.width - 1); }

/// B and B' = 2^spacing B, for the two halves of a scalar of at most order / 2.
template <class Curve>
constexpr WindowTable halves_of(int width) noexcept {
  return {width, 2, ceil_div(CurveTraits<Curve>::order_bits, 2 * width) * width};
}

/// Sliding windows start at the top of the lower half, so they want a spacing of just half the order.
template <class Curve>
inline constexpr WindowTable sliding_halves = halves_of<Curve>(8);

template <class Curve>
inline constexpr WindowTable fixed_halves = halves_of<Curve>(10);

}  // namespace HALFSCALAR_DETAIL
