// LaneFieldOf: the arithmetic with which this back end computes on a curve's coordinates.
#ifndef HALFSCALAR_GROUP_CURVE_FIELD_KERNEL
#define HALFSCALAR_GROUP_CURVE_FIELD_KERNEL

#include <halfscalar/field/rows.kernel.hpp>
#include <halfscalar/group/point.hpp>

namespace HALFSCALAR_KERNELS {

template <class C, bool = C::over_prime>
struct CurveField {
  using Type = LaneField<C::p>;
};

template <class C>
struct CurveField<C, false> {
  static_assert(sizeof(C) > 0 && vector_lanes == 1, "see has_lanes");
  using Type = portable::PlainLaneField<typename C::Coordinates>;
};

template <class Curve>
using LaneFieldOf = typename CurveField<CurveTraits<Curve>>::Type;

}  // namespace HALFSCALAR_KERNELS

#endif
