// The targets, as the library describes them.
#pragma once

#include <cstdlib>
#include <vector>

#include <halfscalar/core/cpu.hpp>

namespace halfscalar::test::inline HALFSCALAR_ISA {

inline std::vector<Target> all_targets() {
  std::vector<Target> targets;
  for (const detail::TargetInfo& info : detail::Targets::infos) targets.push_back(info.id);
  return targets;
}

/// The first is Target::portable. HALFSCALAR_SKIP_NEON leaves out neon, which qemu emulates very slowly.
inline std::vector<Target> supported_targets() {
  const bool skips_neon = std::getenv("HALFSCALAR_SKIP_NEON") != nullptr;
  std::vector<Target> targets;
  for (const Target target : all_targets()) {
    if (is_supported(target) && !(skips_neon && target == Target::neon)) targets.push_back(target);
  }
  return targets;
}

inline std::size_t lanes_of(Target target) {
  for (const detail::TargetInfo& info : detail::Targets::infos) {
    if (info.id == target) return info.lanes;
  }
  return lanes_of(best_target());
}

}  // namespace halfscalar::test::inline HALFSCALAR_ISA
