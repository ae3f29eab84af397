// Tables 2 to 4 and the appendices of ElSheikh et al. Tables 5 and 6 compare plans: see plans.cpp.
#include <algorithm>
#include <cmath>
#include <random>

#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/halfscalar.hpp>

#include "harness.hpp"

namespace halfscalar::bench {
namespace {

namespace kernels = detail::portable;
using Traits = detail::CurveTraits<Edwards25519>;

template <auto M>
std::vector<detail::IntFor<M>> random_residues(std::size_t count) {
  std::mt19937_64 random;
  std::vector<detail::IntFor<M>> values(count);
  for (auto& value : values) {
    FixedInt<M.limbs.size() + 1> wide{};
    for (std::uint64_t& limb : wide.limbs) limb = random();
    value = detail::Residues<M>::reduce(wide);
  }
  return values;
}

/// A group of one lane that only counts. Adding to the neutral point is a copy, and is free.
struct CountingGroup {
  using Curve = Edwards25519;
  using C = Traits;
  static constexpr std::size_t lanes = 1;
  static constexpr bool by_coordinates = false;
  static inline std::size_t operations = 0;

  struct Point {
    bool neutral = false;
  };
  struct Addend {};
  struct Row {};

  static Point identity() noexcept { return {true}; }
  static detail::Mask identity_lanes(const Point& p) noexcept { return p.neutral ? 1 : 0; }
  static Point point_of(Addend /*q*/, detail::Mask /*negative*/) noexcept { return {}; }
  static Addend neutral_addend() noexcept { return {}; }
  static Addend addend(const Point& /*p*/) noexcept { return {}; }
  static void store(Row* const* /*rows*/, Addend /*q*/) noexcept {}
  template <class AnyRow>
  static Addend load(const AnyRow* const* /*rows*/) noexcept {
    return {};
  }

  static void add(Point& p, Addend /*q*/, detail::Mask /*negative*/, detail::Next /*next*/) noexcept {
    if (!p.neutral) ++operations;
    p.neutral = false;
  }
  static void double_n(const Point& p, int count) noexcept {
    if (!p.neutral) operations += static_cast<std::size_t>(count);
  }
};

/// Straus's method as Table 2 has it, with eight odd multiples of every point. The tables of the first
/// `precomputed` points are free.
template <class... Scalars>
void equal_windows(int precomputed, const Scalars&... scalars) {
  kernels::OddMultiples<CountingGroup> table;
  for (int i = precomputed; i < static_cast<int>(sizeof...(scalars)); ++i) table.build({});
  [](auto... terms) { kernels::straus<CountingGroup>(terms...); }(kernels::sliding_term(table, scalars)...);
}

Counts count_point_operations() {
  using G = CountingGroup;
  constexpr std::size_t samples = 100'000;
  const auto scalars = random_residues<Traits::order>(2 * samples);
  Counts mean;
  const auto tally = [&](const char* name) {
    mean[name] += static_cast<double>(G::operations) / samples;
    G::operations = 0;
  };
  for (std::size_t i = 0; i < samples; ++i) {
    const Traits::Scalar s = scalars[2 * i], h = scalars[2 * i + 1];
    const auto halved = detail::HalvedEquation<Edwards25519>::of<HeeaHalver>(s, h, true);
    for (int tables = 0; tables <= 1; ++tables) {
      equal_windows(tables, Traits::SignedScalar{s, false}, Traits::SignedScalar{h, true});
      tally(tables == 0 ? "DSM, no table" : "DSM, B");
    }
    for (int tables = 0; tables <= 2; ++tables) {
      equal_windows(tables, detail::low_half<Edwards25519>(halved.base),
                    detail::high_half<Edwards25519>(halved.base), halved.r, halved.key);
      tally(tables == 0 ? "QSM, no table" : tables == 1 ? "QSM, B" : "QSM, B and B'");
    }
    kernels::double_scalar_product<G, SingleMethod::dsm_b>(s, h, {});
    tally("DsmBPlan");
    kernels::double_scalar_product<G, SingleMethod::dsm_b_double_pre>(s, h, {});
    tally("DsmBDoublePrePlan");
    kernels::quadruple_scalar_product<G, SingleMethod::qsm_b>(halved, {}, {});
    tally("QsmBPlan");
    kernels::quadruple_scalar_product<G, SingleMethod::qsm_b_b_prime>(halved, {}, {});
    tally("PaperPlan");
  }
  return mean;
}

struct StepCounter {
  int steps = 0;
  template <class Rows>
  void operator()(const Rows& /*rows*/) noexcept {
    ++steps;
  }
};

/// The mean and standard deviation of the steps, and of the lengths of rho and tau.
template <auto M, class Halve>
void add_statistics(const std::string& name, Halve halve) {
  add_counts("paper-3/" + name, [halve] {
    constexpr std::size_t samples = 200'000;
    const char* const keys[] = {"steps", "rho", "tau"};
    double means[3] = {}, mean_squares[3] = {};
    for (const auto& v : random_residues<M>(samples)) {
      StepCounter counter;
      const auto [rho, tau] = halve(v, counter);
      const int values[] = {counter.steps, bit_length(rho.magnitude), bit_length(tau.magnitude)};
      for (std::size_t k = 0; k < 3; ++k) {
        means[k] += values[k] / double{samples};
        mean_squares[k] += values[k] * values[k] / double{samples};
      }
    }
    Counts counts;
    for (std::size_t k = 0; k < 3; ++k) {
      counts[keys[k]] = means[k];
      counts[keys[k] + std::string(" deviation")] = std::sqrt(mean_squares[k] - means[k] * means[k]);
    }
    return counts;
  });
}

/// Times the routine on fresh values, and on each value `repeats` times running as the paper does.
/// Checking takes as long as the routine, so every result is checked beforehand.
template <auto M, class Result>
void add_routine(const std::string& name, Result (*routine)(const detail::IntFor<M>&),
                 bool (*is_right)(const detail::IntFor<M>&, const Result&), int repeats) {
  const auto prepare = [=] {
    const auto values = random_residues<M>(10'000);
    const bool right = std::ranges::all_of(values, [&](const auto& v) { return is_right(v, routine(v)); });
    return Work{values.size(), [=](std::size_t i, std::size_t) {
                  Result result = routine(values[i]);
                  keep(result);
                  return right;
                }};
  };
  add_timing(name + "/fresh", 1, prepare);
  add_timing(name + "/repeated", 1, prepare, repeats);
}

template <auto M>
bool is_short_fraction(const detail::IntFor<M>& v, const Fraction<M.limbs.size()>& f) {
  using R = detail::Residues<M>;
  const auto product = R::multiply(f.tau.magnitude, v);
  return !detail::is_zero(f.tau.magnitude) &&
         (f.rho.negative == f.tau.negative ? product : R::negate(product)) == f.rho.magnitude &&
         bit_length(std::max(f.rho.magnitude, f.tau.magnitude)) <= bit_length(M) / 2 + 2;
}

/// The paper's row for Ed25519 matches a stop one below that of its Algorithm 2.
template <auto M>
constexpr HalvingOptions as_in_table_3{.stop_bits = bit_length(M) == Traits::order_bits ? bit_length(M) : -1};

template <auto M>
void add_halving(const std::string& curve) {
  using Int = detail::IntFor<M>;
  add_statistics<M>(curve + "/reduce_basis", [](const Int& v, StepCounter& counter) {
    return reduce_basis<M, as_in_table_3<M>>(v, counter);
  });
  add_statistics<M>(curve + "/hEEA_approx_q",
                    [](const Int& v, StepCounter& counter) { return heea_approx_q<M>(v, counter); });

  const auto add = [&](const char* name, Fraction<M.limbs.size()> (*routine)(const Int&)) {
    add_routine<M>("paper-4/" + curve + "/" + name, routine, is_short_fraction<M>, 10);
  };
  add("hEEA_approx_q", [](const Int& v) { return heea_approx_q<M>(v); });
  add("reduce_basis", [](const Int& v) { return reduce_basis<M>(v); });
  add("hEEA", [](const Int& v) { return heea_division<M>(v); });
  add("hSIZE_HGCD", [](const Int& v) { return hsize_hgcd<M, HgcdVariant::original>(v); });
  add("hSIZE_HGCD, first enhancement",
      [](const Int& v) { return hsize_hgcd<M, HgcdVariant::lower_floor>(v); });
  add("hSIZE_HGCD, both enhancements",
      [](const Int& v) { return hsize_hgcd<M, HgcdVariant::difference>(v); });
  add("halve (ours)", [](const Int& v) { return halve<M>(v); });
}

void add_inversion() {
  using Int = Traits::Coordinate;
  using Inverse = std::optional<Int>;
  const auto add = [](const char* name, Inverse (*routine)(const Int&)) {
    add_routine<Traits::p>(
        std::string("paper-A/") + name, routine,
        +[](const Int& v, const Inverse& found) {
          return found && Traits::Coordinates::multiply(v, *found) == Traits::one;
        },
        100);
  };
  add("EEA_approx_q", inverse_by_eea<Traits::p>);
  add("binGCD", inverse_by_binary_gcd<Traits::p>);
  add("safeGCD", inverse_by_safegcd<Traits::p>);
  add("inverse (ours)", [](const Int& v) { return inverse<Traits::p>(v); });
}

}  // namespace

void add_paper() {
  add_counts("paper-2", count_point_operations);
  add_halving<Traits::order>("Ed25519");
  add_halving<Edwards448::order>("Ed448");
  add_inversion();
}

}  // namespace halfscalar::bench
