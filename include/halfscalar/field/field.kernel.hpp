// LaneField: GF(P) in the lanes of this back end's Vector, with its element types, constants and conversions.
//
// It is all that the groups know of a field, beside the operators of element.kernel.hpp. An element has many
// forms in limbs, so only `canonical` says which number it is.
#ifndef HALFSCALAR_FIELD_FIELD_KERNEL
#define HALFSCALAR_FIELD_FIELD_KERNEL

#include <halfscalar/field/element.kernel.hpp>
#include <halfscalar/field/row.hpp>
#include <halfscalar/field/saturated/element.kernel.hpp>
#include <halfscalar/lanes/memory.kernel.hpp>

namespace HALFSCALAR_KERNELS {

template <auto P>
struct LaneField {
  using Word = Vector;
  static constexpr size_t lanes = vector_lanes;
  static constexpr Mask all_lanes = first_lanes(lanes);

  static constexpr bool saturated = backend.has_four_word_field && has_four_words<P>;
  using S = std::conditional_t<saturated, FourWordShape<P>,
                               Layout<P, lanes == 1 ? Multiplier::int128 : Multiplier::split>>;
  using Int = typename S::Int;
  static constexpr size_t n = S::n;
  static constexpr LimbBounds bounds = limb_bounds<S>;
  static constexpr bool is_small = n <= 5 && (lanes > 1 || saturated || !S::montgomery);
  static_assert(bounds.product <= summand_cap);

  static constexpr u64 stored_multiple = saturated || !S::montgomery ? 0 : S::room >= 256 ? 8 : 2;

  /// The states in the table of element.kernel.hpp.
  using Product = Element<LaneField, Bound{bounds.product, min_of<u64>(stored_multiple, 2)}>;
  using Stored = Element<LaneField, Bound{bounds.carried, stored_multiple}>;
  using Loose = Element<LaneField, Bound{max_of(bounds.product, bounds.carried), stored_multiple}>;

  template <Int Value>
  HALFSCALAR_INLINE static Stored constant() noexcept {
    constexpr Limbs<u64, n> limbs = S::represent(Value);
    return broadcast(limbs.limb);
  }
  HALFSCALAR_INLINE static Stored zero() noexcept { return constant<Int{}>(); }
  HALFSCALAR_INLINE static Stored one() noexcept { return constant<Int{{1}}>(); }

  /// a * b, carried and out of line: for code outside the hot loops.
  HALFSCALAR_NOINLINE static Stored mul(const Stored& a, const Stored& b) noexcept {
    return carried(multiply<is_small ? Schedule::latency : Schedule::throughput>(a, b));
  }

  /// Lane j takes *values[j], which is below P.
  HALFSCALAR_NOINLINE static Stored from_integers(const Int* const* values) noexcept {
    u64 limbs[n][lanes];
    for (size_t j = 0; j < lanes; ++j) {
      const auto cut = cut_into_limbs<n>(*values[j], S::radix);
      HALFSCALAR_UNROLL
      for (size_t i = 0; i < n; ++i) limbs[i][j] = cut.limb[i];
    }
    Stored x;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < n; ++i) x.limb[i] = load_lanes<Word>(limbs[i]);
    if constexpr (S::montgomery) x = mul(x, constant<S::overflow>());
    return x;
  }

  /// The limbs of the integer in [0, P) that each lane stands for.
  struct Canonical : Limbs<Word, n> {
    HALFSCALAR_INLINE Mask odd_mask() const noexcept {
      return zero_lanes(this->limb[0] & u64{1}) ^ all_lanes;
    }

    HALFSCALAR_INLINE Int integer(size_t lane) const noexcept {
      Int r{};
      HALFSCALAR_UNROLL
      for (size_t i = 0; i < n; ++i) {
        const size_t word = i * S::radix / 64, bit = i * S::radix % 64;
        const u64 value = lane_of(this->limb[i], lane);
        if (word < sizeof(Int) / 8) r.limbs[word] |= value << bit;
        if (word + 1 < sizeof(Int) / 8) r.limbs[word + 1] |= value >> 1 >> (63 - bit);
      }
      return r;
    }
  };

  HALFSCALAR_NOINLINE static Canonical canonical(const Stored& element) noexcept {
    Stored x = element;
    if constexpr (S::montgomery) x = mul(x, broadcast(Limbs<u64, n>{{1}}.limb));
    if constexpr (saturated) {
      return {cut_into_limbs<n>(S::reduce(x.limb), 64)};
    } else {
      // A Stored top limb may exceed top_bits, and so the value 2p.
      if constexpr (!S::montgomery) carry_limbs<S>(x.limb);
      return below_p(x);
    }
  }

  /// The lanes in which x is 0.
  template <Bound B>
  HALFSCALAR_INLINE static Mask zeros(const Element<LaneField, B>& x) noexcept {
    return blank_lanes(canonical(stored(x)));
  }

  template <Bound B>
  HALFSCALAR_INLINE static Stored stored(const Element<LaneField, B>& x) noexcept {
    if constexpr (B.multiple <= stored_multiple) {
      return carried(x);
    } else {
      return stored(lowered(x));
    }
  }

  /// One lane of x in every lane.
  template <Bound B>
  HALFSCALAR_INLINE static Element<LaneField, B> spread(const Element<LaneField, B>& x,
                                                        size_t lane) noexcept {
    Element<LaneField, B> r;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < n; ++i) r.limb[i] = Word{} + lane_of(x.limb[i], lane);
    return r;
  }

 private:
  /// Requires: a value below 2p.
  HALFSCALAR_INLINE static Canonical below_p(const Stored& element) noexcept {
    Stored x = element;
    Word less[n];
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < n; ++i) less[i] = x.limb[i] - S::prime.limb[i];
    ripple<S>(less);
    ripple<S>(x.limb);
    const auto is_below = negative_lanes(less[n - 1]);
    Canonical r;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < n; ++i) r.limb[i] = select(is_below, x.limb[i], less[i]);
    return r;
  }

  HALFSCALAR_INLINE static Stored broadcast(const u64 (&limbs)[n]) noexcept {
    Stored r;
    HALFSCALAR_UNROLL
    for (size_t i = 0; i < n; ++i) r.limb[i] = Word{} + limbs[i];
    return r;
  }
};

}  // namespace HALFSCALAR_KERNELS

#endif
