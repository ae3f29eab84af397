// PlainLaneField: any Field in one lane, with as much of LaneField as the groups need. A curve over a field
// of the caller's own computes with it, on the portable back end.
#pragma once

#include <halfscalar/field/field.kernel.hpp>
#include <halfscalar/field/plain/shape.hpp>

namespace HALFSCALAR_DETAIL::portable {

template <class Plain>
struct PlainLaneField {
  using Word = u64;
  using S = PlainShape<Plain>;
  using Int = typename Plain::Element;
  static constexpr size_t lanes = 1, n = S::n;
  static constexpr Mask all_lanes = 1;
  static constexpr bool saturated = true, is_small = true;
  static constexpr LimbBounds bounds = {};

  // Tables mark the neutral point by blank words.
  static_assert(
      [] {
        u64 any = 0;
        for (const u64 word : S::represent(Int{}).limb) any |= word;
        return any == 0;
      }(),
      "halfscalar: in a curve's Field, all bytes of Element{} must be 0");

  using Stored = Unbounded<PlainLaneField>;
  using Product = Stored;
  using Loose = Stored;

  struct Canonical {
    Int value;
    HALFSCALAR_INLINE Int integer(size_t /*lane*/) const noexcept { return value; }
  };

  template <Int Value>
  HALFSCALAR_INLINE static Stored constant() noexcept {
    constexpr Limbs<u64, n> words = S::represent(Value);
    return {words};
  }
  HALFSCALAR_INLINE static Stored zero() noexcept { return constant<Int{}>(); }
  HALFSCALAR_INLINE static Stored one() noexcept { return constant<Plain::one()>(); }

  HALFSCALAR_INLINE static Stored mul(const Stored& a, const Stored& b) noexcept { return a * b; }
  HALFSCALAR_INLINE static Stored stored(const Stored& x) noexcept { return x; }
  HALFSCALAR_INLINE static Stored spread(const Stored& x, size_t /*lane*/) noexcept { return x; }

  HALFSCALAR_INLINE static Stored from_integers(const Int* const* values) noexcept {
    Stored x;
    S::write(x.limb, *values[0]);
    return x;
  }
  HALFSCALAR_INLINE static Canonical canonical(const Stored& x) noexcept { return {S::read(x.limb)}; }
  HALFSCALAR_INLINE static Mask zeros(const Stored& x) noexcept {
    return lane_if(S::read(x.limb) == Int{}, 0);
  }
};

/// Here 0 has one form, so the test is exact.
template <class Plain>
HALFSCALAR_INLINE Mask may_be_zero(const Unbounded<PlainLaneField<Plain>>& x) noexcept {
  return blank_lanes(x);
}

/// Constant * x, by additions if the constant is a small integer.
template <auto Constant, u64 K = 0, class Plain>
HALFSCALAR_INLINE auto scaled_by(const Unbounded<PlainLaneField<Plain>>& x) noexcept {
  constexpr u64 most_by_additions = 8;
  constexpr auto k = field_multiple<Plain>(K, Plain::one());
  if constexpr (K > most_by_additions) {
    return x * PlainLaneField<Plain>::template constant<Constant>();
  } else if constexpr (Constant == k) {
    return small_multiple<K>(x);
  } else if constexpr (Constant == Plain::negate(k)) {
    return -small_multiple<K>(x);
  } else {
    return scaled_by<Constant, K + 1>(x);
  }
}

}  // namespace HALFSCALAR_DETAIL::portable
