// Row: the limbs of a few field elements in memory, for one lane.
#pragma once

#include <halfscalar/core/config.hpp>

namespace halfscalar::detail {

/// Tight, for tables that are large or that callers hold. At least one vector long: see gather_rows.
template <size_t Words>
struct Row {
  static constexpr size_t size = Words < 8 ? 8 : Words;
  u64 word[size];
};

/// Padded to whole cache lines, for rows that are written often.
template <size_t Words>
struct alignas(64) PaddedRow {
  static constexpr size_t size = (Words + 7) / 8 * 8;
  u64 word[size];
};

}  // namespace halfscalar::detail
