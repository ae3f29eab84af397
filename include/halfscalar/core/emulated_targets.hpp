// For tests: back ends of plain words, which run on any CPU. HALFSCALAR_EMULATE_LANES puts them in the place
// of the real targets.
#pragma once

#include <halfscalar/core/targets.hpp>

namespace HALFSCALAR_DETAIL {

template <class Real, class Base, bool Built = true>
struct StandIn : Base {
  static constexpr TargetInfo info = {Real::info.id, Real::info.name, Real::info.rank, Real::info.lanes,
                                      Built};
};

/// This one has the fused multiplier of avx2, avx512_fma and neon, and the other has IFMA's.
namespace emulated4 {
namespace narrow = emulated4;
namespace scalar = portable;
inline constexpr Backend backend = fused_backend(four_lane_costs);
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
                           StandIn<avx512_fma::Scope, emulated8::Scope>, emulated8::Scope,
                           StandIn<umulh::Scope, PlainScope, false>, StandIn<neon::Scope, PlainScope, false>>;
#endif

}  // namespace HALFSCALAR_DETAIL
