// Every halving and inversion across widths, with and without limb shrinking, and under some schedules of it.
//
// Names are halving/ALGORITHM/BITS and inversion/ALGORITHM/BITS. An iteration is one value.
#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include <halfscalar/api/halve_many.hpp>
#include <halfscalar/api/modulus.hpp>
#include <halfscalar/bench/halvers.hpp>
#include <halfscalar/integer/formula.hpp>
#include <halfscalar/invert/binary_gcd.hpp>
#include <halfscalar/invert/eea.hpp>
#include <halfscalar/invert/fermat.hpp>
#include <halfscalar/invert/inverse_many.hpp>
#include <halfscalar/invert/safegcd.hpp>

namespace halfscalar {
namespace {

using detail::IntFor, detail::limbs_of;
using namespace literals;  // NOLINT(google-build-using-namespace)

constexpr auto order25519 = 0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed_int;
constexpr auto order448 = "2^446 - 0x8335dc163bb124b65129c96fde933d8d723a70aadc873d6d54a7bb0d"_int;
constexpr auto order384 = "2^384 - 0x389cb27e0bc8d220a7e5f24db74f58851313e695333ad68d"_int;

template <auto M, class Function>
void add_single(const std::string& name, Function function) {
  detail::register_on_values<M>(name, function);
}

template <auto M, class Result, class Function>
void add_span(const std::string& name, Function function) {
  const auto measure = [function](benchmark::State& state) {
    const std::vector<IntFor<M>>& inputs = detail::benchmark_values<M>();
    std::vector<Result> out(inputs.size());
    while (state.KeepRunningBatch(std::ssize(inputs))) {
      if (!function(inputs, out)) state.SkipWithError("The call was refused.");
      benchmark::DoNotOptimize(out.data());
    }
  };
  benchmark::RegisterBenchmark((name + "/" + std::to_string(bit_length(M))).c_str(), measure);
}

template <bool Shrink>
constexpr HalvingOptions options{.shrink_limbs = Shrink};

/// The algorithms that run under the limb-shrinking driver.
template <auto M, bool Shrink>
void add_shrinkable() {
  const std::string suffix = Shrink ? "" : "_unshrunk";
  add_single<M>("halving/halve" + suffix, [](auto& v) { return halve<M, options<Shrink>>(v); });
  add_single<M>("halving/heea_approx_q" + suffix,
                [](auto& v) { return heea_approx_q<M, options<Shrink>>(v); });
  add_single<M>("inversion/inverse" + suffix, [](auto& v) { return detail::inverse_or_zero<M, Shrink>(v); });
  if constexpr (limbs_of<M> <= 8) {  // Wider ones take long to compile.
    add_single<M>("halving/reduce_basis" + suffix,
                  [](auto& v) { return reduce_basis<M, options<Shrink>>(v); });
    add_single<M>("halving/shortest_fraction" + suffix,
                  [](auto& v) { return shortest_fraction<M, options<Shrink>>(v); });
    add_single<M>("halving/heea_division" + suffix,
                  [](auto& v) { return heea_division<M, options<Shrink>>(v); });
    add_single<M>("halving/hsize_hgcd" + suffix,
                  [](auto& v) { return hsize_hgcd<M, HgcdVariant::difference, options<Shrink>>(v); });
  }
}

template <auto M>
void add_inversions() {
  add_single<M>("inversion/eea_approx_q", [](auto& v) { return inverse_by_eea<M>(v); });
  add_single<M>("inversion/binary_gcd", [](auto& v) { return inverse_by_binary_gcd<M>(v); });
  add_single<M>("inversion/safegcd", [](auto& v) { return inverse_by_safegcd<M>(v); });
  add_single<M>("inversion/fermat", [](auto& v) { return inverse_by_fermat<M>(v); });
  add_span<M, std::optional<IntFor<M>>>("inversion/inverse_span",
                                        [](auto& v, auto& out) { return inverse<M>(v, out); });
}

template <auto M>
void add_modulus() {
  add_shrinkable<M, true>();
  add_shrinkable<M, false>();
  add_single<M>("halving/hsize_hgcd_original",
                [](auto& v) { return hsize_hgcd<M, HgcdVariant::original>(v); });
  add_single<M>("halving/hsize_hgcd_lower_floor",
                [](auto& v) { return hsize_hgcd<M, HgcdVariant::lower_floor>(v); });
  add_span<M, Fraction<limbs_of<M>>>("halving/halve_span",
                                     [](auto& v, auto& out) { return halve<M>(v, out); });
  add_inversions<M>();
}

/// Lattice reduction shrinks norms, which have twice the limbs.
template <HalvingOptions ForRows, HalvingOptions ForNorms>
void add_schedule(const std::string& suffix) {
  add_single<order384>("halving/heea_approx_q" + suffix,
                       [](auto& v) { return heea_approx_q<order384, ForRows>(v); });
  add_single<order384>("halving/reduce_basis" + suffix,
                       [](auto& v) { return reduce_basis<order384, ForNorms>(v); });
  add_single<order384>("inversion/eea_approx_q" + suffix,
                       [](auto& v) { return inverse_by_eea<order384, ForRows>(v); });
}

void add_schedules() {
  add_schedule<options<true>, options<true>>("");
  add_schedule<HalvingOptions{.shrink_to = {4, 2}}, HalvingOptions{.shrink_to = {10, 8}}>("_every_second");
  add_schedule<HalvingOptions{.shrink_to = {5}}, HalvingOptions{.shrink_to = {9}}>("_shrunk_once");
  add_schedule<options<false>, options<false>>("_unshrunk");

  static auto m = *Modulus<6>::from(order384);
  benchmark::DoNotOptimize(m);
  add_single<order384>("halving/heea_approx_q_run_time", [](auto& v) { return heea_approx_q(m, v); });
  add_single<order384>("halving/reduce_basis_run_time", [](auto& v) { return reduce_basis(m, v); });
  add_single<order384>("inversion/eea_approx_q_run_time", [](auto& v) { return inverse_by_eea(m, v); });
}

[[maybe_unused]] const bool registered = [] {
  add_modulus<"2^127 - 1"_int>();
  add_modulus<order25519>();
  add_modulus<order448>();
  add_shrinkable<"2^1024 - 105"_int, true>();
  add_shrinkable<"2^1024 - 105"_int, false>();
  add_schedules();

  // What a verification modulo 2^255 - 19 uses besides.
  static constexpr auto points = order25519 << 3, p = "2^255 - 19"_int;
  add_single<points>("halving/halve_odd", [](auto& v) { return LehmerHalver::halve_odd<points>(v); });
  add_single<p>("inversion/inverse", [](auto& v) { return inverse<p>(v); });
  add_inversions<p>();
  return true;
}();

}  // namespace
}  // namespace halfscalar
