// A field's operations on raw limbs, so that one body of checks serves every prime and target.
#pragma once

#include <halfscalar/field/bound.hpp>

namespace halfscalar::test {

using WidestInt = FixedInt<9>;

/// limb[i][j] is limb i of lane j, in two's complement.
struct RawElement {
  std::uint64_t limb[11][8];
  detail::Bound bound;
};

/// x is the first operand and y the second.
enum class FieldOp : std::uint8_t {
  // On factors. Results: x y and x^2 for throughput, and the same for latency.
  products,
  // On summands. Results: x + y, x - y, -x where the mask is set, x or y by the mask, x y, x^2, x stored,
  // and x times each of `constants`.
  formulas,
  // On the largest limbs that may be carried. Result: x.
  carry,
  // The rest are on stored elements. This one gives x's integers, and its zero and odd lanes.
  canonical,
  from_integers,
  to_rows,
  from_rows,
  // Results: x^(p - 2) and y^(p - 2).
  invert,
  // Results: roots of x / y and of x y, with a mask each.
  square_roots,
  // For a field that `packs`. Results: x and y, each squared `mask` times on packed limbs.
  packed_squares,
};

struct FieldIo {
  RawElement x, y, results[12];
  unsigned mask, masks[2];
  WidestInt integers[8];
  std::uint64_t rows[8][22];
};

struct FieldProbe {
  WidestInt p, constants[5];
  std::size_t lanes, limbs;
  /// At 64 a limb is any unsigned word, and the bounds are 0.
  int radix;
  bool montgomery, packs;
  detail::Bound stored, factor, summand, uncarried;
  void (*run)(FieldOp, FieldIo&);
};

}  // namespace halfscalar::test
