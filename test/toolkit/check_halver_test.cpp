// check_halver passes our halvers, finds faults that random values would miss, and has our tests' inputs.
#include <set>

#include <gtest/gtest.h>

#include <halfscalar/api/check_halver.hpp>

#include "support/curves.hpp"
#include "support/euclid_inputs.hpp"

namespace halfscalar::test {
namespace {

struct Spoiled {
  using Spoil = void (*)(Fraction<4>&, const FixedInt<4>& v);
  static inline Spoil even = nullptr, odd = nullptr;

  template <auto M>
  static Fraction<4> halve(const FixedInt<4>& v) {
    Fraction<4> f = LehmerHalver::halve<M>(v);
    if (even != nullptr) even(f, v);
    return f;
  }

  template <auto M>
  static Fraction<4> halve_odd(const FixedInt<4>& v) {
    Fraction<4> f = LehmerHalver::halve_odd<M>(v);
    if (odd != nullptr) odd(f, v);
    return f;
  }
};

void expect_fault(Spoiled::Spoil even, Spoiled::Spoil odd, const FixedInt<4>& input,
                  const std::string& words) {
  Spoiled::even = even, Spoiled::odd = odd;
  const auto check = check_halver<Spoiled, Jubjub>();
  EXPECT_FALSE(check);
  EXPECT_EQ(check.input, input);
  for (const std::string& part : {words, "v = " + to_hex(input) + " "})
    EXPECT_NE(std::string(check.message()).find(part), std::string::npos) << check.message();
}

TEST(CheckHalver, PassesOurs) {
  EXPECT_TRUE((check_halver<LehmerHalver, Jubjub>()));
  EXPECT_TRUE((check_halver<HeeaHalver, TinyCofactor8>()));
  EXPECT_TRUE((check_halver<HeeaHalver, order448>()));
}

TEST(CheckHalver, NamesTheFirstFailure) {
  static constexpr FixedInt<4> one{{1}}, third = Jubjub::order / 3_int;
  expect_fault([](auto& f, auto& v) { f.tau.negative = f.tau.negative != (v == third); }, nullptr, third,
               "(next to a simple fraction of M): rho is not tau v");
  expect_fault([](auto& f, auto& v) { f = v == one << 128 ? Fraction<4>{} : f; }, nullptr, one << 128,
               "tau is 0");
  expect_fault([](auto& f, auto& v) { f = {{v, false}, {one, false}}; }, nullptr, Jubjub::order - one,
               "too long");
  expect_fault(nullptr, [](auto& f, auto&) { f.tau.magnitude = f.tau.magnitude << 1; }, {}, "tau is even");
}

/// With a count of 0, euclid_inputs gives its structured values alone.
template <auto M>
void expect_our_inputs() {
  std::set<BigInt> tried;
  const auto keep = [&](const char* /*kind*/, const auto& v) { tried.insert(to_big(v)); };
  detail::HardInputs<M, decltype(keep)>(keep).run();
  EXPECT_LT(*tried.rbegin(), to_big(M));
  const std::vector<BigInt> ours = euclid_inputs(to_big(M), M.limbs.size(), 0);
  // The first five try the reduction of v, which a verifier never asks of a halver.
  for (std::size_t i = 5; i < ours.size(); ++i) EXPECT_TRUE(tried.contains(ours[i] % to_big(M))) << ours[i];
}

TEST(CheckHalver, TriesTheInputsOfOurOwnTests) {
  expect_our_inputs<order25519>();
  expect_our_inputs<word_modulus<1021>>();
}

}  // namespace
}  // namespace halfscalar::test
