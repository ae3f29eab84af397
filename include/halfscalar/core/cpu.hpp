// Which of the targets this CPU and build can run.
#pragma once

#include <halfscalar/core/targets.hpp>

#ifdef HALFSCALAR_EMULATE_LANES
#include <halfscalar/core/emulated_targets.hpp>
#endif

namespace HALFSCALAR_PUBLIC {

inline bool is_supported(Target target) noexcept {
  const unsigned supported = detail::remembered<detail::Targets::find_supported>();
  const auto number = static_cast<unsigned>(target);
  return target == Target::automatic || (number < 32 && (supported >> number & 1) != 0);
}

/// The fastest target that this CPU and build support: what Target::automatic means.
inline Target best_target() noexcept {
#if HALFSCALAR_HAS_NEON
  if (detail::arm::has_slow_multiplier() && is_supported(Target::neon)) return Target::neon;
#endif
  const detail::TargetInfo* highest = &detail::portable::Scope::info;
  for (const detail::TargetInfo& info : detail::Targets::infos) {
    if (info.rank > highest->rank && is_supported(info.id)) highest = &info;
  }
  return highest->id;
}

/// The enumerator's own name, in static storage; "unknown" for a number that has none.
constexpr const char* target_name(Target target) noexcept {
  for (const detail::TargetInfo& info : detail::Targets::infos) {
    if (info.id == target) return info.name;
  }
  return target == Target::automatic ? "automatic" : "unknown";
}

}  // namespace HALFSCALAR_PUBLIC
