// The compile-time options of a halving, and the sizes that follow from them and the modulus.
#pragma once

#include <halfscalar/halve/fraction.hpp>
#include <halfscalar/halve/shrink.hpp>
#include <halfscalar/integer/combine.hpp>

namespace halfscalar {
namespace detail {

/// A set of limb counts from 1 to 64, written as {5, 3}.
struct LimbCounts {
  template <class... Count>
    requires(std::is_integral_v<Count> && ...)
  HALFSCALAR_TAGGED constexpr LimbCounts(Count... counts) noexcept
      : bits((std::uint64_t{0} | ... | (std::uint64_t{1} << ((counts - 1) & 63)))),
        in_range(((counts >= 1 && counts <= 64) && ...)) {}

  // Public only because a template argument's members must be.
  std::uint64_t bits;
  bool in_range;
};

}  // namespace detail

/// A template argument: heea_approx_q<M, HalvingOptions{.stop_bits = 120}>(v).
struct HalvingOptions {
  /// Stop once rho has at most this many bits; tau grows to match. Negative: half the modulus's length.
  /// For reduce_basis it is the length of rho^2 + tau^2.
  int stop_bits = -1;
  /// Work modulo multiplier * M. The result has more limbs than M if that product needs them.
  std::uint64_t multiplier = 1;
  /// Drop limbs as the numbers get shorter. It changes only the speed.
  bool shrink_limbs = true;
  /// The limb counts to drop to, as in {5, 3}, each as soon as the numbers fit it. Empty: all that pay.
  detail::LimbCounts shrink_to = {};
};

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

/// What the compiler must know of a halving modulo a number of at most MostBits bits.
template <int MostBits, size_t Limbs, HalvingOptions Options>
struct HalvingShape {
  static_assert(Options.shrink_to.in_range, "halfscalar: shrink_to takes limb counts from 1 to 64");
  static_assert(Options.shrink_limbs || Options.shrink_to.bits == 0,
                "halfscalar: shrink_to contradicts shrink_limbs = false");

  static constexpr HalvingOptions options = Options;
  static constexpr int stop_for(int bits) noexcept {
    return Options.stop_bits < 0 ? (bits + 1) / 2 : min_of(Options.stop_bits, bits);
  }

  /// bits - stop_for(bits), which bounds tau, is largest for the longest modulus.
  static constexpr int most_bits = MostBits, usual_stop = stop_for(MostBits);
  static constexpr size_t most_limbs = limbs_for(MostBits), result_limbs = max_of(Limbs, most_limbs);

  /// For an algorithm whose numbers start on so many limbs and end at about this length.
  static constexpr LimbSchedule schedule(int length, size_t from = most_limbs) noexcept {
    return {Options.shrink_limbs ? min_of(from, limbs_for(length)) : from, Options.shrink_to.bits};
  }
};

template <auto M, HalvingOptions Options>
inline constexpr auto multiplied_modulus = scaled<limbs_of<M> + 1>(Options.multiplier, M);

/// A problem is a shape with `modulus`, its length `bits`, `stop` and `residue`. The algorithms read these
/// from an object, so they also serve api/modulus.hpp, where they are not constants.
template <auto M, HalvingOptions Options = HalvingOptions{}>
struct HalvingProblem : HalvingShape<bit_length(multiplied_modulus<M, Options>), limbs_of<M>, Options> {
  static_assert(Options.multiplier >= 1, "halfscalar: the multiplier must be at least 1");

  static constexpr int bits = HalvingProblem::most_bits, stop = HalvingProblem::usual_stop;
  static constexpr auto modulus = resize<HalvingProblem::most_limbs>(multiplied_modulus<M, Options>);

  /// v mod modulus.
  HALFSCALAR_INLINE static constexpr auto residue(const IntFor<M>& v) noexcept {
    constexpr size_t limbs = HalvingProblem::result_limbs;
    return resize<HalvingProblem::most_limbs>(reduced<resize<limbs>(modulus)>(resize<limbs>(v)));
  }
};

}  // namespace HALFSCALAR_DETAIL
