// For tests: back ends of plain words, which run on any CPU. HALFSCALAR_EMULATE_LANES puts them in the place
// of the real targets.
#pragma once

#include <halfscalar/core/targets.hpp>

namespace HALFSCALAR_DETAIL {

template <class Real, class Base>
struct StandIn : Base {
  static constexpr TargetInfo info = {Real::info.id, Real::info.name, Real::info.rank, Real::info.lanes,
                                      true};
};

namespace emulated4 {
namespace narrow = emulated4;
namespace scalar = portable;
inline constexpr Backend backend = {.costs = four_lane_costs};
struct Scope : StandIn<avx2::Scope, PlainScope> {};
}  // namespace emulated4

namespace emulated8 {
namespace narrow = emulated4;
namespace scalar = portable;
inline constexpr Backend backend = {.chain = Chain::own_at_full_rate, .costs = eight_lane_costs};
struct Scope : StandIn<avx512_ifma::Scope, PlainScope> {};
}  // namespace emulated8

#ifdef HALFSCALAR_EMULATE_LANES
using Targets = TargetList<portable::Scope, StandIn<mulx::Scope, portable::Scope>, emulated4::Scope,
                           StandIn<avx512_fma::Scope, emulated8::Scope>, emulated8::Scope>;
#endif

}  // namespace HALFSCALAR_DETAIL
