// Halving, inversion and the three fields agree with Boost.Multiprecision. An input is a curve and two
// integers. The vector fields run on emulated lanes, which stop at any overflow, and on AVX2.
// Build it with HALFSCALAR_SMALL_CODE, without which plain code cannot call into the mulx target.
#define HALFSCALAR_ADD_EMULATED_PASSES

#include <bip340/bip340.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/halfscalar.hpp>
#include <halfscalar/target/passes.hpp>

#include "fuzz/properties.hpp"
#include "support/euclid_inputs.hpp"

namespace halfscalar::trust {
namespace {

using std::size_t;
using test::big_length, test::big_mod, test::BigInt, test::to_big, test::to_fixed;

constexpr size_t integer_size = 56;

template <size_t L>
void require_fraction(const Fraction<L>& fraction, const BigInt& v, const BigInt& m, int most_bits) {
  const BigInt rho = to_big(fraction.rho), tau = to_big(fraction.tau);
  require((rho - tau * v) % m == 0 && tau % m != 0, "rho / tau stands for v");
  require(big_length(rho) <= most_bits && big_length(tau) <= most_bits, "rho and tau are short");
}

template <class C>
void check_halving(const BigInt& x, const BigInt& y) {
  constexpr size_t limbs = C::order.limbs.size(), lanes = 8;
  const BigInt m = to_big(C::order);
  const int most_bits = (big_length(m) + 1) / 2 + 1;
  FixedInt<limbs> values[lanes];
  Fraction<limbs> fractions[lanes];
  for (size_t j = 0; j < lanes; ++j) values[j] = to_fixed<limbs>((x + j / 2 * y + j % 2) % m);
  require(halve<C::order>(values, fractions), "halve takes eight values");
  for (size_t j = 0; j < lanes; ++j) require_fraction(fractions[j], to_big(values[j]), m, most_bits);
  require_fraction(LehmerHalver::halve<C::order>(values[0]), x, m, most_bits);
  require_fraction(HeeaHalver::halve<C::order>(values[0]), x, m, most_bits);
  if constexpr (C::cofactor == 8) {
    const auto odd = LehmerHalver::halve_odd<C::points>(values[0]);
    require_fraction(odd, x % m, 8 * m, big_length(8 * m));
    require(odd.tau.magnitude.limbs[0] % 2 == 1, "tau is odd");
  }
}

template <auto P>
void check_inversion(const BigInt& x) {
  const BigInt p = to_big(P);
  const auto v = to_fixed<P.limbs.size()>(x % p);
  for (const auto& found : {inverse<P>(v), inverse_by_safegcd<P>(v), inverse_by_binary_gcd<P>(v)})
    require(found ? to_big(*found) < p && to_big(*found) * x % p == 1 : x % p == 0, "the inverse is right");
}

template <class F>
void check_field(const BigInt& x, const BigInt& y) {
  const BigInt p = to_big(F::S::p);
  const auto load = [&](const BigInt& value) {
    const typename F::Int integer = to_fixed<F::S::p.limbs.size()>(value % p);
    const std::vector<const typename F::Int*> everywhere(F::lanes, &integer);
    return F::from_integers(everywhere.data());
  };
  const auto equals = [&](const auto& element, const BigInt& value) {
    return to_big(F::canonical(F::stored(element)).integer(F::lanes - 1)) == big_mod(value, p);
  };
  const auto a = load(x), b = load(y);
  require(equals(a + b, x + y) && equals(a - b, x - y), "sums and differences are right");
  require(equals(a * b, x * y) && equals(square(a), x * x), "products and squares are right");
  require(equals((a + b) * (a - b) - square(a * b), x * x - y * y - x * y * x * y), "a formula is right");
}

#if HALFSCALAR_HAS_AVX2
/// Vectors may not leave their back end, so this is compiled for its instructions.
HALFSCALAR_BEGIN_FEATURES(HALFSCALAR_AVX2_FEATURES)
template <auto P, class Int>
void fused_products(Int (&results)[3], const Int& x, const Int& y) {
  using F = detail::avx2::LaneField<P>;
  const detail::avx2::Scope scope;
  const Int *const xs[4] = {&x, &y, &y, &x}, *const ys[4] = {&y, &x, &x, &y};
  const auto a = F::from_integers(xs), b = F::from_integers(ys);
  results[0] = F::canonical(F::stored(a * b)).integer(0);
  results[1] = F::canonical(F::stored(square(a))).integer(3);
  results[2] = F::canonical(F::stored((a + b) * (a - b) - square(a * b))).integer(3);
}
HALFSCALAR_END_FEATURES

template <auto P>
void check_fused_field(const BigInt& x, const BigInt& y) {
  constexpr std::size_t limbs = P.limbs.size();
  const BigInt p = to_big(P), expected[3] = {x * y, x * x, x * x - y * y - x * y * x * y};
  FixedInt<limbs> results[3];
  fused_products<P>(results, to_fixed<limbs>(x % p), to_fixed<limbs>(y % p));
  for (std::size_t k = 0; k < 3; ++k)
    require(to_big(results[k]) == big_mod(expected[k], p), "fused products are right");
}
#endif

template <class Curve>
bool check_curve_arithmetic(const BigInt& x, const BigInt& y) {
  using C = detail::CurveTraits<Curve>;
  check_halving<C>(x, y);
  check_inversion<C::p>(x);
  check_field<detail::portable::LaneField<C::p>>(x, y);
  check_field<detail::emulated4::LaneField<C::p>>(x, y);
#if HALFSCALAR_X86_64
  if (is_supported(Target::mulx)) check_field<detail::mulx::LaneField<C::p>>(x, y);
#endif
#if HALFSCALAR_HAS_AVX2
  if (is_supported(Target::avx2)) check_fused_field<C::p>(x, y);
#endif
  return x < to_big(C::order);
}

bool check(Bytes input) {
  constexpr bool (*curves[])(const BigInt&, const BigInt&) = {check_curve_arithmetic<Edwards25519>,
                                                              check_curve_arithmetic<Edwards448>,
                                                              check_curve_arithmetic<Secp256k1>};
  Tape tape(input);
  const auto check_one_curve = tape.one_of(curves);
  BigInt values[2];
  for (BigInt& value : values) {
    const Buffer bytes = tape.take(integer_size);
    import_bits(value, bytes.begin(), bytes.end(), 8, false);
  }
  return check_one_curve(values[0], values[1]);
}

/// Limbs that provoke carries, values just below a modulus, and continued fractions with large quotients.
Buffer generate(Random& random) {
  const BigInt moduli[][2] = {{to_big(Edwards25519::order), to_big(Edwards25519::p)},
                              {to_big(Edwards448::order), to_big(Edwards448::p)},
                              {to_big(Secp256k1::order), to_big(Secp256k1::p)}};
  Buffer input{static_cast<std::uint8_t>(random() % 3)};
  for (size_t count = 1; count <= 2; ++count) {
    const BigInt& m = moduli[input[0]][random() % 2];
    const auto quotient = [&] {
      return test::big_power_of_two(random() % 5 == 0 ? static_cast<int>(random() % 70) : 0);
    };
    const BigInt kinds[] = {test::biased_big(random, big_length(m)), m - random() % 40,
                            test::with_quotients(m, quotient)};
    export_bits(kinds[random() % 3], std::back_inserter(input), 8, false);
    input.resize(1 + count * integer_size);
  }
  return input;
}

}  // namespace

constinit const Property arithmetic{"arithmetic", check, generate};

}  // namespace halfscalar::trust
