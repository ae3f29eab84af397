// The methods of multi-scalar multiplication, their input, and the memory that they work in.
#pragma once

#include <halfscalar/core/arena.hpp>
#include <halfscalar/group/point.hpp>

namespace halfscalar {

/// `automatic` is Straus or Pippenger, whichever is faster for the size and the target.
enum class MsmMethod : std::uint8_t { automatic, straus, bos_coster, pippenger };

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

/// Scalars are not reduced, so the small-order part of a point is respected.
template <class Curve>
struct MsmTerm {
  const AffineRow<Curve>* point;
  typename CurveTraits<Curve>::SignedScalar scalar;
};

/// No target's row of one point is larger.
template <class Curve>
using LargestRow = PaddedRow<4 * TableLayoutOf<Curve>::n>;

/// The torsion test's 256 buckets and 8 partial sums, in each of eight lanes: see BitSums.
inline constexpr size_t torsion_rows = size_t{256 + 8} * 8;

/// Enough on every target. Straus and Pippenger fit their tables to it; Bos-Coster holds every term.
template <class Curve>
constexpr size_t msm_scratch(MsmMethod method, size_t count) noexcept {
  constexpr size_t list_bytes_per_row = 12, list_bytes_per_term = 20;
  const size_t rows = max_of(min_of(256 + 16 * count, torsion_rows), min_of<size_t>(count / 2, 8192) + 16);
  const size_t tables =
      rows * (sizeof(LargestRow<Curve>) + list_bytes_per_row) + count * list_bytes_per_term + 16 * cache_line;
  if (method != MsmMethod::bos_coster) return tables;
  return max_of(tables, Arena::cost<LargestRow<Curve>>(count) + Arena::cost<MsmTerm<Curve>>(count));
}

}  // namespace HALFSCALAR_DETAIL
