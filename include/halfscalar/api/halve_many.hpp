// halve over a span: a vector of values at a time where the CPU has lanes.
#pragma once

#include <span>

#include <halfscalar/halve/functions.hpp>
#include <halfscalar/target/dispatch.hpp>

namespace HALFSCALAR_PUBLIC {

/// Gives out[i] a fraction for values[i], with the guarantees of halve. Which of the short fractions it is
/// may depend on the target and on the position.
/// Returns false, and writes nothing, if the sizes differ or the CPU lacks the target.
template <auto M>
[[nodiscard]] bool halve(std::span<const detail::IntFor<M>> values,
                         std::span<Fraction<detail::limbs_of<M>>> out,
                         Target target = Target::automatic) noexcept {
  if (values.size() != out.size() || !is_supported(target)) return false;
  detail::on_target(target,
                    [&](auto& scope) { halve_span<M>(scope, values.data(), out.data(), values.size()); });
  return true;
}

}  // namespace HALFSCALAR_PUBLIC
