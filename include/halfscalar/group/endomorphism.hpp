// Splits a scalar in two of half the length, on a curve y^2 = x^3 + b that has the map
// (x, y) -> (beta x, y) = lambda (x, y): the method of Gallant, Lambert and Vanstone (Crypto 2001).
//
// lambda is a cube root of unity modulo the order n, so k0 + k1 lambda behaves as the Eisenstein integer
// k0 + k1 w. Those that stand for 0 are the multiples of one, a - d w, whose norm a^2 + a d + d^2 is n.
// The split of k is its remainder on division by that one.
#pragma once

#include <halfscalar/field/plain/field_concept.hpp>
#include <halfscalar/group/curve.hpp>

namespace HALFSCALAR_DETAIL {

/// Whether x^2 + x + 1 = 0.
template <Field F>
constexpr bool is_cube_root_of_unity(const typename F::Element& x) noexcept {
  return F::add(F::multiply(x, x), x) == F::negate(F::one());
}

/// That beta belongs with lambda, and not with lambda^2, is left to check_curve.
template <HasEndomorphism Curve>
class Endomorphism {
  using C = CurveTraits<Curve>;
  using Scalar = typename C::Scalar;
  static constexpr size_t limbs = C::scalar_limbs;

 public:
  static constexpr auto beta = C::element_of(Curve::Endomorphism::beta);
  static constexpr Scalar lambda = PrimeField<C::order>::from_integer(Curve::Endomorphism::lambda);
  static_assert(!C::edwards && C::a == C::zero,
                "halfscalar: an Endomorphism needs a Weierstrass curve with a = 0");
  static_assert(is_cube_root_of_unity<typename C::Coordinates>(beta),
                "halfscalar: the Endomorphism's beta is not a cube root of unity");
  static_assert(is_cube_root_of_unity<PrimeField<C::order>>(lambda),
                "halfscalar: the Endomorphism's lambda is not a cube root of unity modulo the order");

  struct Halves {
    typename C::SignedScalar plain, mapped;
  };

  /// k = plain + mapped * lambda (mod n). Neither exceeds sqrt(n) in size by more than a part in 2^30.
  HALFSCALAR_NOINLINE static constexpr Halves split(const Scalar& k) noexcept {
    // The quotient is k (a + d + d w) / n, rounded. The remainder is short, so its low limbs tell it.
    const Short q0 = rounded_product<kernel.a + kernel.d>(k), q1 = rounded_product<kernel.d>(k);
    constexpr Short a = resize<short_limbs>(kernel.a), d = resize<short_limbs>(kernel.d);
    return {to_signed(resize<short_limbs>(k) - q0 * a - q1 * d), to_signed(q0 * d - q1 * (a + d))};
  }

 private:
  /// Room for a half and its sign.
  static constexpr size_t short_limbs = limbs_for(C::order_bits / 2 + 3);
  using Short = FixedInt<short_limbs>;

  struct Generator {
    Scalar a, d;
  };

  /// a = d lambda (mod n). Euclid's first row r = t lambda with r^2 < n has a norm below 3n, and no norm is
  /// 2n. Multiplying by w or w^2 then gives its parts the same sign.
  static constexpr Generator kernel = [] {
    Scalar r_before = C::order, r = lambda, t_before{}, t{{1}};
    bool negative = false;
    for (; multiply_full(r, r) >= resize<2 * limbs>(C::order); negative = !negative) {
      const auto [quotient, rest] = divide(r_before, r);
      const Scalar t_next = t_before + quotient * t;
      r_before = r, r = rest, t_before = t, t = t_next;
    }
    if (!negative) return Generator{r, t};
    return r > t ? Generator{t, r - t} : Generator{t - r, r};
  }();

  /// k * Factor / n, to within 1/2 + 2^-32.
  template <Scalar Factor>
  HALFSCALAR_INLINE static constexpr Short rounded_product(const Scalar& k) noexcept {
    constexpr int point = C::order_bits + 32;
    constexpr auto ratio = divide(resize<2 * limbs + 1>(Factor) << point, C::order).quotient;
    constexpr auto trimmed_ratio = resize<limbs_for(bit_length(ratio))>(ratio);
    constexpr size_t width = limbs + trimmed_ratio.limbs.size();
    return resize<short_limbs>((multiply_full(k, trimmed_ratio) + power_of_two<width>(point - 1)) >> point);
  }

  HALFSCALAR_INLINE static constexpr typename C::SignedScalar to_signed(const Short& x) noexcept {
    const u64 negative = x.limbs[short_limbs - 1] >> 63;
    return {resize<limbs>(negated_if(x, 0 - negative)), negative != 0};
  }
};

}  // namespace HALFSCALAR_DETAIL
