// Prints one run of heea_approx_q as a table: how a 40-bit value becomes a fraction of two 20-bit ones.
#include <cstdio>

#include <halfscalar/halve/heea.hpp>
#include <halfscalar/integer/convert.hpp>

using namespace halfscalar::literals;  // NOLINT(google-build-using-namespace)

namespace {

constexpr auto modulus = 1'000'000'000'039_int;
constexpr auto value = 314'159'265'358_int;

long long to_number(const halfscalar::Signed<1>& x) {
  const auto magnitude = static_cast<long long>(x.magnitude.limbs[0]);
  return x.negative ? -magnitude : magnitude;
}

}  // namespace

int main() {
  std::printf("%4s %14s %9s %14s %9s\n", "step", "r0", "t0", "r1", "t1");
  int steps = 0;
  const auto print_rows = [&steps](const halfscalar::Basis<1>& rows) {
    std::printf("%4d %14lld %9lld %14lld %9lld\n", ++steps, to_number(rows.longer.rho),
                to_number(rows.longer.tau), to_number(rows.shorter.rho), to_number(rows.shorter.tau));
  };
  const halfscalar::Fraction<1> fraction = halfscalar::heea_approx_q<modulus>(value, print_rows);

  const long long rho = to_number(fraction.rho), tau = to_number(fraction.tau);
  const long long m = to_number({modulus, false}), v = to_number({value, false});
  std::printf("\n%lld = %lld / %lld (mod %lld), after %d steps\n", v, rho, tau, m, steps);
  return (rho - tau * v) % m == 0 ? 0 : 1;
}
