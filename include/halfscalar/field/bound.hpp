// Bound: what is known, while compiling, about the size of a field element.
#pragma once

#include <halfscalar/field/layout.hpp>

namespace HALFSCALAR_DETAIL {

struct Bound {
  /// No limb exceeds this in magnitude. Under the sparse fold no limb is negative.
  u64 limb;
  /// Under Montgomery's fold the value lies in [0, multiple * p]. Otherwise this is 0.
  u64 multiple;
};

constexpr Bound operator+(Bound a, Bound b) noexcept { return {a.limb + b.limb, a.multiple + b.multiple}; }
constexpr Bound either(Bound a, Bound b) noexcept {
  return {max_of(a.limb, b.limb), max_of(a.multiple, b.multiple)};
}
constexpr bool within(Bound a, Bound b) noexcept { return a.limb <= b.limb && a.multiple <= b.multiple; }

/// A multiple of p that keeps bias - x non-negative for any x of bound B: limb by limb under the sparse fold.
template <class S, Bound B>
inline constexpr Limbs<u64, S::n> bias = [] {
  if constexpr (S::montgomery) {
    return cut_into_limbs<S::n>(multiply_full(S::p, FixedInt<1>{{B.multiple}}), S::radix);
  } else {
    // bias = floor + (-floor mod p), where every limb of `floor` is B.limb.
    FixedInt<S::n + 1> floor{};
    for (size_t i = 0; i < S::n; ++i) floor = (floor << S::radix) + FixedInt<S::n + 1>{{B.limb}};
    auto limbs = cut_into_limbs<S::n>(Residues<S::p>::negate(remainder(floor, S::p)), S::radix);
    for (u64& limb : limbs.limb) limb += B.limb;
    return limbs;
  }
}();

/// The bound of bias - x. A Montgomery limb may be negative, so its bound is above that of a factor.
template <class S, Bound B>
inline constexpr Bound negated_bound = [] {
  Bound bound = B;
  for (const u64 limb : bias<S, B>.limb)
    bound.limb = max_of(bound.limb, S::montgomery ? B.limb + S::mask + 1 : limb);
  return bound;
}();

}  // namespace HALFSCALAR_DETAIL
