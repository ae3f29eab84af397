// Limb shrinking: the driver of every algorithm whose numbers get shorter, with one loop for each limb count.
#pragma once

#include <halfscalar/core/word.hpp>

namespace HALFSCALAR_DETAIL {

struct NoObserver {};

template <class Observer>
inline constexpr bool is_observed = !std::is_same_v<std::remove_cvref_t<Observer>, NoObserver>;

/// The limb counts that get a loop: those listed, or with none listed, all down to the narrowest.
struct LimbSchedule {
  size_t narrowest;
  u64 listed = 0;  // Bit i - 1 stands for i limbs.
};

/// The limb count after this one, or 0 if it is the last.
constexpr size_t next_width(LimbSchedule schedule, size_t width) noexcept {
  if (schedule.listed == 0) return width > schedule.narrowest ? width - 1 : 0;
  const u64 below = width > 64 ? schedule.listed : schedule.listed & low_mask(static_cast<int>(width) - 1);
  return static_cast<size_t>(word_length(below));
}

/// Whether numbers that fit Width limbs need more than Fewer. None fits 0 limbs.
template <size_t Width, size_t Fewer, class Algorithm>
HALFSCALAR_INLINE constexpr bool needs_more_limbs([[maybe_unused]] const Algorithm& algorithm) noexcept {
  if constexpr (Fewer == 0) {
    return true;
  } else if constexpr (Width == Fewer + 1) {
    return algorithm.needs_limb(Fewer);
  } else {
    return algorithm.needs_limb(Width - 1) || needs_more_limbs<Width - 1, Fewer>(algorithm);
  }
}

/// Steps an algorithm until it is done, on Width limbs at first, and on each count of the schedule as soon
/// as its numbers fit.
///
/// An algorithm offers
///   done<W>() and step<W>(), which may assume that its numbers fit W limbs;
///   needs_limb(i): whether limb i is in use, given that none above it is;
///   basis(), if it is observed: what the observer gets after each step.
template <size_t Width, LimbSchedule Widths, class Algorithm, class Observer>
HALFSCALAR_INLINE constexpr void run_shrinking(Algorithm& algorithm, Observer&& observer) noexcept {
  constexpr size_t next = next_width(Widths, Width);
  while (needs_more_limbs<Width, next>(algorithm)) {
    if (algorithm.template done<Width>()) return;
    algorithm.template step<Width>();
    if constexpr (is_observed<Observer>) observer(algorithm.basis());
  }
  if constexpr (next != 0) run_shrinking<next, Widths>(algorithm, observer);
}

}  // namespace HALFSCALAR_DETAIL
