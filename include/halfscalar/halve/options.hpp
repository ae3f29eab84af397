// The compile-time options of a halving, and the sizes that follow from them and the modulus.
#pragma once

#include <halfscalar/halve/fraction.hpp>
#include <halfscalar/integer/combine.hpp>

namespace halfscalar {

/// A template argument: heea_approx_q<M, HalvingOptions{.stop_bits = 120}>(v).
struct HalvingOptions {
  /// Stop once rho has at most this many bits; tau grows to match. Negative: half the modulus's length.
  /// For reduce_basis it is the length of rho^2 + tau^2.
  int stop_bits = -1;
  /// Work modulo multiplier * M. The result has more limbs than M if that product needs them.
  std::uint64_t multiplier = 1;
  /// Drop limbs as the numbers get shorter. It changes only the speed.
  bool shrink_limbs = true;
};

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL {

template <auto M, HalvingOptions Options = HalvingOptions{}>
struct HalvingProblem {
  static_assert(Options.multiplier >= 1, "halfscalar: the multiplier must be at least 1");

  static constexpr auto product = scaled<limbs_of<M> + 1>(Options.multiplier, M);
  static constexpr int bits = bit_length(product);
  static constexpr int stop = Options.stop_bits < 0 ? (bits + 1) / 2 : min(Options.stop_bits, bits);

  static constexpr size_t widest = limbs_for(bits);
  static constexpr size_t result_limbs = max(limbs_of<M>, widest);
  static constexpr auto modulus = resize<widest>(product);

  /// The last limb count of an algorithm whose numbers end at about this length.
  static constexpr size_t narrowest(int length, size_t from = widest) noexcept {
    return Options.shrink_limbs ? min(from, limbs_for(length)) : from;
  }

  /// v mod modulus.
  HALFSCALAR_INLINE static constexpr FixedInt<widest> residue(const IntFor<M>& v) noexcept {
    return resize<widest>(reduced<resize<result_limbs>(product)>(resize<result_limbs>(v)));
  }
};

}  // namespace HALFSCALAR_DETAIL
