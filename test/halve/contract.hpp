// What every halving promises, checked over big integers so that the checks are compiled once.
#pragma once

#include <functional>
#include <string>

#include <halfscalar/halve/fraction.hpp>

#include "support/euclid_inputs.hpp"

namespace halfscalar::test {

struct BigFraction {
  BigInt rho, tau;
  bool has_negative_zero = false;

  bool operator==(const BigFraction&) const = default;
};

template <std::size_t L>
BigFraction to_big(const Fraction<L>& f) {
  const BigInt rho = to_big(f.rho), tau = to_big(f.tau);
  return {rho, tau, (f.rho.negative && rho == 0) || (f.tau.negative && tau == 0)};
}

using BigHalver = std::function<BigFraction(const BigInt&)>;

template <std::size_t N, std::size_t L>
BigHalver erased(Fraction<L> (*halver)(const FixedInt<N>&) noexcept) {
  return [halver](const BigInt& v) { return to_big(halver(to_fixed<N>(v))); };
}

/// rho = tau * v (mod m), rho >= 0, tau is no multiple of m, and neither is longer than allowed.
void expect_fraction(const BigFraction& f, const BigInt& v, const BigInt& m, int rho_bits, int tau_bits);

/// expect_fraction on every value, up to the first failure.
void expect_halves(const std::string& name, const BigHalver& halver, const std::vector<BigInt>& values,
                   const BigInt& m, int rho_bits, int tau_bits);

/// Both rows stand for v, and they span the lattice.
void expect_basis(const BigFraction& longer, const BigFraction& shorter, const BigInt& v, const BigInt& m);

/// The contracts of the six halvers, in the order of halvers.hpp, and their agreement with plain models.
void expect_all_halve(const BigInt& m, std::size_t limbs, const std::vector<BigHalver>& halvers);

/// The contract of halve_odd, for m a prime times a power of two.
void expect_all_halve_odd(const BigInt& m, std::size_t limbs, const std::vector<BigHalver>& halvers);

}  // namespace halfscalar::test
