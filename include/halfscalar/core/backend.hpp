// Backend: all that the kernels may know of the back end that they are compiled for, beside its Vector.
//
// The namespace of each back end has one, named `backend`: see targets.hpp. No trait changes a verdict.
#pragma once

#include <halfscalar/core/costs.hpp>

namespace HALFSCALAR_DETAIL {

/// The vectors in which one signature's doublings and additions run: always the `narrow` back end's, or this
/// one's own on a CPU that multiplies them at full rate.
enum class Chain : bool { narrow, own_at_full_rate };

struct Backend {
  /// The halves of a product come from two fused multiply-adds of doubles.
  bool fuses_products = false;
  /// A product is hundreds of instructions. So formulas call it, and their temporaries take more stack.
  bool has_long_products = false;
  /// Some primes of up to 256 bits are held in four full words: see field/saturated.
  bool has_four_word_field = false;
  /// For such primes, the `scalar` back end takes one signature's two square roots faster than `narrow`.
  bool decodes_in_words = false;
  /// Its vectors rotate so slowly that it is faster to hash messages one by one.
  bool hashes_alone = false;
  /// A vector is two of NEON's registers. So a fold adds each term at once, or it would run out of them; and
  /// it masks by two shifts, since one instruction shifts down and adds.
  bool folds_in_pairs = false;
  Chain chain = Chain::narrow;
  Costs costs;
};

constexpr Backend fused_backend(const Costs& costs) noexcept {
  return {.fuses_products = true, .has_long_products = true, .decodes_in_words = true, .costs = costs};
}

/// For a target that needs nothing of the floating-point environment.
struct PlainScope {
  void enter() noexcept {}
  void leave() const noexcept {}
  static bool runs_here() noexcept { return true; }
};

/// Whether `fused(a, b, c)`, on the bits of doubles, is a b + c with one rounding, toward zero. Valgrind 3.19
/// rounds to nearest whatever MXCSR says, and an emulator may round the product before it adds.
template <class Fused>
bool is_fused_and_truncates(const Fused& fused) noexcept {
  // a = 2^52 - 1 and b = 2^50 + 1, so a b = 2^102 + low, with low = 3 * 2^50 - 1.
  constexpr u64 a = 0x432ffffffffffffe, b = 0x4310000000000004, low = 0x4327fffffffffffe;
  constexpr u64 two_to_104 = u64{0x467} << 52, minus_two_to_102 = u64{0xc65} << 52;
  // To nearest, low would add 1 to the last place of 2^104. A rounded product would lose low's last bits.
  return fused(a, b, two_to_104) == two_to_104 + (u64{1} << 50) && fused(a, b, minus_two_to_102) == low;
}

}  // namespace HALFSCALAR_DETAIL
