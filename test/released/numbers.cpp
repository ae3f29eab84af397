// A caller of the released integers, halving and inversion. The compiler runs it.
#include <halfscalar/halfscalar.hpp>

using namespace halfscalar;            // NOLINT(google-build-using-namespace)
using namespace halfscalar::literals;  // NOLINT(google-build-using-namespace)

namespace {

constexpr auto m = 1'000'000'000'039_int, v = 314'159'265'358_int;

static_assert(std::is_same_v<decltype(0x00000000000000001_int), FixedInt<2>>);
static_assert(std::is_same_v<decltype(m.limbs), std::array<std::uint64_t, 1>> &&
              std::is_aggregate_v<FixedInt<4>>);
static_assert((FixedInt<2>{{1, 2}} >> 64) == FixedInt<2>{.limbs = {2, 0}} && bit_length(m) == 40);
static_assert(2_int * 3_int + 4_int - (1_int << 3) == 2_int && v < m && (v <=> v) == 0 && m != v);
static_assert(0_int - 1_int == 0xffffffffffffffff_int && (1_int << 64) == 0_int, "Arithmetic wraps.");
static_assert(std::is_same_v<decltype(from_little_endian<9>(nullptr)), FixedInt<2>> &&
              std::is_same_v<decltype(from_big_endian<8>(nullptr)), FixedInt<1>>);

constexpr bool is_the_fraction(const Fraction<1>& fraction) {
  const auto [rho, tau] = fraction;
  const auto [magnitude, negative] = Signed<1>{tau};
  return rho.magnitude == 660'439_int && !fraction.rho.negative && magnitude == 663'170_int && negative;
}

constexpr bool is_short(const Fraction<1>& fraction) {
  return bit_length(fraction.rho.magnitude) <= 21 && bit_length(fraction.tau.magnitude) <= 21;
}

constexpr bool is_a_basis(const Basis<1>& basis) {
  const auto [longer, shorter] = basis;
  return is_short(basis.shorter) && shorter.rho.magnitude < longer.rho.magnitude &&
         basis.longer.tau.magnitude != 0_int;
}

static_assert(is_the_fraction(heea_approx_q<m>(v)) && is_the_fraction(heea_approx_q<m>({{314'159'265'358}})));
static_assert(is_short(halve<m>(v)) && is_short(heea_division<m>(v)) && is_short(hsize_hgcd<m>(v)) &&
              is_short(hsize_hgcd<m, HgcdVariant::original>(v)) && is_short(reduce_basis<m>(v)) &&
              is_short(shortest_fraction<m>(v)) && is_short(halve<m>({})));
static_assert(is_a_basis(heea_approx_q_basis<m>(v)) && is_a_basis(halve_basis<m>(v)));

constexpr HalvingOptions named{.stop_bits = -1, .multiplier = 1, .shrink_limbs = false},
    in_order{10, 8, true};
static_assert(bit_length(heea_approx_q<m, in_order>(v).rho.magnitude) <= 10);

struct Counter {
  int steps = 0;
  constexpr void operator()(const Basis<1>& /*basis*/) { ++steps; }
};

template <class Run>
constexpr bool is_observed(Run run) {
  Counter counter;
  static_cast<void>(run(counter));
  return counter.steps > 0;
}

static_assert(is_observed([](Counter& c) { return heea_approx_q<m, named>(v, c); }) &&
              is_observed([](Counter& c) { return heea_approx_q_basis<m, named>(v, c); }) &&
              is_observed([](Counter& c) { return halve<m, named>(v, c); }) &&
              is_observed([](Counter& c) { return halve_basis<m, named>(v, c); }) &&
              is_observed([](Counter& c) { return heea_division<m, named>(v, c); }) &&
              is_observed([](Counter& c) { return hsize_hgcd<m, HgcdVariant::lower_floor, named>(v, c); }) &&
              is_observed([](Counter& c) { return reduce_basis<m, named>(v, c); }) &&
              is_observed([](Counter& c) { return shortest_fraction<m, named>(v, c); }) &&
              is_observed([](Counter& c) { return eea_approx_q<m>(v, c); }));

template <class... Halver>
constexpr bool all_halve = ((is_short(Halver::template halve<m>(v)) &&
                             Halver::template halve_odd<m>(v).tau.magnitude.limbs[0] % 2 == 1) &&
                            ...);
static_assert(
    all_halve<LehmerHalver, HeeaHalver, EuclidHalver, HgcdHalver, ReduceBasisHalver, LagrangeHalver>);

constexpr std::optional<FixedInt<1>> half = 500'000'000'020_int;
static_assert(inverse<m>(2_int) == half && inverse_by_eea<m>(2_int) == half &&
              inverse_by_binary_gcd<m>(2_int) == half && inverse_by_safegcd<m>(2_int) == half &&
              inverse_by_fermat<m>(2_int) == half && inverse<m>({{2}}) == half && !inverse<m>({}));

static_assert([] {
  const Bezout<1> bezout = eea_approx_q<m>(v);
  const auto [r, s, t] = bezout;
  return r.magnitude == 1_int && s.negative == !t.negative && bezout.r.magnitude == 1_int &&
         bezout.s.magnitude < bezout.t.magnitude;
}());

static_assert([] {
  const FixedInt<1> values[] = {2_int};
  std::optional<FixedInt<1>> out[1];
  return inverse<m>(values, out) && out[0] == half;
}());

}  // namespace

bool halve_many(std::span<const FixedInt<1>> values, std::span<Fraction<1>> out) {
  return halve<m>(values, out) && halve<m>(values, out, Target::portable);
}
