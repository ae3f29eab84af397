// The one choice of target in a call.
#pragma once

#include <halfscalar/core/cpu.hpp>
#include <halfscalar/target/passes.hpp>

namespace HALFSCALAR_DETAIL {

template <bool ForOne, class Work, class Scope, class... Others>
auto enter_target(TargetList<Scope, Others...> /*list*/, [[maybe_unused]] Target target,
                  const Work& work) noexcept {
  if constexpr (!Scope::info.built) {
    return enter_target<ForOne>(TargetList<Others...>{}, target, work);
  } else {
    if constexpr ((Others::info.built || ...)) {
      if (target != Scope::info.id) return enter_target<ForOne>(TargetList<Others...>{}, target, work);
    }
    if constexpr (ForOne && requires { typename Scope::ForOne; }) {
      typename Scope::ForOne scope;
      return work(scope);
    } else {
      Scope scope;
      return work(scope);
    }
  }
}

/// Returns work(scope) within the scope of the target, which must be supported. `work` calls a kernel by
/// its bare name, with the scope first. It leaves the scope to run the caller's code, except for a plan's
/// Halver and an encoding's is_negative, which kernels call.
template <bool ForOne = false, class Work>
auto on_target(Target target, const Work& work) noexcept {
  return enter_target<ForOne>(Targets{}, target == Target::automatic ? best_target() : target, work);
}

/// The same for work on a curve, whose field may have no form in lanes.
template <class Curve, bool ForOne = false, class Work>
auto on_target_for([[maybe_unused]] Target target, const Work& work) noexcept {
  if constexpr (has_lanes<Curve>) {
    return on_target<ForOne>(target, work);
  } else {
    return enter_target<ForOne>(TargetList<portable::Scope>{}, Target::portable, work);
  }
}

/// The same for work on one signature, which a target may leave to another.
template <class Curve, class Work>
auto on_target_for_one(Target target, const Work& work) noexcept {
  return on_target_for<Curve, true>(target, work);
}

}  // namespace HALFSCALAR_DETAIL
