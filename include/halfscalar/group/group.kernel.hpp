// The groups of a curve on this back end, and what is computed alike in all of them.
//
// Work on many points at once runs in the bulk group, with a point in each lane. Work that is one chain runs
// in the serial group, which spreads one point over the lanes where it can. group_concept.hpp says what both
// offer.
#ifndef HALFSCALAR_GROUP_GROUP_KERNEL
#define HALFSCALAR_GROUP_GROUP_KERNEL

#include <halfscalar/group/edwards_by_coordinates.kernel.hpp>
#include <halfscalar/group/group_concept.hpp>

namespace HALFSCALAR_KERNELS {

// Only a Weierstrass curve needs these, from target/general_passes.hpp.
template <class Curve>
struct Weierstrass;
template <class Curve>
struct Jacobian;
template <class Curve>
struct HomogeneousFours;
template <class Curve>
struct JacobianFours;

template <class Curve>
using WeierstrassByCoordinates = std::conditional_t<CurveTraits<Curve>::a == CurveTraits<Curve>::zero,
                                                    HomogeneousFours<Curve>, JacobianFours<Curve>>;

/// For throughput: as many points as the vector has lanes.
template <class Curve>
using BulkGroup = std::conditional_t<CurveTraits<Curve>::edwards, Edwards<Curve>, Weierstrass<Curve>>;

/// For latency: one point, which a group of more lanes repeats in each.
template <class Curve>
using SerialGroup =
    std::conditional_t<vector_lanes == 1, BulkGroup<Curve>,
                       std::conditional_t<CurveTraits<Curve>::edwards, EdwardsByCoordinates<Curve>,
                                          WeierstrassByCoordinates<Curve>>>;

/// Tables of Jacobian points need an order above their 16 multiples.
template <class Curve, class C = CurveTraits<Curve>>
inline constexpr bool has_jacobian = !C::edwards && C::order_bits > 4;

/// For a sum of products in each lane, by Straus's method: the bulk group, unless there is a cheaper Adder.
template <class Curve>
using BulkAdder = std::conditional_t<has_jacobian<Curve>, Jacobian<Curve>, BulkGroup<Curve>>;

/// Requires: Z is 1 or 0.
template <class Curve>
HALFSCALAR_INLINE typename BulkAdder<Curve>::Point to_adder(
    const typename BulkGroup<Curve>::Point& p) noexcept {
  if constexpr (has_jacobian<Curve>) {
    return Jacobian<Curve>::from_bulk(p);
  } else {
    return p;
  }
}

template <class Curve>
HALFSCALAR_INLINE typename BulkGroup<Curve>::Point from_adder(
    const typename BulkAdder<Curve>::Point& p) noexcept {
  if constexpr (has_jacobian<Curve>) {
    return Jacobian<Curve>::to_bulk(p);
  } else {
    return p;
  }
}

template <Adder G>
HALFSCALAR_NOINLINE void add_addend(typename G::Point& p, const typename G::Addend& q, Mask negative = 0,
                                    Next next = Next::addition) noexcept {
  G::add(p, q, negative, next);
}

template <class G>
HALFSCALAR_INLINE void add_point(typename G::Point& p, const typename G::Point& q) noexcept {
  add_addend<G>(p, G::addend(q));
}

template <class G>
HALFSCALAR_NOINLINE void double_point(typename G::Point& p, int count) noexcept {
  G::double_n(p, count);
}

/// Lane j adds *rows[j], or subtracts it if negative.
template <class G, class Row>
HALFSCALAR_NOINLINE void add_rows(typename G::Point& p, const Row* const* rows, Mask negative = 0,
                                  Next next = Next::addition) noexcept {
  if constexpr ((G::lanes == 1 || backend.has_long_products) && std::same_as<Row, typename G::Row>) {
    // Little is gained here by a copy of the code that keeps the row in registers.
    add_addend<G>(p, G::load(rows), negative, next);
  } else {
    G::add(p, G::load(rows), negative, next);
  }
}

/// Lane j takes *rows[j], or its opposite if negative.
template <Adder G>
HALFSCALAR_NOINLINE typename G::Point point_from_rows(const AffineRow<typename G::Curve>* const* rows,
                                                      Mask negative = 0) noexcept {
  return G::point_of(G::load(rows), negative);
}

/// Every lane takes the row's point.
template <class G>
HALFSCALAR_INLINE typename G::Point point_from_row(const AffineRow<typename G::Curve>& row,
                                                   bool negative = false) noexcept {
  const AffineRow<typename G::Curve>* rows[G::lanes];
  for (auto& pointer : rows) pointer = &row;
  return point_from_rows<G>(rows, negative ? first_lanes(G::lanes) : 0);
}

/// p = [k]p, by plain double-and-add.
template <class G, size_t N>
HALFSCALAR_NOINLINE void multiply_point(typename G::Point& p, const FixedInt<N>& k) noexcept {
  if (is_zero(k)) {
    p = G::identity();
    return;
  }
  const typename G::Addend once = G::addend(p);
  int pending = 0;
  for (int bit = bit_length(k) - 2; bit >= 0; --bit) {
    ++pending;
    if (!bit_at(k, bit)) continue;
    double_point<G>(p, pending);
    add_addend<G>(p, once);
    pending = 0;
  }
  double_point<G>(p, pending);
}

/// The lanes in which `residue`, times the cofactor if `cofactored`, is neutral. It overwrites `residue`.
template <class G>
HALFSCALAR_INLINE Mask vanishing_lanes(typename G::Point& residue, bool cofactored) noexcept {
  constexpr u64 cofactor = G::C::cofactor;
  if (cofactored) {
    if constexpr (is_power_of_two(cofactor)) {
      double_point<G>(residue, trailing_zeros(cofactor));
    } else {
      multiply_point<G>(residue, FixedInt<1>{{cofactor}});
    }
  }
  return G::identity_lanes(residue);
}

/// One lane of a bulk point.
template <class Curve>
HALFSCALAR_NOINLINE typename SerialGroup<Curve>::Point serial_point(const typename BulkGroup<Curve>::Point& p,
                                                                    size_t lane) noexcept {
  if constexpr (SerialGroup<Curve>::by_coordinates) {
    return SerialGroup<Curve>::template from_lanes<0, 0>(BulkGroup<Curve>::spread(p, lane));
  } else {
    return BulkGroup<Curve>::spread(p, lane);
  }
}

/// Puts a serial point into some lanes of a bulk one.
template <class Curve>
HALFSCALAR_NOINLINE void set_lanes(typename BulkGroup<Curve>::Point& bulk, Mask mask,
                                   const typename SerialGroup<Curve>::Point& p) noexcept {
  using G = SerialGroup<Curve>;
  if constexpr (G::by_coordinates) {
    bulk = BulkGroup<Curve>::blend(mask, G::to_lanes(p), bulk);
  } else {
    bulk = BulkGroup<Curve>::blend(mask, p, bulk);
  }
}

/// The sum of all lanes.
template <class Curve>
HALFSCALAR_NOINLINE typename SerialGroup<Curve>::Point sum_lanes(
    const typename BulkGroup<Curve>::Point& p) noexcept {
  using G = SerialGroup<Curve>;
  if constexpr (G::by_coordinates) {  // Four serial points, each of one lane of p or of two.
    constexpr int n = G::lanes;
    auto low = G::template from_lanes<0, 1>(p), high = G::template from_lanes<n, n + 1>(p);
    const auto low_addend = G::addend(G::template from_lanes<2 * n, 2 * n + 1>(p)),
               high_addend = G::addend(G::template from_lanes<3 * n, 3 * n + 1>(p));
    add_addend<G>(low, low_addend);
    add_addend<G>(high, high_addend);
    add_point<G>(low, high);
    if constexpr (n == 2) add_point<G>(low, swapped_fours(low));
    return low;
  } else {
    return p;
  }
}

template <class Curve>
HALFSCALAR_NOINLINE Projective<Curve> to_projective(const typename SerialGroup<Curve>::Point& p) noexcept {
  using G = SerialGroup<Curve>;
  using F = typename G::F;
  if constexpr (!G::by_coordinates) {
    return {F::canonical(carried(p.x)).integer(0), F::canonical(carried(p.y)).integer(0),
            F::canonical(carried(p.z)).integer(0)};
  } else {
    const auto xyz = F::canonical(G::homogeneous(p));
    return {xyz.integer(0), xyz.integer(1), xyz.integer(2)};
  }
}

template <class Curve>
HALFSCALAR_NOINLINE Point<Curve> to_affine(const typename SerialGroup<Curve>::Point& p) noexcept {
  const auto [x, y, z] = to_projective<Curve>(p);
  return from_projective<Curve>(x, y, z);
}

}  // namespace HALFSCALAR_KERNELS

#endif
