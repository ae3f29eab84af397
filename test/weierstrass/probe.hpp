// The fast Weierstrass formulas and the products made of them, on affine points, for any curve and back end.
#pragma once

#include <optional>

#include "group/probe.hpp"
#include "support/passes.hpp"

namespace halfscalar::test {

/// Each lane computes with its own p and q, and takes -q if it is negative.
struct ChordIo {
  AnyPoint p[8], q[8];
  unsigned negative;

  /// 2p + q, and twice that plus q.
  struct Sums {
    AnyPoint first[8], second[8];
    unsigned neutral_firsts;
    std::size_t lanes;
  } wide, serial;
};

/// s B - h A in each lane; and once more alone, for the first lane, unless its key is neutral.
struct ProductIo {
  FixedInt<7> s[8], h[8];
  AnyPoint key[8];

  AnyPoint products[8], single;
  std::size_t lanes;
};

/// Whether x(s B - h A) is r, by half-size scalars. Nothing where the back end or the curve has no such
/// method.
using HasX = std::optional<bool>(const FixedInt<7>& s, const FixedInt<7>& h, const AnyPoint& key,
                                 const FixedInt<7>& r);

struct TestedCurve {
  const char* name;
  ModelCurve (*model)();
  /// For each Pass.
  void (*add[pass_count])(ChordIo&);
  void (*multiply[pass_count])(ProductIo&);
  HasX* has_x[pass_count];
};

std::span<const TestedCurve> tested_curves();

}  // namespace halfscalar::test
