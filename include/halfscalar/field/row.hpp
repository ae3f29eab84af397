// Row: the limbs of a few field elements in memory, for one lane.
#pragma once

#include <type_traits>

#include <halfscalar/core/config.hpp>

namespace halfscalar::detail {

/// At least as long as the widest vector: see gather_rows.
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

/// Padded where that costs only a word. It is a type of its own, because the type says which layout it holds.
template <size_t Words>
struct TableRow : std::conditional_t<Words % 8 == 7, PaddedRow<Words>, Row<Words>> {};

/// An element of four lanes in memory, limb by limb.
template <size_t Limbs>
struct alignas(32) FourRow {
  u64 word[4 * Limbs];
};

}  // namespace halfscalar::detail
