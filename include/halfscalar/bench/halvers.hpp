// Benchmarks of halvers. A name is halving/ALGORITHM/BITS, and an iteration is one value.
#pragma once

#include <memory>
#include <string>

#include <benchmark/benchmark.h>

#include <halfscalar/api/check_halver.hpp>
#include <halfscalar/bench/inputs.hpp>

namespace HALFSCALAR_DETAIL {

/// The mean lengths of the fractions that `halve` gives. The longer of the two sets a verifier's doublings.
template <auto M, class Halve>
benchmark::UserCounters mean_lengths(const Halve& halve) {
  double rho_bits = 0, tau_bits = 0, longer_bits = 0;
  for (const IntFor<M>& v : benchmark_values<M>()) {
    const Fraction<limbs_of<M>> f = halve(v);
    const int rho = bit_length(f.rho.magnitude), tau = bit_length(f.tau.magnitude);
    rho_bits += rho, tau_bits += tau, longer_bits += max_of(rho, tau);
  }
  const auto count = static_cast<double>(benchmark_values<M>().size());
  return {
      {"rho_bits", rho_bits / count}, {"tau_bits", tau_bits / count}, {"longer_bits", longer_bits / count}};
}

/// Times function(v) as NAME/BITS, unless find_fault() gives a sentence. That runs once, and only if the
/// benchmark is selected.
template <auto M, class Function>
void register_on_values(const std::string& name, Function function, std::string (*find_fault)() = nullptr) {
  struct Findings {
    std::string fault;
    benchmark::UserCounters counters;
  };
  const auto measure = [=, found = std::make_shared<std::optional<Findings>>()](benchmark::State& state) {
    const std::vector<IntFor<M>>& values = benchmark_values<M>();
    Findings& findings = *found ? **found : found->emplace(Findings{find_fault ? find_fault() : "", {}});
    if (!findings.fault.empty()) return state.SkipWithError(findings.fault.c_str());
    for (size_t i = 0; state.KeepRunning(); i = i + 1 < values.size() ? i + 1 : 0) {
      auto result = function(values[i]);
      benchmark::DoNotOptimize(result);
    }
    if constexpr (std::same_as<decltype(function(values[0])), Fraction<limbs_of<M>>>) {
      if (findings.counters.empty()) findings.counters = mean_lengths<M>(function);
      state.counters = findings.counters;
    }
  };
  benchmark::RegisterBenchmark((name + "/" + std::to_string(bit_length(M))).c_str(), measure);
}

template <class Halver, auto M>
void register_one_halver(const std::string& name) {
  const auto find_fault = [] {
    const auto check = check_halver<Halver, M>();
    return std::string(check ? "" : check.message());
  };
  register_on_values<M>(
      "halving/" + name,
      [](const IntFor<M>& v) -> Fraction<limbs_of<M>> { return Halver::template halve<M>(v); },
      OurHalver<Halver> ? nullptr : +find_fault);
}

template <auto M>
inline bool has_our_halvers = false;

template <auto M>
void register_our_halvers() {
  register_one_halver<LehmerHalver, M>("halve");
  register_one_halver<HeeaHalver, M>("heea_approx_q");
  register_one_halver<EuclidHalver, M>("heea_division");
  register_one_halver<HgcdHalver, M>("hsize_hgcd");
  register_one_halver<ReduceBasisHalver, M>("reduce_basis");
  register_one_halver<LagrangeHalver, M>("shortest_fraction");
}

}  // namespace HALFSCALAR_DETAIL

namespace HALFSCALAR_PUBLIC {

/// Registers Halver::halve<M>, and the first time for each M also the library's six. A halver that fails
/// check_halver is not timed: its row gives the message. Returns true, so that it can initialise a constant.
template <class Halver, auto M>
bool register_halver(const std::string& name) {
  static_assert(detail::is_odd(M), "halfscalar: register_halver needs an odd modulus");
  if (!detail::has_our_halvers<M>) detail::register_our_halvers<M>();
  detail::has_our_halvers<M> = true;
  detail::register_one_halver<Halver, M>(name);
  return true;
}

}  // namespace HALFSCALAR_PUBLIC
