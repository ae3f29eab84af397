// The checks of contract.hpp, and the papers' algorithms as printed, over big integers.
#include "contract.hpp"

#include <gtest/gtest.h>

namespace halfscalar::test {
namespace {

BigFraction minus(const BigFraction& a, const BigInt& q, const BigFraction& b) {
  return {a.rho - q * b.rho, a.tau - q * b.tau};
}

BigInt dot(const BigFraction& a, const BigFraction& b) { return a.rho * b.rho + a.tau * b.tau; }

BigFraction algorithm_4(const BigInt& v, const BigInt& m, int stop) {
  BigFraction row0{m, 0}, row1{v % m, 1};
  while (big_length(row1.rho) > stop) {
    const BigInt q = big_power_of_two(big_length(row0.rho) - big_length(row1.rho));
    row0 = minus(row0, (row0.rho < 0) == (row1.rho < 0) ? q : -q, row1);
    if (big_length(row0.rho) <= big_length(row1.rho)) std::swap(row0, row1);
  }
  return row1;
}

BigFraction half_euclid(const BigInt& v, const BigInt& m, int stop) {
  BigFraction row0{m, 0}, row1{v % m, 1};
  while (big_length(row1.rho) > stop) {
    row0 = minus(row0, row0.rho / row1.rho, row1);
    std::swap(row0, row1);
  }
  return row1;
}

/// Lagrange's algorithm with exact quotients, from a short vector and the row before it in Euclid's.
BigInt least_norm(const BigInt& v, const BigInt& m) {
  BigFraction row0{m, 0}, row1{v % m, 1};
  while (row1.rho > abs(row1.tau)) {
    row0 = minus(row0, row0.rho / row1.rho, row1);
    std::swap(row0, row1);
  }
  for (;; std::swap(row0, row1)) {
    const BigInt p = dot(row0, row1), norm = dot(row1, row1);
    row0 = minus(row0, (2 * p + (p < 0 ? -norm : norm)) / (2 * norm), row1);
    if (dot(row0, row0) >= norm) return norm;
  }
}

}  // namespace

void expect_fraction(const BigFraction& f, const BigInt& v, const BigInt& m, int rho_bits, int tau_bits) {
  const bool holds = (f.rho - f.tau * v) % m == 0 && f.tau % m != 0 && f.rho >= 0 && !f.has_negative_zero &&
                     big_length(f.rho) <= rho_bits && big_length(f.tau) <= tau_bits;
  EXPECT_TRUE(holds) << "m = " << m << ", v = " << v << ": rho = " << f.rho << ", tau = " << f.tau;
}

void expect_halves(const std::string& name, const BigHalver& halver, const std::vector<BigInt>& values,
                   const BigInt& m, int rho_bits, int tau_bits) {
  SCOPED_TRACE(name);
  for (const BigInt& v : values) {
    expect_fraction(halver(v), v, m, rho_bits, tau_bits);
    if (testing::Test::HasFailure()) return;
  }
}

void expect_basis(const BigFraction& longer, const BigFraction& shorter, const BigInt& v, const BigInt& m) {
  const bool holds = (longer.rho - longer.tau * v) % m == 0 && (shorter.rho - shorter.tau * v) % m == 0 &&
                     abs(longer.rho * shorter.tau - shorter.rho * longer.tau) == m;
  EXPECT_TRUE(holds) << "m = " << m << ", v = " << v;
}

void expect_all_halve(const BigInt& m, std::size_t limbs, const std::vector<BigHalver>& halvers) {
  const int bits = big_length(m), half = (bits + 1) / 2;
  const std::vector<BigInt> values = euclid_inputs(m, limbs, bits > 600 ? 10 : 40);
  const std::pair<const char*, int> limits[] = {
      {"Lehmer", half + 1},       {"hEEA", half},   {"reduce_basis", bits / 2 + 1},
      {"Lagrange", bits / 2 + 1}, {"Euclid", half}, {"HGCD", half}};
  for (std::size_t i = 0; i < halvers.size(); ++i) {
    expect_halves(limits[i].first, halvers[i], values, m, limits[i].second, limits[i].second);
  }
  for (std::size_t i = 0; i < values.size() && !testing::Test::HasFailure(); i += bits > 13 ? 5 : 1) {
    const BigInt& v = values[i];
    SCOPED_TRACE("m = " + m.str() + ", v = " + v.str());
    const BigFraction printed = algorithm_4(v, m, half), ours = halvers[1](v), shortest = halvers[3](v);
    EXPECT_TRUE(ours.rho == abs(printed.rho) && abs(ours.tau) == abs(printed.tau));
    EXPECT_TRUE(dot(shortest, shortest) == least_norm(v, m));
    EXPECT_TRUE(halvers[4](v) == half_euclid(v, m, half));
    EXPECT_TRUE(halvers[5](v) == halvers[4](v));
  }
}

void expect_all_halve_odd(const BigInt& m, std::size_t limbs, const std::vector<BigHalver>& halvers) {
  const int bits = big_length(m);
  for (const BigInt& v : euclid_inputs(m, limbs, 100)) {
    for (const BigHalver& halver : halvers) {
      const BigFraction f = halver(v);
      expect_fraction(f, v, m, bits, bits);
      ASSERT_TRUE(big_inverse(f.tau, m) != 0) << "m = " << m << ", v = " << v << ": tau = " << f.tau;
    }
  }
}

}  // namespace halfscalar::test
