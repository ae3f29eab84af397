// Values on which algorithms of Euclid's kind go wrong, most of which random sampling would never find.
#pragma once

#include <random>

#include <halfscalar/integer/arithmetic.hpp>
#include <halfscalar/integer/convert.hpp>
#include <halfscalar/invert/inverse.hpp>

namespace HALFSCALAR_DETAIL {

/// Calls visit(kind, v) with hard values v below M, the same ones in every run. `kind` says in words what
/// makes a value hard. The simplest come first.
template <auto M, class Visit>
class HardInputs {
  using Int = IntFor<M>;
  /// It holds M times a denominator of a continued fraction.
  using Long = FixedInt<2 * limbs_of<M> + 2>;
  static constexpr int bits = bit_length(M), half = (bits + 1) / 2;
  static constexpr Long m = resize<2 * limbs_of<M> + 2>(M), one{{1}};

 public:
  explicit HardInputs(Visit& visit) : visit_(visit) {}

  void run() {
    if (bits <= most_bits_in_full) {
      for (Long v{}; v < m; v = v + one) offer("one of all the values", v);
      return;
    }
    offer_structured();
    for (int i = 0; i < rounds_of_random; ++i) offer_random();
  }

 private:
  static constexpr int most_bits_in_full = 13, rounds_of_random = 100;

  void offer(const char* kind, const Long& v) { visit_(kind, v % M); }

  void offer_structured() {
    for (int k = 0; k < bits; ++k) {
      const Long power = one << k;
      for (const Long& v : {power - one, power, power + one}) offer("next to a power of two", v);
      offer("M less a power of two", m - power);
      for (const Long& v : {m >> k, m - (m >> k)}) offer("M over a power of two, or its opposite", v);
    }
    for (u64 b = 2; b < 10; ++b) {
      for (u64 a = 1; a < b; ++a) {
        const Long below = m * Long{{a}} / Long{{b}};
        for (const Long& v : {below, below + one}) offer("next to a simple fraction of M", v);
      }
    }
    for (u64 q = 1; q < 5; ++q)
      offer("with equal small quotients", with_quotients([q] { return Long{{q}}; }));
    // The slowest known for Algorithm 4; two that have hung lattice reducers; one that broke a binary GCD.
    for (const auto& v : {0x0c9c0f84ca8fac8d9c11967a62de19d9cea477020401f7782925da3ea77b867a_int,
                          0x0b9e65c8be1152d51f94e2292baee17c6ac0392de85c726d07c598814b66e1aa_int,
                          0x0af244b9492c655ea04ba19e3b16fb5de0c026d5b87ef8fbaacd751f949a22a2_int,
                          0x1000000040000001000000040000001000000040000001000000000000000000_int}) {
      visit_("known to have troubled other code", v % M);
    }
  }

  void offer_random() {
    offer("uniformly random", uniform(bits + 64));
    offer("with extreme limbs", with_extreme_limbs(bits));
    offer("with small and huge quotients", with_quotients([this] {
            if (random_() % 6 != 0) return Long{{1 + random_() % 2}};
            const Long power = one << static_cast<int>(random_() % 70);
            return power + Long{{random_() % 3}};
          }));
    const Long edge = (one << half) + Long{{random_() % 5}} - Long{{2}};
    Long tau = uniform(half - static_cast<int>(random_() % 3));
    tau.limbs[0] |= 1;
    offer_ratio("with a remainder at the edge of half the length", edge, tau);
    const Long rho = with_extreme_limbs(half);
    offer_ratio("a ratio of short numbers with extreme limbs", rho, with_extreme_limbs(half));
  }

  void offer_ratio(const char* kind, const Long& rho, const Long& tau) {
    if (const auto over_tau = inverse<M>(tau % M)) visit_(kind, multiply_mod(rho, *over_tau, M));
  }

  /// The v for which Euclid's algorithm on (M, v) begins with the quotients that `next` gives: M p / q, for
  /// the first convergent p / q of their continued fraction with q >= M.
  template <class Next>
  static Long with_quotients(const Next& next) {
    Long p0 = one, p1{}, q0{}, q1 = one;
    while (q1 < m) {
      const Long quotient = next();
      p0 = p0 + quotient * p1, q0 = q0 + quotient * q1;
      exchange_values(p0, p1), exchange_values(q0, q1);
    }
    return m * p1 / q1;
  }

  Long uniform(int length) {
    Long x{};
    for (u64& limb : x.limbs) limb = random_();
    return x % (one << length);
  }

  Long with_extreme_limbs(int length) {
    constexpr u64 top = u64{1} << 63, extremes[] = {0, 1, top - 1, top, ~u64{1}, ~u64{0}};
    Long x{};
    for (u64& limb : x.limbs) limb = random_() % 4 == 0 ? random_() : extremes[random_() % 6];
    return x % (one << length);
  }

  Visit& visit_;
  std::mt19937_64 random_{bits};
};

}  // namespace HALFSCALAR_DETAIL
