// Whether a point of an Edwards curve lies in the subgroup of prime order, by two exponentiations in place of
// a multiplication by the order. It halves the point through an isogeny, as in Pornin's "Point-Halving and
// Subgroup Membership in Twisted Edwards Curves" (ePrint 2022/1164), and then takes a Tate pairing.
//
// With u = (a - d)(1 + y) / (1 - y), the curve is a Montgomery curve, and is the image of
// E': V^2 = U (U - 4a)(U - 4d) under an isogeny whose kernel is {0, K}, for K = (0, 0). A point P is in that
// image exactly if u is a square s^2. One preimage Q then has U = 2 s^2 + 2(a + d) - 4s / x and V = 2sU.
//
// P is in the subgroup exactly if Q's part of even order is 0 or K. Those parts, modulo K, form a cyclic
// group of m = cofactor / 2 elements. So a character of order m that is 1 at K tells: f(Q)^((p - 1) / m) = 1,
// where
//
//   m = 2:  f = U - e                              e is whichever of 4a and 4d makes -e a square
//   m = 4:  f = (V - slope (U - e))^2 / (U - e)    e = 4a, and the line is a tangent at a point of order 4
//
// f has its zeros and poles only at points of even order other than K, where the test rightly fails.
#ifndef HALFSCALAR_GROUP_SUBGROUP_KERNEL
#define HALFSCALAR_GROUP_SUBGROUP_KERNEL

#include <halfscalar/field/square_root.kernel.hpp>
#include <halfscalar/group/group.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// Of the slopes sqrt(4a) +- sqrt(4a - 4d), the one that makes f(K) = -4a slope^2 a fourth power. Their
/// product 4d is no square, so exactly one does.
template <class C, class F = typename C::Coordinates>
typename C::Coordinate tangent_slope() noexcept {
  const auto e = C::times(4, C::a), first = *F::square_root(e);
  const auto second = *F::square_root(F::subtract(e, C::times(4, C::d_or_b))), slope = F::add(first, second);
  const auto at_k = F::negate(F::multiply(e, F::square(slope)));
  return Residues<C::p>::power(at_k, C::p >> 2) == C::one ? slope : F::subtract(first, second);
}

/// f(Q) times an m-th power, for the point P = (X : Y : Z) and the root s of its u.
template <class G, class C = typename G::C, class F = typename G::F>
HALFSCALAR_NOINLINE typename F::Stored pairing_value(const typename G::Point& p,
                                                     const typename F::Stored& s) noexcept {
  constexpr auto sum = C::times(2, C::Coordinates::add(C::a, C::d_or_b));
  constexpr auto e = C::times(4, C::p.limbs[0] % 4 == 1 ? C::a : C::d_or_b);
  const auto x = F::stored(p.x), twice_s = F::stored(s + s), sz = F::mul(twice_s, F::stored(p.z));
  // U, U - e and the line, each times X.
  const auto u =
      F::stored(F::mul(F::stored(F::mul(twice_s, s) + F::template constant<sum>()), x) - (sz + sz));
  const auto shifted = F::stored(u - F::mul(F::template constant<e>(), x)), product = F::mul(shifted, x);
  if constexpr (C::cofactor == 4) {
    return product;
  } else {
    const typename F::Int* slope[F::lanes];
    for (auto& pointer : slope) pointer = &remembered<&tangent_slope<C>>();
    const auto line = F::stored(F::mul(twice_s, u) - F::mul(F::from_integers(slope), shifted));
    const auto root = F::mul(line, product);
    return F::mul(F::mul(root, root), product);
  }
}

/// Bit k * lanes + j is set if lane j of points[k] has a part of small order. Two chains keep the multipliers
/// busy.
template <class G, class C = typename G::C, class F = typename G::F>
HALFSCALAR_NOINLINE Mask lanes_with_torsion(typename G::Point (&points)[2]) noexcept {
  Mask passes[2];
  if constexpr (has_quick_subgroup_test<typename G::Curve>) {
    constexpr auto difference = C::Coordinates::subtract(C::a, C::d_or_b);
    typename F::Stored above[2], below[2], value[2];
    for (size_t k = 0; k < 2; ++k) {
      above[k] = F::mul(F::stored(points[k].z + points[k].y), F::template constant<difference>());
      below[k] = F::stored(points[k].z - points[k].y);
    }
    square_root_of_ratio<F>(value, passes, above, below);
    for (size_t k = 0; k < 2; ++k) value[k] = pairing_value<G>(points[k], value[k]);
    raise<F, (C::p >> (C::cofactor == 4 ? 1 : 2))>(value);
    for (size_t k = 0; k < 2; ++k)  // Only the neutral point has y = 1, and no u.
      passes[k] = (passes[k] & F::zeros(value[k] - F::one())) | F::zeros(below[k]);
  } else {
    for (size_t k = 0; k < 2; ++k) {
      multiply_point<G>(points[k], C::order);
      passes[k] = G::identity_lanes(points[k]);
    }
  }
  return (passes[0] | passes[1] << G::lanes) ^ first_lanes(2 * G::lanes);
}

}  // namespace HALFSCALAR_KERNELS

#endif
