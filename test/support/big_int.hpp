// Boost.Multiprecision as the oracle for FixedInt, and generators of integers that provoke carries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include <boost/multiprecision/cpp_int.hpp>

#include <halfscalar/integer/fixed_int.hpp>

namespace halfscalar::test {

/// Without expression templates, which are slow to compile and unsafe with auto.
using BigInt =
    boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
using Random = std::mt19937_64;

inline BigInt big_power_of_two(int exponent) { return BigInt{1} << exponent; }

/// Of the magnitude; 0 for 0.
inline int big_length(const BigInt& x) { return x == 0 ? 0 : static_cast<int>(msb(abs(x))) + 1; }

/// x mod modulus, never negative.
inline BigInt big_mod(const BigInt& x, const BigInt& modulus) {
  const BigInt r = x % modulus;
  return r < 0 ? r + modulus : r;
}

/// 1 / x modulo the modulus, or 0 if there is none.
inline BigInt big_inverse(const BigInt& x, const BigInt& modulus) {
  BigInt r0 = modulus, r1 = big_mod(x, modulus), t0 = 0, t1 = 1;
  while (r1 != 0) {
    const BigInt q = r0 / r1;
    r0 -= q * r1, t0 -= q * t1;
    r0.swap(r1), t0.swap(t1);
  }
  return r0 == 1 ? big_mod(t0, modulus) : 0;
}

template <std::size_t N>
BigInt to_big(const FixedInt<N>& x) {
  BigInt r = 0;
  for (std::size_t i = N; i-- > 0;) r = r << 64 | x.limbs[i];
  return r;
}

template <std::size_t N>
BigInt to_big(const Signed<N>& x) {
  return x.negative ? -to_big(x.magnitude) : to_big(x.magnitude);
}

/// x modulo 2^(64 N), for x of either sign.
template <std::size_t N>
FixedInt<N> to_fixed(BigInt x) {
  if (x < 0) x = big_mod(x, big_power_of_two(64 * N));
  FixedInt<N> r{};
  for (std::uint64_t& limb : r.limbs) {
    limb = static_cast<std::uint64_t>(x & ~std::uint64_t{0});
    x >>= 64;
  }
  return r;
}

/// Mostly 0, all ones, or a power of two and its neighbours.
inline std::uint64_t biased_limb(Random& random) {
  const std::uint64_t bit = std::uint64_t{1} << random() % 64;
  switch (random() % 10) {
    case 0:
    case 1: return 0;
    case 2:
    case 3: return ~std::uint64_t{0};
    case 4: return random() % 5 - 2;
    case 5: return (std::uint64_t{1} << 63) + random() % 3 - 1;
    case 6: return bit - random() % 2;
    case 7: return 0 - bit;
    default: return random();
  }
}

template <std::size_t N>
FixedInt<N> biased_int(Random& random) {
  FixedInt<N> r{};
  for (std::uint64_t& limb : r.limbs) limb = biased_limb(random);
  return r;
}

/// Below 2^bits, with biased limbs.
inline BigInt biased_big(Random& random, int bits) {
  BigInt r = 0;
  for (int done = 0; done < bits; done += 64) r = r << 64 | biased_limb(random);
  return r & (big_power_of_two(bits) - 1);
}

/// Uniform below the bound, to within 2^-64.
inline BigInt uniform_below(Random& random, const BigInt& bound) {
  BigInt r = 0;
  for (int bits = big_length(bound) + 64; bits > 0; bits -= 64) r = r << 64 | random();
  return r % bound;
}

}  // namespace halfscalar::test
