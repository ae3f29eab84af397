// A curve's groups and multi-scalar methods on affine points, so that one body of checks serves them all.
#pragma once

#include <span>

#include <halfscalar/core/cpu.hpp>
#include <halfscalar/core/verdict.hpp>
#include <halfscalar/msm/method.hpp>

#include "support/passes.hpp"

namespace halfscalar::test {

struct AnyPoint {
  FixedInt<7> x, y;
  bool neutral;
};

struct AnyTerm {
  AnyPoint point;
  FixedInt<7> scalar;
};

/// Each lane computes with its own p and q. A sum takes -q in the negative lanes.
struct GroupIo {
  AnyPoint p[8], q[8];
  unsigned negative;

  struct Lanes {
    AnyPoint point[8];
  };
  /// p + q by way of an addend, and of its row; 2p; 8 (p + q) + p; and p + 0.
  struct Laws {
    Lanes sum, sum_by_row, doubled, chain, same;
    unsigned neutral_sums, small_sums;
  } wide, serial;
  std::size_t lanes, serial_lanes;

  /// The wide group alone: p + q by way of an affine row, and then written as one; p from its compressed
  /// form; and the sum of p over all lanes.
  Lanes normalized, decompressed;
  unsigned on_curve;
  /// On an Edwards curve: the lanes of p, and then those of p + q, that have a part of small order.
  unsigned torsion;
  AnyPoint total;
};

struct ModelCurve;

struct TestedGroup {
  const char* name;
  ModelCurve (*model)();
  int scalar_bits;
  /// For each Pass.
  void (*laws[pass_count])(GroupIo&);
  Reason (*multiscalar)(AnyPoint& sum, MsmMethod, std::span<const AnyTerm>, Target,
                        std::size_t emulated_lanes);
};

std::span<const TestedGroup> tested_groups();

template <class Curve>
Point<Curve> narrowed(const AnyPoint& u) {
  constexpr std::size_t limbs = detail::CurveTraits<Curve>::p.limbs.size();
  return {detail::resize<limbs>(u.x), detail::resize<limbs>(u.y), u.neutral};
}

template <class Curve>
AnyPoint widened(const Point<Curve>& u) {
  return {detail::resize<7>(u.x), detail::resize<7>(u.y), u.neutral};
}

}  // namespace halfscalar::test
