// A caller's halver that gives wrong fractions changes no verdict.
#include <cfenv>

#include <gtest/gtest.h>

#include <ed25519/ed25519.hpp>

#include "support/signers.hpp"
#include "support/targets.hpp"

namespace halfscalar::test {
namespace {

enum class Fault : std::uint8_t {
  none,
  zeros,
  wrong_rho,
  wrong_sign,
  order_as_tau,
  even_tau,
  unhalved,
  rounding
};
constexpr Fault faults[] = {Fault::none,         Fault::zeros,    Fault::wrong_rho, Fault::wrong_sign,
                            Fault::order_as_tau, Fault::even_tau, Fault::unhalved,  Fault::rounding};

/// It derives from one of ours, which must not make it trusted.
struct FaultyHalver : LehmerHalver {
  static inline Fault fault = Fault::none;
  static inline std::size_t calls = 0;

  template <auto M>
  static Fraction<4> halve(const FixedInt<4>& v) noexcept {
    return spoiled(LehmerHalver::halve<M>(v), v);
  }

  template <auto M>
  static Fraction<4> halve_odd(const FixedInt<4>& v) noexcept {
    return spoiled(LehmerHalver::halve_odd<M>(v), v);
  }

  static Fraction<4> spoiled(Fraction<4> f, const FixedInt<4>& v) noexcept {
    ++calls;
    switch (fault) {
      case Fault::none: break;
      case Fault::zeros: return {};
      case Fault::wrong_rho: f.rho.magnitude.limbs[0] ^= 1; break;
      case Fault::wrong_sign: f.tau.negative = !f.tau.negative; break;
      case Fault::order_as_tau: return {{}, {Edwards25519::order, false}};
      case Fault::even_tau:
        f.rho.magnitude = f.rho.magnitude << 1, f.tau.magnitude = f.tau.magnitude << 1;
        break;
      case Fault::unhalved: return {{v, false}, {{{1}}, false}};
      case Fault::rounding: std::fesetround(FE_UPWARD); break;
    }
    return f;
  }
};

struct FaultyPlan : FastestPlan {
  using Halver = FaultyHalver;
  static constexpr Combiner combiner = Combiner::half_size;
  static constexpr MsmMethod msm = MsmMethod::straus;
};
using V = Ed25519::With<FaultyPlan>;

TEST(OwnHalver, ChangesNoVerdict) {
  const std::vector<SignedMessage> honest = sign_many("ed25519", 2, 2);
  const SignedMessage twisted = sign_with_torsion("ed25519", 1, honest[0].message);
  // Equal coefficients would cancel these two errors.
  const SignedMessage up = with_s_shifted("ed25519", honest[0], 5),
                      down = with_s_shifted("ed25519", honest[1], -5);
  const V::Item cancelling[] = {{up.key, up.message, up.signature}, {down.key, down.message, down.signature}};
  for (const Target target : supported_targets()) {
    for (const Fault fault : faults) {
      SCOPED_TRACE(testing::Message() << target_name(target) << ", fault " << static_cast<int>(fault));
      FaultyHalver::fault = fault, FaultyHalver::calls = 0;
      for (const Rules rules : {Rules::standard, Rules::libsodium}) {
        const auto reason = [&](const SignedMessage& m) {
          return V::verify(m.key, m.message, m.signature, {.rules = rules, .target = target}).reason();
        };
        EXPECT_EQ(reason(honest[0]), Reason::valid);
        EXPECT_EQ(reason(up), Reason::mismatch);
        EXPECT_EQ(reason(twisted), rules == Rules::standard ? Reason::valid : Reason::mismatch);
      }
      EXPECT_EQ(FaultyHalver::calls, 6U);
      EXPECT_EQ(V::verify_batch(cancelling, {.target = target}).reason(), Reason::mismatch);
      std::fesetround(FE_TONEAREST);
    }
  }
}

TEST(OwnHalver, ARightFractionIsKept) {
  constexpr auto order = Edwards25519::order;
  const FixedInt<4> v = order >> 3;
  EXPECT_TRUE((detail::is_fraction_of<order, false>(HeeaHalver::halve<order>(v), v)));
  EXPECT_TRUE((detail::is_fraction_of<(order << 3), true>(HeeaHalver::halve_odd<(order << 3)>(v), v)));
  static_assert(std::same_as<detail::SoundPlan<detail::EncodingOf<Ed25519::Scheme>, PaperPlan>, PaperPlan>);
}

}  // namespace
}  // namespace halfscalar::test
