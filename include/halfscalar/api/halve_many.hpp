// halve over a span: eight values at a time where the CPU has lanes.
#pragma once

#include <span>

#include <halfscalar/halve/halvers.hpp>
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
  std::size_t done = 0;
  if (detail::resolve(target) == Target::avx512_ifma) {
    constexpr std::size_t lanes = detail::lanes_of<detail::vector_target::Vector>;
    for (; values.size() - done >= 2 * lanes; done += 2 * lanes) {
      detail::vector_target::halve_lanes<M, false, 2>(values.data() + done, out.data() + done);
    }
    if (values.size() - done >= lanes) {
      detail::vector_target::halve_lanes<M, false>(values.data() + done, out.data() + done);
      done += lanes;
    }
  }
  for (; done < values.size(); ++done) out[done] = LehmerHalver::halve<M>(values[done]);
  return true;
}

}  // namespace HALFSCALAR_PUBLIC
