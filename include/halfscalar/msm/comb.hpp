// The shape of a table of multiples, and the choice of shape for a given number of rows.
#pragma once

#include <halfscalar/core/options.hpp>
#include <halfscalar/group/point.hpp>

namespace halfscalar::detail {

/// Row tooth * multiples + m - 1 holds m * 2^(tooth * spacing) * P, for m from 1 to multiples, which is
/// 2^(width - 1). A product then takes spacing - width doublings. The spacing is a multiple of the width.
struct Comb {
  int width, teeth, spacing;
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

constexpr size_t multiples_of(const Comb& comb) noexcept { return size_t{1} << (comb.width - 1); }
constexpr size_t rows_of(const Comb& comb) noexcept {
  return static_cast<size_t>(comb.teeth) * multiples_of(comb);
}

/// With at most this many teeth, for scalars of this many bits.
constexpr Comb comb_for(int bits, int width, int teeth) noexcept {
  const int windows = bits / width + 1, passes = ceil_div(windows, teeth);
  return {width, ceil_div(windows, passes), passes * width};
}

/// The comb that fits `bytes` and takes the fewest operations, with its teeth dealt out over this many lanes.
/// A doubling counts as an addition.
template <class Curve>
constexpr Comb best_comb(size_t bytes, int lanes) noexcept {
  const int rows = static_cast<int>(bytes / sizeof(AffineRow<Curve>));
  Comb best{};
  int lowest = 1 << 30;
  for (int width = 1; 1 << (width - 1) <= rows && width <= min_of(8, CurveTraits<Curve>::order_bits);
       ++width) {
    const Comb comb = comb_for(CurveTraits<Curve>::order_bits, width, rows >> (width - 1));
    const int cost = ceil_div(comb.teeth, lanes) * (comb.spacing / width) + comb.spacing - width;
    if (cost < lowest) best = comb, lowest = cost;
  }
  return best;
}

/// B and B' = 2^spacing B, for the two halves of a scalar of at most order / 2.
template <class Curve>
constexpr Comb halves_comb_of(int width) noexcept {
  return {width, 2, ceil_div(CurveTraits<Curve>::order_bits, 2 * width) * width};
}

/// Sliding windows start at the top of the lower half, so they want a spacing of just half the order.
template <class Curve>
inline constexpr Comb halves_comb = halves_comb_of<Curve>(8);

template <class Curve>
inline constexpr Comb fixed_halves_comb = halves_comb_of<Curve>(10);

/// Whether a key has a table, and which: that of a prepared key, or one that a batch builds for a key that
/// repeats. The last serves a signature in each lane, where the others must also serve one alone.
enum class TableKind : u8 { none, fastest, compact, repeated };

constexpr TableKind table_kind_of(KeySize size) noexcept {
  return size == KeySize::compact ? TableKind::compact : TableKind::fastest;
}

/// A key's table, with room to spare for the object that owns it. Requires: the kind is not `none`.
template <class Curve>
constexpr Comb key_comb(TableKind kind) noexcept {
  constexpr size_t large_bytes = (size_t{72} << 10) - 256, compact_bytes = (size_t{4} << 10) - 256;
  constexpr Comb fastest = best_comb<Curve>(large_bytes, 8), compact = best_comb<Curve>(compact_bytes, 8),
                 repeated = best_comb<Curve>(large_bytes, 1);
  return kind == TableKind::compact ? compact : kind == TableKind::repeated ? repeated : fastest;
}

/// B for use beside a key's table.
template <class Curve>
inline constexpr Comb base_comb = best_comb<Curve>(size_t{304} << 10, 8);

}  // namespace HALFSCALAR_DETAIL
