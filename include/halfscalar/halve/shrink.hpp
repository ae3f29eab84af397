// The driver of every algorithm whose numbers get shorter: one loop for each limb count.
#pragma once

#include <halfscalar/core/word.hpp>

namespace HALFSCALAR_DETAIL {

struct NoObserver {};

template <class Observer>
inline constexpr bool is_observed = !std::is_same_v<std::remove_cvref_t<Observer>, NoObserver>;

/// Steps an algorithm until it is done, on Width limbs at first and never on fewer than Narrowest.
///
/// An algorithm offers
///   done<W>() and step<W>(), which may assume that its numbers fit W limbs;
///   needs_limb(i): whether limb i is in use, given that none above it is;
///   basis(), if it is observed: what the observer gets after each step.
template <size_t Width, size_t Narrowest, class Algorithm, class Observer>
HALFSCALAR_INLINE constexpr void run_shrinking(Algorithm& algorithm, Observer&& observer) noexcept {
  while (Width == Narrowest || algorithm.needs_limb(Width - 1)) {
    if (algorithm.template done<Width>()) return;
    algorithm.template step<Width>();
    if constexpr (is_observed<Observer>) observer(algorithm.basis());
  }
  if constexpr (Width > Narrowest) run_shrinking<Width - 1, Narrowest>(algorithm, observer);
}

}  // namespace HALFSCALAR_DETAIL
