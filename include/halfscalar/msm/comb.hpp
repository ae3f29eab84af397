// Combs: the tables of a prepared key and of the base point beside it. They are those of Lim and Lee (Crypto
// 1994), with Hamburg's signed digits ("Fast and compact elliptic-curve cryptography", 2012).
//
// An odd k below 2^N is the sum of N digits +-2^j, with + where bit j of (k + 2^N - 1) / 2 is set. The digits
// are cut into blocks. Each pass takes `teeth` digits from every block, with one addition, and a doubling
// separates the passes. With 3 teeth and 2 passes:
//
//   j        11 10  9  8  7  6    5  4  3  2  1  0
//   pass 1    x     x     x       x     x     x       two additions, and a doubling
//   pass 0       x     x     x       x     x     x    two additions
//            ---- block 1 ----   ---- block 0 ----
#pragma once

#include <halfscalar/core/options.hpp>
#include <halfscalar/group/point.hpp>

namespace halfscalar::detail {

/// N = teeth * blocks * passes. Row 1 + block * 2^(teeth - 1) + m is the sum of +-2^((block * teeth + i) *
/// passes) P over the teeth i, with + for the top tooth and where bit i of m is set. For a - on the top
/// tooth, the row of the complement of m is subtracted. Row 0 is P, to correct an even k made odd.
struct Comb {
  int teeth, blocks, passes;
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

constexpr size_t rows_in_block(const Comb& comb) noexcept { return size_t{1} << (comb.teeth - 1); }
constexpr size_t rows_of(const Comb& comb) noexcept {
  return 1 + static_cast<size_t>(comb.blocks) * rows_in_block(comb);
}

/// A pass takes at most this many bits, so N exceeds the length of the order by less than two limbs.
inline constexpr int most_teeth = 12, most_bits_in_pass = 128;

/// The comb that fits `bytes` and takes the fewest operations, with its blocks dealt out over this many
/// lanes. Of its doublings, all but `free_doublings` count as an addition. Ties go to the fewest rows added.
template <class Curve>
constexpr Comb best_comb(size_t bytes, int lanes, int free_doublings = 0) noexcept {
  constexpr int bits = CurveTraits<Curve>::order_bits;
  Comb best{};
  int lowest = 1 << 30;
  for (int teeth = 1; teeth <= most_teeth; ++teeth) {
    for (Comb comb{teeth, 1, 0};
         comb.blocks * teeth <= most_bits_in_pass && rows_of(comb) * sizeof(AffineRow<Curve>) <= bytes;
         ++comb.blocks) {
      comb.passes = ceil_div(bits, teeth * comb.blocks);
      const int steps =
          ceil_div(comb.blocks, lanes) * comb.passes + max_of(0, comb.passes - 1 - free_doublings);
      const int cost = 1024 * steps + comb.blocks * comb.passes;
      if (cost < lowest) best = comb, lowest = cost;
    }
  }
  return best;
}

/// Whether a key has a table, and which: that of a prepared key, or one that a batch builds for a key that
/// repeats. `repeated` suits a signature in each lane; the others spread one over four lanes.
enum class TableKind : u8 { none, fastest, compact, repeated };

constexpr TableKind table_kind_of(KeySize size) noexcept {
  return size == KeySize::compact ? TableKind::compact : TableKind::fastest;
}

/// A key's table, with room to spare for the object that owns it. Requires: the kind is not `none`.
template <class Curve>
constexpr Comb key_comb(TableKind kind) noexcept {
  constexpr size_t large_bytes = (size_t{72} << 10) - 256, compact_bytes = (size_t{4} << 10) - 256;
  constexpr Comb fastest = best_comb<Curve>(large_bytes, 4), compact = best_comb<Curve>(compact_bytes, 4),
                 repeated = best_comb<Curve>(large_bytes, 1);
  return kind == TableKind::compact ? compact : kind == TableKind::repeated ? repeated : fastest;
}

/// B for use beside a key's table, whose doublings it shares.
template <class Curve>
inline constexpr Comb base_comb =
    best_comb<Curve>(size_t{304} << 10, 4, key_comb<Curve>(TableKind::fastest).passes - 1);

}  // namespace HALFSCALAR_DETAIL
