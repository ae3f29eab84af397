// Moduli and values for testing the GCD algorithms, most of which random sampling would never find.
#pragma once

#include <halfscalar/integer/convert.hpp>

#include "support/big_int.hpp"

namespace halfscalar::test {

using literals::operator""_int;

inline constexpr auto order25519 = 0x1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed_int;
inline constexpr auto points25519 = order25519 << 3;
inline constexpr auto prime25519 = 0x7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed_int;
inline constexpr auto order256k1 = 0xfffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141_int;
inline constexpr FixedInt<7> order448{{0x2378c292ab5844f3, 0x216cc2728dc58f55, 0xc44edb49aed63690,
                                       0xffffffff7cca23e9, ~0ULL, ~0ULL, ~0ULL >> 2}};

template <std::uint64_t Value>
inline constexpr FixedInt<1> word_modulus{{Value}};

/// 2^Bits - Less, in the fewest limbs.
template <int Bits, std::uint64_t Less>
inline constexpr auto just_below =
    detail::power_of_two<detail::limbs_for(Bits)>(Bits) - FixedInt<detail::limbs_for(Bits)>{{Less}};

/// 2^(Bits - 1) + More: the other end of the numbers of that length.
template <int Bits, std::uint64_t More>
inline constexpr auto just_reaching =
    detail::power_of_two<detail::limbs_for(Bits)>(Bits - 1) + FixedInt<detail::limbs_for(Bits)>{{More}};

/// The value whose continued fraction over the modulus starts with quotients from `next`.
template <class Next>
BigInt with_quotients(const BigInt& modulus, Next next) {
  BigInt p0 = 1, p1 = 0, q0 = 0, q1 = 1;
  while (q1 < modulus) {
    const BigInt quotient = next();
    p0 += quotient * p1, q0 += quotient * q1;
    p0.swap(p1), q0.swap(q1);
  }
  return modulus * p1 / q1;
}

/// Every value for a small modulus. For another, structured values and `count` of each random kind.
/// Some are the modulus or more; all fit the limbs.
inline std::vector<BigInt> euclid_inputs(const BigInt& m, std::size_t limbs, int count) {
  const int bits = big_length(m), half = (bits + 1) / 2;
  const BigInt capacity = big_power_of_two(static_cast<int>(64 * limbs));
  std::vector<BigInt> values{m, m + 1, 2 * m - 1, capacity - 1, capacity / 2};
  if (bits <= 13) {
    for (BigInt v = 0; v < m; ++v) values.push_back(v);
    return values;
  }

  for (int k = 0; k < bits; k += bits < 300 || (k + 2) % 32 < 4 ? 1 : 7) {
    const BigInt power = big_power_of_two(k);
    values.insert(values.end(), {power - 1, power, power + 1, m - power, m >> k, m - (m >> k)});
  }
  for (int b = 2; b < 10; ++b) {
    for (int a = 1; a < b; ++a) values.insert(values.end(), {m * a / b, m * a / b + 1});
  }
  for (int q = 1; q < 5; ++q) values.push_back(with_quotients(m, [q] { return q; }));
  // The slowest known for Algorithm 4; two that have hung lattice reducers; one that broke a binary GCD.
  for (const char* hard : {"0x0c9c0f84ca8fac8d9c11967a62de19d9cea477020401f7782925da3ea77b867a",
                           "0x0b9e65c8be1152d51f94e2292baee17c6ac0392de85c726d07c598814b66e1aa",
                           "0x0af244b9492c655ea04ba19e3b16fb5de0c026d5b87ef8fbaacd751f949a22a2",
                           "0x1000000040000001000000040000001000000040000001000000000000000000"}) {
    values.emplace_back(hard);
  }

  Random random(static_cast<std::uint64_t>(bits));
  const auto mixed_quotient = [&] {
    const BigInt large = big_power_of_two(static_cast<int>(random() % 70)) + random() % 3;
    return random() % 6 == 0 ? large : BigInt{1 + random() % 2};
  };
  for (int i = 0; i < count; ++i) {
    // A row whose remainder is at the edge of the stop length.
    const BigInt edge = big_power_of_two(half) + random() % 5 - 2;
    const BigInt tau = uniform_below(random, big_power_of_two(half - static_cast<int>(random() % 3))) | 1;
    values.insert(values.end(), {uniform_below(random, m), biased_big(random, bits),
                                 with_quotients(m, mixed_quotient), edge * big_inverse(tau, m) % m,
                                 biased_big(random, half) * big_inverse(biased_big(random, half), m) % m});
  }
  for (BigInt& v : values) v %= capacity;
  return values;
}

}  // namespace halfscalar::test
