// One ECDSA signature without v, on half-size scalars: two chains of half the length, side by side in eight
// lanes.
//
// The claim is that P = s B - h A has x(P) = r. Let R be either point with x(R) = r, and rho = tau h with tau
// not 0 modulo the order. We test that x(tau s B - rho A) = x(tau R), and that neither point is neutral.
// docs/ecdsa.md shows why that accepts the same signatures.
//
// R's y is never computed. Only c = y^2 = r^3 + a r + b is needed, so y may even lie outside the field, with
// R on the curve's twist. A multiple of R is held in one of two forms of (X, Y, Z^2, Z^3), whose lanes are in
// the field:
//
//   form     Z is in    the lanes hold
//   sum      y F        (X, Y,   Z^2, Z^3 / y)
//   addend   F          (X, Y y, Z^2, Z^3)
//
// The chord rule multiplies the addend's Y by the sum's Z^3, so y cancels, and gives a sum. The tangent rule
// only scales Z^3. Multiplying Z by y turns each form into the other: times (c, c, c, c) an addend is a sum,
// and times (c, c^2, c, c^2) a sum is an addend. The chain of A takes the same steps with c = 1.
#ifndef HALFSCALAR_VERIFY_ECDSA_HALVED_X_KERNEL
#define HALFSCALAR_VERIFY_ECDSA_HALVED_X_KERNEL

#include <halfscalar/group/points.hpp>
#include <halfscalar/verify/ecdsa/sec1.kernel.hpp>
#include <halfscalar/verify/prepared/prepared.kernel.hpp>
#include <halfscalar/verify/products.kernel.hpp>

namespace HALFSCALAR_KERNELS {

/// It takes eight lanes that fit the stack, and Jacobian formulas. A curve with a = 0 has shorter ones.
template <class Curve>
inline constexpr bool can_halve_x =
    vector_lanes == 8 && has_jacobian<Curve> && !needs_narrow_for_one<Curve> &&
    CurveTraits<Curve>::a != CurveTraits<Curve>::zero;

/// k B, as the sum of the lanes. Requires: |k| < order.
template <class Curve>
HALFSCALAR_NOINLINE typename BulkGroup<Curve>::Point base_product(
    const typename CurveTraits<Curve>::SignedScalar& k) noexcept {
  using G = BulkAdder<Curve>;
  const AffineRow<Curve>* const table = BaseComb<Curve>::get();
  const CombTerm<G, true> base(&table, base_comb<Curve>, &k.magnitude, k.negative, true);
  RowSum<G> sum;
  for (int pass = base_comb<Curve>.passes; pass-- > 0;) {
    base.add_pass(sum, pass);
    if (pass > 0) sum.double_next();
  }
  return from_adder<Curve>(sum.finish());
}

/// scalars[0] A in the first four lanes, and scalars[1] R, as a sum, in the second.
template <class Curve, class G = JacobianFours<Curve>, class C = typename G::C>
HALFSCALAR_NOINLINE typename G::Point twin_products(const typename C::SignedScalar (&scalars)[2],
                                                    const Point<Curve>& key,
                                                    const typename C::Coordinate& r) noexcept {
  using F = typename G::F;
  constexpr int width = 4;
  const auto c = square_of_other<C>(r), cc = C::Coordinates::square(c), one = C::one;
  const typename F::Int* const lanes[3][8] = {{&key.x, &key.y, &one, &one, &r, &c, &one, &one},
                                              {&one, &one, &one, &one, &c, &c, &c, &c},
                                              {&one, &one, &one, &one, &c, &cc, &c, &cc}};
  const auto once = F::from_integers(lanes[0]), to_sum = F::from_integers(lanes[1]),
             to_addend = F::from_integers(lanes[2]);

  typename G::Row rows[2][(1 << (width - 1)) + 1];  // Row m is m times the point.
  typename G::Point sum = F::mul(once, to_sum);
  for (size_t m = 0; m <= 1 << (width - 1); ++m) {
    if (m == 2) G::double_n(sum, 1);
    if (m > 2) G::add(sum, once, 0, &to_sum);
    typename G::Row* const targets[2] = {&rows[0][m], &rows[1][m]};
    G::store(targets, m == 0 ? G::identity() : m == 1 ? once : F::mul(sum, to_addend));
  }

  const int top =
      top_window(max_of(bit_length(scalars[0].magnitude), bit_length(scalars[1].magnitude)), width);
  for (int position = top; position >= 0; position -= width) {
    const typename G::Row* sources[2];
    Mask negative = 0;
    for (size_t j = 0; j < 2; ++j) {
      u64 digit = 0;
      const Mask minus = booth_digits(digit, bits_from_below(scalars[j].magnitude, position), width);
      sources[j] = &rows[j][digit], negative |= lane_if((minus != 0) != scalars[j].negative, j);
    }
    if (position == top) sum = G::identity();
    G::add(sum, G::load(sources), negative, &to_sum);
    if (position > 0) G::double_n(sum, width);
  }
  return sum;
}

/// Whether x(s B - h A) is r. Requires: the key is on the curve, and r is below p.
template <class Curve, class Halver, class C = CurveTraits<Curve>>
HALFSCALAR_NOINLINE bool has_x_by_halves(const typename C::Scalar& s, const typename C::Scalar& h,
                                         const Point<Curve>& key, const typename C::Coordinate& r) noexcept {
  using G = JacobianFours<Curve>;
  using F = typename G::F;
  static_assert(G::lanes == 2);
  const auto equation = HalvedEquation<Curve>::template of<Halver>(s, h, true);
  const auto twins = twin_products<Curve>({equation.key, equation.r}, key, r);
  auto left = sum_lanes<Curve>(base_product<Curve>(equation.base));
  add_addend<G>(left, choose(first_lanes(4), twins, swapped_fours(twins)));

  // With (X, Z^2) for the left side and (X', Z'^2) for the right: (X Z'^2, anything, Z^2 X', anything).
  const auto sides = choose(first_lanes(4), left, twins);
  const auto cross = F::mul(sides, permuted<2, 1, 0, 3>(swapped_fours(sides)));
  return G::identity_lanes(sides) == 0 && has_lane(F::zeros(cross - permuted<2, 1, 0, 3>(cross)), 0);
}

}  // namespace HALFSCALAR_KERNELS

#endif
