// The targets, as the library describes them.
#pragma once

#include <vector>

#include <halfscalar/core/cpu.hpp>

namespace halfscalar::test::inline HALFSCALAR_ISA {

inline std::vector<Target> all_targets() {
  std::vector<Target> targets;
  for (const detail::TargetInfo& info : detail::Targets::infos) targets.push_back(info.id);
  return targets;
}

/// The first is Target::portable.
inline std::vector<Target> supported_targets() {
  std::vector<Target> targets;
  for (const Target target : all_targets()) {
    if (is_supported(target)) targets.push_back(target);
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
