// KaratiBatch on real signatures: what it proves, what it leaves to single verification, and the attacks.
#include <gtest/gtest.h>

#include <bit>
#include <cstdlib>

#include <ecdsa/p256.hpp>
#include <ed25519/ed25519.hpp>
#include <halfscalar/invert/inverse.hpp>
#include <halfscalar/karati.hpp>
#include <koblitz/koblitz.hpp>

#include "ecdsa/oracle.hpp"
#include "support/signers.hpp"
#include "trust/tables.hpp"

namespace halfscalar::trust {
namespace {

namespace karati = detail::karati;
using M = KaratiMethod;
using Samples = std::vector<Sample>;
using P256 = Verifier<Ecdsa<NistP256, Prehashed>>;
using K233 = KoblitzEcdsa<NistK233, Sha256>;

constexpr M methods[] = {M::n,        M::n_prime, M::s1,     M::s1_prime, M::s2,
                         M::s2_prime, M::s3,      M::s3_gcd, M::sp,       M::sp_gcd};

/// A KaratiBatch behind pointers, so that the checks are compiled once.
struct Batcher {
  decltype(&KaratiBatch<P256>::verify_batch) verify_batch;
  decltype(&KaratiBatch<P256>::forgeable_test) forgeable_test;
  decltype(&KaratiBatch<P256>::hint_for) hint_for;
  decltype(&karati::proved_items<P256>) proved;
  Verdict (*verify)(const KaratiItem&);

  /// An invalid signature gets the hint 0.
  [[nodiscard]] std::vector<KaratiItem> items(const Samples& samples, bool hinted) const {
    std::vector<KaratiItem> all;
    for (const Sample& sample : samples) {
      all.push_back({sample.key, sample.message, sample.signature});
      if (hinted) all.back().hint = hint_for(all.back()).value_or(0);
    }
    return all;
  }

  void expect_agreement(std::span<const KaratiItem> batch, M method,
                        Randomiser how = Randomiser::seminumeric) const {
    std::vector<Verdict> out(batch.size());
    const Verdict all = verify_batch(batch, out, method, how);
    Verdict first{Reason::valid};
    for (std::size_t i = 0; i < batch.size(); ++i) {
      EXPECT_EQ(out[i].reason(), verify(batch[i]).reason())
          << "item " << i << ", method " << static_cast<int>(method);
      if (first) first = out[i];
    }
    EXPECT_EQ(all.reason(), first.reason());
  }
};

template <class V>
constexpr Batcher batcher{KaratiBatch<V>::verify_batch, KaratiBatch<V>::forgeable_test,
                          KaratiBatch<V>::hint_for, karati::proved_items<V>, [](const KaratiItem& item) {
                            return V::verify(item.key, item.message, item.signature);
                          }};

constexpr Batcher p256 = batcher<P256>, k233 = batcher<K233>, ed25519 = batcher<Ed25519>;

/// By three signers. On P-256 the message is the digest.
Samples sign_ecdsa(const std::string& curve, unsigned count) {
  const OpenSslCurve oracle(curve.c_str());
  Samples samples;
  for (unsigned i = 0; i < count; ++i) {
    Sample sample = oracle.sign(i % 3, digest_of("SHA256", Buffer(i)));
    if (curve != "prime256v1") sample.message = Buffer(i);
    sample.signature = oracle.fixed_form(sample.signature);
    samples.push_back(sample);
  }
  return samples;
}

Samples sign_ed25519(unsigned count) {
  Samples samples;
  for (const auto& s : test::sign_many("ed25519", count, 3))
    samples.push_back({s.key, s.message, s.signature});
  return samples;
}

void expect_honest_batches_are_proved(const Batcher& subject, Samples samples) {
  const bool full = std::getenv("HALFSCALAR_FULL_SWEEPS") != nullptr;
  const auto all = subject.items(samples, true);
  for (const M method : methods) {
    const std::size_t most = KaratiBatch<P256>::most_items(method);
    const std::size_t largest = full || method >= M::s3 ? most : 6;
    for (std::size_t count = 2; count <= largest; ++count) {
      if (!full && count > 3 && count < largest) continue;
      SCOPED_TRACE(std::to_string(count) + " by method " + std::to_string(static_cast<int>(method)));
      const auto batch = std::span(all).first(count);
      const auto how = static_cast<Randomiser>((count + static_cast<std::size_t>(method)) % 3);
      EXPECT_EQ(subject.proved(batch, method, how), (1U << count) - 1);
      if (count > 3) continue;
      EXPECT_EQ(subject.forgeable_test(batch, method), KaratiOutcome::balanced);
      samples[1].message[0] ^= 1;
      EXPECT_EQ(subject.forgeable_test(batch, method), KaratiOutcome::unbalanced);
      subject.expect_agreement(batch, method, how);
      samples[1].message[0] ^= 1;
    }
  }
}

TEST(KaratiBatch, ProvesHonestP256) { expect_honest_batches_are_proved(p256, sign_ecdsa("prime256v1", 10)); }
TEST(KaratiBatch, ProvesHonestK233) { expect_honest_batches_are_proved(k233, sign_ecdsa("sect233k1", 10)); }
TEST(KaratiBatch, ProvesHonestEd25519) { expect_honest_batches_are_proved(ed25519, sign_ed25519(10)); }

/// Each row beside an honest signature, by each method in turn.
void expect_rows_agree(const Batcher& subject, const Sample& honest, const Table& table, std::size_t stride) {
  ASSERT_GT(table.rows.size(), 50U);
  if (std::getenv("HALFSCALAR_FULL_SWEEPS") != nullptr) stride = 1;
  for (std::size_t i = 0; i < table.rows.size(); i += stride) {
    SCOPED_TRACE(table.rows[i].kind);
    const Samples samples{table.rows[i].sample, honest};
    const M method = methods[i / stride % std::size(methods)];
    subject.expect_agreement(subject.items(samples, method == M::n_prime), method,
                             static_cast<Randomiser>(i / stride % 3));
  }
}

// Among them are rows with x(R) >= order, and keys and sums that are neutral.
TEST(KaratiBatch, AgreesOnTheEdgeRows) {
  const std::vector<Column> standard{{"standard_model", Rules::standard}};
  const Table ecdsa = read_table(HALFSCALAR_TEST_DATA "/edge/ecdsa.tsv", "kind", standard,
                                 {{"curve", "p256"}, {"form", "fixed"}});
  expect_rows_agree(p256, sign_ecdsa("prime256v1", 1)[0], ecdsa, 1);
  expect_rows_agree(ed25519, sign_ed25519(1)[0],
                    read_table(HALFSCALAR_TEST_DATA "/edge/ed25519.tsv", "kind", standard), 3);
}

TEST(KaratiBatch, LeavesOutARepeatedRAndAWrongOrMissingHint) {
  Samples samples = sign_ecdsa("prime256v1", 3);
  samples.push_back(samples[0]);
  auto items = p256.items(samples, false);
  EXPECT_EQ(p256.proved(items, M::s2, Randomiser::ladder), 0b0111U);
  EXPECT_EQ(p256.proved(items, M::n_prime, Randomiser::numeric), 0U);
  items = p256.items(samples, true);
  items[1].hint = 255;
  EXPECT_EQ(p256.proved(items, M::n_prime, Randomiser::numeric), 0b0101U);
  *items[2].hint ^= 1;
  EXPECT_EQ(p256.proved(items, M::n_prime, Randomiser::numeric), 0U);
  p256.expect_agreement(items, M::n_prime);
}

TEST(KaratiBatch, FindsMostKoblitzCoordinatesWithoutHints) {
  const Samples samples = sign_ecdsa("sect233k1", 40);
  const auto items = k233.items(samples, false);
  int proved = 0;
  for (std::size_t i = 0; i < items.size(); i += 8)
    proved += std::popcount(k233.proved(std::span(items).subspan(i, 8), M::sp_gcd, Randomiser::ladder));
  EXPECT_GT(proved, 5);  // 27 are expected. OpenSSL's nonces are random, so the margin is wide.
  k233.expect_agreement(std::span(items).first(8), M::sp_gcd);
}

TEST(KaratiBatch, RefusesWrongSizes) {
  const std::vector<KaratiItem> items(11);
  std::vector<Verdict> out(11);
  const auto reason = [&](std::size_t count, std::size_t places, M method) {
    return p256.verify_batch(std::span(items).first(count), std::span(out).first(places), method, {})
        .reason();
  };
  EXPECT_EQ(reason(11, 11, M::sp), Reason::batch_too_large);
  EXPECT_EQ(out[10].reason(), Reason::batch_too_large);
  EXPECT_EQ(reason(9, 9, M::s1), Reason::batch_too_large);
  EXPECT_EQ(reason(10, 10, M::sp), Reason::digest_size);
  EXPECT_EQ(reason(2, 3, M::sp), Reason::output_size);
  EXPECT_EQ(reason(0, 0, M::sp), Reason::empty_batch);
  EXPECT_EQ(p256.forgeable_test(items, M::sp), KaratiOutcome::undecided);
}

/// A forger's arithmetic.
template <class V>
struct Forger {
  using S = karati::Signatures<V>;
  using Scalars = detail::Residues<S::order>;
  using Int = FixedInt<4>;
  using Point = karati::PointOn<typename S::Form>;

  static Point times(const Int& k, const Point& p) {
    const karati::Product<typename S::Form, 4> product{k, p};
    return *S::form.affine(karati::sum_of<1>(S::form, &product, 1));
  }
  static Int over(const Int& a, const Int& b) {
    return Scalars::multiply(a, detail::inverse_or_zero<S::order>(b));
  }
  static Int r_of(const Point& p) { return Scalars::reduce(p.known.element); }

  /// Big-endian, after `bytes`.
  static Buffer join(Buffer bytes, std::size_t size, std::initializer_list<Int> numbers) {
    for (const Int& x : numbers) {
      for (std::size_t i = size; i-- > 0;)
        bytes.push_back(static_cast<std::uint8_t>(x.limbs[i / 8] >> (i % 8 * 8)));
    }
    return bytes;
  }
};

/// The forged items come last.
void expect_only_randomisers_help(const Batcher& subject, const Samples& samples, std::span<const M> fooled) {
  const auto items = subject.items(samples, false);
  EXPECT_EQ(subject.verify(items.back()).reason(), Reason::mismatch);
  for (const M method : fooled)
    EXPECT_EQ(subject.forgeable_test(items, method), KaratiOutcome::balanced) << static_cast<int>(method);
  for (const M method : methods) subject.expect_agreement(items, method);
}

constexpr M sign_blind[] = {M::n, M::s1, M::s1_prime, M::s2, M::s2_prime, M::s3, M::s3_gcd, M::sp, M::sp_gcd};

// The thesis's attack 1: (r, s) and (r, -s), for any r, s, key and message, cancel.
TEST(Attack, OppositeSignatures) {
  using F = Forger<P256>;
  Samples samples = sign_ecdsa("prime256v1", 2);
  const F::Int r = F::r_of(F::S::base), s{{12345}};
  for (const F::Int& either : {s, F::Scalars::negate(s)})
    samples.push_back({samples[0].key, Buffer(32, 7), F::join({}, 32, {r, either})});
  const M fooled[] = {M::n, M::sp,
                      M::sp_gcd};  // The symbolic sums divide by zero, or their system is singular.
  expect_only_randomisers_help(p256, samples, fooled);
}

// Its attack 2: a signer with the secret d forges for a victim, and cancels the error with a signature of its
// own.
TEST(Attack, ASignerForgesForAVictim) {
  using F = Forger<P256>;
  const Buffer victim = sign_ecdsa("prime256v1", 1)[0].key;
  const F::Int d{{111}}, k2{{222}}, s2{{333}}, e1{{444}}, e2{{555}}, r2 = F::r_of(F::times(k2, F::S::base));
  const F::Int r1 = F::r_of(F::times(F::over(r2, s2), *F::S::read_key(victim)));
  const F::Int s1 =
      F::over(F::Scalars::add(e1, F::Scalars::multiply(r1, d)), F::Scalars::subtract(k2, F::over(e2, s2)));
  const F::Point own = F::times(d, F::S::base);
  expect_only_randomisers_help(p256,
                               {{F::join({4}, 32, {own.known.element, own.unknown.element}),
                                 F::join({}, 32, {e1}), F::join({}, 32, {r1, s1})},
                                {victim, F::join({}, 32, {e2}), F::join({}, 32, {r2, s2})}},
                               sign_blind);
}

// An R with the point of order 2 added is invalid, yet an even randomiser would hide that.
TEST(Attack, TorsionOnAKoblitzCurve) {
  using F = Forger<K233>;
  const F::Int d{{111}};
  const F::Point own = F::times(d, F::S::base);
  Samples samples = sign_ecdsa("sect233k1", 2);
  samples.push_back({F::join({4}, 30, {own.known.element, own.unknown.element}), {}, {}});
  const F::Int z = detail::resize<4>(from_big_endian<32>(digest_of("SHA256", {}).data()) >> 24);
  for (F::Int k{{2}}; k.limbs[0] < 10; ++k.limbs[0]) {
    const F::Point shifted = *F::S::form.chord(F::times(k, F::S::base), {{}, {{{1}}}});
    const F::Int r = F::r_of(shifted);
    samples[2].signature =
        F::join({}, 29, {r, F::over(F::Scalars::add(F::Scalars::reduce(z), F::Scalars::multiply(r, d)), k)});
    auto items = k233.items(samples, true);
    items[2].hint = 2 * detail::divide(shifted.known.element, F::S::order).quotient.limbs[0];
    EXPECT_EQ(k233.proved(items, M::sp, Randomiser::ladder), 0b011U);
  }
}

// With the sign bit of R flipped before signing, s B - h A is -R, which y alone cannot tell from R.
TEST(Attack, TheSignOfAnEd25519R) {
  Samples samples = sign_ed25519(2);
  for (const Row& row :
       read_table(HALFSCALAR_TEST_DATA "/edge/ed25519.tsv", "kind", {}, {{"kind", "negated/Rx"}}).rows)
    samples.push_back(row.sample);
  ASSERT_GE(samples.size(), 3U);
  samples.resize(3);
  expect_only_randomisers_help(ed25519, samples, sign_blind);
  EXPECT_EQ(ed25519.forgeable_test(ed25519.items(samples, false), M::n_prime), KaratiOutcome::unbalanced);
}

}  // namespace
}  // namespace halfscalar::trust
