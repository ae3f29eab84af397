// Chooses the fold for a prime, and proves the limb bounds that Element's types then keep track of.
#pragma once

#include <halfscalar/field/carry.kernel.hpp>
#include <halfscalar/field/interval.hpp>
#include <halfscalar/field/product.kernel.hpp>
#include <halfscalar/field/row.hpp>
#include <halfscalar/field/split/packed_square.kernel.hpp>

namespace HALFSCALAR_DETAIL {

/// The largest limb that may be carried: it leaves room for what the carry adds.
inline constexpr u64 carry_cap = limb_cap - (u64{1} << 56);

/// No product exceeds this, so that a formula may sum six of them and their biases.
inline constexpr u64 summand_cap = limb_cap / 7;

template <size_t N>
constexpr Limbs<Interval, N> limbs_up_to(u64 most) noexcept {
  Limbs<Interval, N> x{};
  for (Interval& limb : x.limb) limb.most = most;
  return x;
}

/// The largest limb, or more than limb_cap after an overflow.
template <size_t N>
constexpr u64 largest_limb(const Limbs<Interval, N>& x) noexcept {
  u64 most = 0;
  for (const Interval& limb : x.limb) most = max_of(most, limb.overflowed ? ~u64{0} : limb.most);
  return most;
}

template <size_t N>
constexpr bool within(const Limbs<Interval, N>& x, const Limbs<Interval, N>& limit) noexcept {
  for (size_t i = 0; i < N; ++i) {
    if (x.limb[i].overflowed || x.limb[i].most > limit.limb[i].most) return false;
  }
  return true;
}

/// The largest limb of an element in each state.
struct LimbBounds {
  u64 carried, factor, product;
};

/// The largest limb of a product or square whose factors have limbs up to `factor`. It covers both schedules:
/// they add the same non-negative terms in another order, so no partial sum exceeds the total.
template <class S>
constexpr u64 product_bound(u64 factor) noexcept {
  const auto x = limbs_up_to<S::n>(factor);
  Limbs<Interval, S::n> product{}, square{};
  portable::product_of_limbs<S, false, Schedule::throughput>(product.limb, x.limb, x.limb);
  portable::product_of_limbs<S, true, Schedule::throughput>(square.limb, x.limb, x.limb);
  return max_of(largest_limb(product), largest_limb(square));
}

template <class S>
constexpr LimbBounds find_bounds() noexcept {
  // Montgomery limbs may be negative until they are carried, and the top limb is bounded by the value.
  // So the int128 multiplier's products, whose other limbs are carried, need no carry at all.
  if constexpr (S::montgomery) {
    const u64 product = product_bound<S>(S::mask);
    return {S::mask, S::mask,
            S::multiplier == Multiplier::int128 && product <= summand_cap ? S::mask : product};
  }

  auto x = limbs_up_to<S::n>(carry_cap);
  portable::carry_limbs<S>(x.limb);
  LimbBounds bounds{largest_limb(x), low_mask(52), 0};
  if constexpr (S::multiplier == Multiplier::split) {  // With a short radix, 52-bit factors would overflow.
    bounds.product = product_bound<S>(bounds.factor);
    if (bounds.product <= summand_cap || S::radix > 48) return bounds;
  }
  for (u64 load = 8; load > 0; --load) {
    bounds.factor = load * (S::mask + S::mask / 64);
    bounds.product = product_bound<S>(bounds.factor);
    if (bounds.product <= summand_cap) break;
  }
  return bounds;
}

template <class S>
inline constexpr LimbBounds limb_bounds = find_bounds<S>();

/// Whether carried limbs of one shape always reshape to carried limbs of the other.
template <class From, class To>
constexpr bool can_reshape() noexcept {
  if constexpr (From::radix == To::radix) {
    return limb_bounds<From>.carried == limb_bounds<To>.carried;
  } else {
    Limbs<Interval, To::n> out{};
    portable::reshape<From, To>(out.limb, limbs_up_to<From::n>(limb_bounds<From>.carried).limb);
    return largest_limb(out) <= limb_bounds<To>.carried;
  }
}

template <class S>
constexpr bool folds_sparsely() noexcept {
  if constexpr (S::top_bits < 32 || S::wrap_weight > 2 || S::wrap.limb[S::n - 1] != 0 ||
                S::excess.limb[S::n - 1] != 0) {
    return false;
  } else {
    constexpr LimbBounds bounds = limb_bounds<S>;
    // Limbs of at most (1 + 1 / 64) 2^radix keep a carried value below 2p, as `canonical` needs.
    return bounds.carried <= S::mask + S::mask / 64 && bounds.carried <= bounds.factor &&
           bounds.product <= summand_cap;
  }
}

/// One fold for both multipliers, so that every target reads the same tables.
template <auto P>
inline constexpr Fold fold_of = [] {
  using Split = Shape<P, Multiplier::split, Fold::sparse>;
  using Int128 = Shape<P, Multiplier::int128, Fold::sparse>;
  if constexpr (folds_sparsely<Split>() && folds_sparsely<Int128>()) {
    if (can_reshape<Split, Int128>() && can_reshape<Int128, Split>()) return Fold::sparse;
  }
  return Fold::montgomery;
}();

template <auto P, Multiplier M>
using Layout = Shape<P, M, fold_of<P>>;

template <auto P>
using PackedLayout = Shape<P, Multiplier::split, Fold::sparse, true>;

/// Whether carried limbs of the shape S can be packed, squared any number of times, and unpacked.
template <class S>
constexpr bool can_pack() noexcept {
  using Packed = PackedLayout<S::p>;
  if constexpr (S::multiplier != Multiplier::split || S::radix == 52 || Packed::top_bits < 32 ||
                bit_length(Packed::overflow) > 32) {
    return false;
  } else {
    auto most = limbs_up_to<S::n>(Packed::mask);
    most.limb[S::n - 1].most = (u64{1} << Packed::top_bits) + (u64{1} << 12);
    Limbs<Interval, S::n> packed{}, squared = most, unpacked{};
    portable::reshape<S, Packed>(packed.limb, limbs_up_to<S::n>(limb_bounds<S>.carried).limb);
    portable::packed_square<Packed>(squared.limb);
    portable::reshape<Packed, S>(unpacked.limb, most.limb);
    return within(packed, most) && within(squared, most) && largest_limb(unpacked) <= limb_bounds<S>.carried;
  }
}

/// The layout of the tables that targets share.
template <auto P>
using TableLayout = Layout<P, Multiplier::split>;

/// A square root of -1, for a prime P = 5 (mod 8). Then 2 is no square, so 2^((P - 1) / 4) is such a root.
template <auto P, class T = TableLayout<P>>
Row<T::n> root_of_minus_one_row() noexcept {
  const auto limbs = T::represent(Residues<P>::power({{2}}, P >> 2));
  Row<T::n> row{};
  for (size_t i = 0; i < T::n; ++i) row.word[i] = limbs.limb[i];
  return row;
}

}  // namespace HALFSCALAR_DETAIL
