// Routes a call, and enters its target.
#pragma once

#include <halfscalar/core/route.hpp>
#include <halfscalar/target/passes.hpp>

namespace HALFSCALAR_DETAIL {

/// Out of line, or a kernel inlined for one target would add its stack frame to the calls on every other.
template <class Scope, class Work>
HALFSCALAR_NOINLINE auto run_in_scope(const Work& work) noexcept {
  Scope scope;
  return work(scope);
}

/// A target that this translation unit lacks gets `portable`, which any CPU runs. It may have been chosen in
/// another unit, built with other switches.
template <class Work>
auto enter_target(TargetList<> /*list*/, Target /*target*/, const Work& work) noexcept {
  return run_in_scope<portable::Scope>(work);
}

template <class Work, class Scope, class... Others>
auto enter_target(TargetList<Scope, Others...> /*list*/, Target target, const Work& work) noexcept {
  if constexpr (Scope::info.built && Scope::info.id != Target::portable) {
    if (target == Scope::info.id) return run_in_scope<Scope>(work);
  }
  return enter_target(TargetList<Others...>{}, target, work);
}

/// Returns work(scope) within the scope of the target, which must be supported. `work` calls a kernel by its
/// bare name, as in check_claim(scope, ...), and argument-dependent lookup finds the scope's own copy.
template <class Work>
auto on_target(Target target, const Work& work) noexcept {
  return enter_target(Targets{}, target == Target::automatic ? best_target() : target, work);
}

/// The same for a target that `route` gave, and a curve, whose field may have no form in lanes.
template <class Curve, class Work>
auto on_target_for(Target routed, const Work& work) noexcept {
  return enter_target(std::conditional_t<has_lanes<Curve>, Targets, TargetList<>>{}, routed, work);
}

template <class Curve, class C = CurveTraits<Curve>>
Target route(Target named, Call call, size_t count = 1) noexcept {
  constexpr bool is_long = !saturates<Curve>;
  constexpr CurveKind kind = C::edwards ? (is_long ? CurveKind::long_edwards : CurveKind::short_edwards)
                             : is_long  ? CurveKind::long_weierstrass
                             : TableLayoutOf<Curve>::montgomery ? CurveKind::short_weierstrass
                                                                : CurveKind::sparse_weierstrass;
  return route(named, kind, call, count);
}

}  // namespace HALFSCALAR_DETAIL
