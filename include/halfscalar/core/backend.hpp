// Backend: all that the kernels may know of the back end that they are compiled for, beside its Vector.
//
// The namespace of each back end has one, named `backend`: see targets.hpp. No trait changes a verdict.
#pragma once

#include <halfscalar/core/costs.hpp>

namespace HALFSCALAR_DETAIL {

/// The vectors in which one signature's doublings and additions run: those of the `narrow` back end, or this
/// one's own unless the CPU multiplies them at half rate.
enum class Chain : bool { narrow, own_at_full_rate };

struct Backend {
  /// The halves of a product come from two fused multiply-adds of doubles.
  bool fuses_products = false;
  /// A product is hundreds of instructions. So formulas call it, and their temporaries take more stack.
  bool has_long_products = false;
  /// Primes just below 2^256 are held in four full words: see field/saturated.
  bool has_four_word_field = false;
  /// For such primes, the `scalar` back end takes one signature's two square roots sooner than `narrow`.
  bool decodes_in_words = false;
  Chain chain = Chain::narrow;
  Costs costs;
};

constexpr Backend fused_backend(const Costs& costs) noexcept {
  return {.fuses_products = true, .has_long_products = true, .decodes_in_words = true, .costs = costs};
}

}  // namespace HALFSCALAR_DETAIL
