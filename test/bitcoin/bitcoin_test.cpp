// Loose DER and Taproot's tweak checks, in C++ and in C, against the verdicts of libsecp256k1.
#include <algorithm>
#include <string>
#include <utility>

#include <gtest/gtest.h>
#include <halfscalar.h>

#include <bip340/taproot.hpp>
#include <ecdsa/secp256k1.hpp>
#include <halfscalar/api/thread_pool.hpp>
#include <halfscalar/integer/to_bytes.hpp>

#include "support/guarded.hpp"
#include "support/secp256k1_oracle.hpp"
#include "support/signers.hpp"
#include "support/targets.hpp"

namespace halfscalar::test {
namespace {

using Lax = Verifier<Ecdsa<Secp256k1, Prehashed, EcdsaForm::lax_der>>;
using Strict = Verifier<Ecdsa<Secp256k1, Prehashed, EcdsaForm::der>>;
constexpr Options consensus{.rules = Rules::openssl};

int number_of(Verdict verdict) { return static_cast<int>(verdict.reason()); }

/// Returns how many valid rows strict DER refuses.
int expect_lax_verdicts(const std::vector<Row>& rows) {
  std::vector<Lax::Item> items;
  items.reserve(rows.size());
  for (const Row& row : rows) items.push_back({row.key, row.message, row.signature});
  std::vector<Verdict> each(rows.size()), batch(rows.size());
  static_cast<void>(Lax::verify_each(items, each, consensus));
  static_cast<void>(Lax::verify_batch(items, batch, consensus));
  halfscalar_options in_c{};
  in_c.rules = HALFSCALAR_RULES_OPENSSL;

  int only_lax = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row& row = rows[i];
    SCOPED_TRACE(row.where);
    const Guarded signature(row.signature, Side::before_guard);
    const Verdict verdict = Lax::verify(row.key, row.message, signature.bytes(), consensus);
    EXPECT_EQ(static_cast<bool>(verdict), row.valid.at(Rules::standard)) << verdict.message();
    Lax::Stream stream(row.key, row.signature, consensus);
    stream.update(row.message);
    EXPECT_TRUE(each[i] == verdict && batch[i] == verdict && stream.finish() == verdict);
    EXPECT_EQ(halfscalar_verify(HALFSCALAR_ECDSA_SECP256K1_LAX_DER | HALFSCALAR_PREHASHED, row.key.data(),
                                row.key.size(), row.message.data(), row.message.size(), row.signature.data(),
                                row.signature.size(), &in_c),
              number_of(verdict));
    const Verdict strict = Strict::verify(row.key, row.message, row.signature, consensus);
    EXPECT_TRUE(strict == verdict || strict.reason() == Reason::signature_encoding);
    only_lax += verdict && !strict ? 1 : 0;
  }
  return only_lax;
}

TEST(LaxDer, CraftedSpellingsGetTheVerdictsOfLibsecp256k1sLaxParser) {
  EXPECT_GT(expect_lax_verdicts(edge_rows("lax_der")), 40);
}

TEST(LaxDer, BitcoinsOwnSignatures) {
  const auto rows = published_rows("bitcoin_ecdsa");
  if (!rows) GTEST_SKIP() << "The published vectors are absent.";
  EXPECT_EQ(expect_lax_verdicts(*rows), 15);
}

TEST(LaxDer, AnIntegerHasFewerThan2To24Bytes) {
  for (const std::size_t size : {(1U << 24) - 1, 1U << 24}) {
    Buffer signature = {0x30, 0, 0x02, 1, 1, 0x02, 0x84};
    for (const std::uint8_t digit : to_big_endian<4>(FixedInt<1>{{size}})) signature.push_back(digit);
    signature.resize(signature.size() + size);
    Bytes r, s;
    EXPECT_EQ(detail::split_lax_der_signature(r, s, signature), size < 1U << 24);
  }
}

TEST(LaxDer, ARefusalDoesNotSpeakOfStrictDer) {
  const Row row = edge_rows("lax_der").front();
  const Verdict verdict = Lax::verify(row.key, row.message, {row.signature.data(), 20});
  EXPECT_EQ(verdict.reason(), Reason::signature_encoding);
  EXPECT_NE(std::string(verdict.message()).find("loose DER"), std::string::npos);
}

TEST(OwnPolicy, ItsDefaultsRefuseAHighSAndAHybridKeyInEcdsa) {
  std::map<Reason, int> refusals;
  for (const Row& row : edge_rows("lax_der")) {
    if (!row.valid.at(Rules::standard)) continue;
    const Verdict verdict = Lax::verify(row.key, row.message, row.signature, {.policy = Policy{}});
    const Verdict low_s = Lax::verify(row.key, row.message, row.signature, {.rules = Rules::libsecp256k1});
    EXPECT_EQ(verdict.reason(), row.kind == "hybrid_key" ? Reason::key_encoding : low_s.reason())
        << row.where;
    ++refusals[verdict.reason()];
  }
  EXPECT_TRUE(refusals[Reason::valid] > 0 && refusals[Reason::s_high] > 0 &&
              refusals[Reason::key_encoding] > 0);
}

struct Case : SignedMessage {
  Reason reason;

  Taproot::Tweak item() const {
    return {key, message, {signature.data(), signature.size() - 1}, signature.back()};
  }
  halfscalar_tweak in_c() const {
    return {key.data(),       key.size(),           message.data(),  message.size(),
            signature.data(), signature.size() - 1, signature.back()};
  }
};

template <std::size_t N>
Buffer bytes_of(const FixedInt<N>& x) {
  const auto bytes = to_big_endian<32>(x);
  return {bytes.begin(), bytes.end()};
}

/// Honest tweaks, those that make the sum meet a doubling or the neutral point, and each kind of fault.
std::vector<Case> tweak_cases() {
  constexpr auto n = Secp256k1::order, p = Secp256k1::p;
  constexpr FixedInt<4> one{{1}}, off_curve{{5}};
  std::vector<Case> cases;
  for (std::uint64_t signer = 0; signer < 6; ++signer) {
    const auto secret = from_big_endian<32>(random_bytes(signer, 32).data());
    const SignedMessage honest = make_tweak(signer, random_bytes(~signer, 32));
    const auto add = [&](Reason reason, const Buffer& key, const Buffer& tweak, Buffer output, int parity) {
      output.push_back(static_cast<std::uint8_t>(parity));
      cases.push_back({{key, tweak, output, {}}, reason});
    };
    cases.push_back({honest, Reason::valid});
    for (const auto& t :
         {FixedInt<4>{}, one, one + one, n - one, n >> 1, one << (40 * static_cast<int>(signer) + 50)})
      cases.push_back({make_tweak(signer, bytes_of(t)), Reason::valid});

    // One of these two doubles P, and the other cancels it.
    const Buffer &key = honest.key, &tweak = honest.message,
                 q(honest.signature.begin(), honest.signature.end() - 1);
    const int parity = honest.signature.back();
    for (const auto& t : {secret, n - secret}) {
      try {
        cases.push_back({make_tweak(signer, bytes_of(t)), Reason::valid});
      } catch (const std::runtime_error&) {
        add(Reason::mismatch, key, bytes_of(t), key, 0);
        add(Reason::r_encoding, key, bytes_of(t), Buffer(32), 0);
      }
    }
    add(Reason::mismatch, key, tweak, q, 1 - parity);
    add(Reason::mismatch, key, bytes_of(n - from_big_endian<32>(tweak.data())), q, 1 - parity);
    add(Reason::mismatch, q, tweak, key, 0);
    add(Reason::r_encoding, key, tweak, q, parity + 2);
    add(Reason::r_encoding, key, tweak, bytes_of(off_curve), parity);
    add(Reason::s_out_of_range, key, bytes_of(n), key, 0);
    add(Reason::key_encoding, bytes_of(off_curve), bytes_of(n), q, parity);
    add(Reason::key_encoding, bytes_of(off_curve), tweak, q, parity);
    add(Reason::key_encoding, Buffer(32), Buffer(32), Buffer(32), 0);
    // x = 1 is on the curve, and p + 1 must not pass for it.
    add(Reason::valid, bytes_of(one), Buffer(32), bytes_of(one), 0);
    add(Reason::key_encoding, bytes_of(p + one), Buffer(32), bytes_of(one), 0);
    add(Reason::r_encoding, bytes_of(one), Buffer(32), bytes_of(p + one), 0);
    add(Reason::key_size, Buffer(33, 2), tweak, q, parity);
    add(Reason::signature_size, key, Buffer(31), q, parity);
    add(Reason::signature_size, key, tweak, {}, parity);
  }
  return cases;
}

TEST(Taproot, TweaksGetTheVerdictsOfLibsecp256k1) {
  const std::vector<Case> cases = tweak_cases();
  std::vector<Taproot::Tweak> tweaks;
  for (const Case& c : cases) {
    tweaks.push_back(c.item());
    if (c.reason != Reason::key_size && c.reason != Reason::signature_size) {
      EXPECT_EQ(libsecp256k1_accepts_tweak(c), c.reason == Reason::valid) << tweaks.size();
    }
    const halfscalar_tweak in_c = c.in_c();
    EXPECT_EQ(halfscalar_verify_tweak(&in_c, nullptr), static_cast<int>(c.reason));
  }
  for (const Target target : supported_targets()) {
    SCOPED_TRACE(target_name(target));
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const auto& [key, tweak, output, parity] = tweaks[i];
      EXPECT_EQ(Taproot::verify_tweak(key, tweak, output, parity, {.target = target}).reason(),
                cases[i].reason)
          << i;
    }
    // Each case comes into each lane, and each number of lanes is left over.
    for (std::size_t first = 0; first < 8; ++first) {
      std::vector<Verdict> out(cases.size() - first);
      const Verdict verdict =
          Taproot::verify_batch({}, std::span(tweaks).subspan(first), out, {.target = target});
      EXPECT_EQ(verdict, *std::ranges::find_if(out, [](Verdict v) { return !v; }));
      for (std::size_t i = 0; i < out.size(); ++i)
        EXPECT_EQ(out[i].reason(), cases[first + i].reason) << first + i;
    }
  }
}

/// Valid signatures and tweaks, which a test may spoil.
class Block : public testing::Test {
 protected:
  Block() {
    for (std::uint64_t i = 0; i < 70; ++i)
      tweaks_.push_back({make_tweak(i, random_bytes(~i, 32)), Reason::valid});
  }

  /// Expects these failures and no others, from C++ on two threads and from C; and `overall` without
  /// verdicts.
  void expect_failures(const std::map<std::size_t, Reason>& failures, Reason overall) {
    std::vector<Bip340::Item> items;
    std::vector<halfscalar_item> c_items;
    for (const SignedMessage& m : signatures_) {
      items.push_back({m.key, m.message, m.signature});
      c_items.push_back({m.key.data(), m.key.size(), m.message.data(), m.message.size(), m.signature.data(),
                         m.signature.size(), nullptr, nullptr, 0, nullptr, 0});
    }
    std::vector<Taproot::Tweak> tweaks;
    std::vector<halfscalar_tweak> c_tweaks;
    for (const Case& c : tweaks_) tweaks.push_back(c.item()), c_tweaks.push_back(c.in_c());
    const auto in_c = [&](int* verdicts) {
      return static_cast<Reason>(halfscalar_verify_taproot_batch(
          c_items.data(), c_items.size(), c_tweaks.data(), c_tweaks.size(), verdicts, nullptr));
    };

    std::vector<Verdict> out(items.size() + tweaks.size());
    std::vector<int> numbers(out.size());
    const Reason first = failures.empty() ? overall : failures.begin()->second;
    EXPECT_EQ(Taproot::verify_batch(items, tweaks, out, {.executor = pool_.executor()}).reason(), first);
    EXPECT_EQ(in_c(numbers.data()), first);
    for (std::size_t i = 0; i < out.size(); ++i) {
      EXPECT_EQ(out[i].reason(), failures.contains(i) ? failures.at(i) : Reason::valid) << i;
      EXPECT_EQ(numbers[i], number_of(out[i])) << i;
    }
    EXPECT_EQ(Taproot::verify_batch(items, tweaks).reason(), overall);
    EXPECT_EQ(in_c(nullptr), overall);
  }

  std::vector<SignedMessage> signatures_ = sign_many("bip340", 90, 80);
  std::vector<Case> tweaks_;
  ThreadPool pool_{2};
};

TEST_F(Block, SignaturesAndTweaksShareOneBatch) {
  expect_failures({}, Reason::valid);
  tweaks_[69].message[5] ^= 1;
  expect_failures({{159, Reason::mismatch}}, Reason::mismatch);
  tweaks_.pop_back();
  signatures_[3].message[0] ^= 1;
  expect_failures({{3, Reason::mismatch}}, Reason::mismatch);
  tweaks_[0].message.assign(32, 0xff);
  expect_failures({{3, Reason::mismatch}, {90, Reason::s_out_of_range}}, Reason::s_out_of_range);
  signatures_[89].key.clear();
  expect_failures({{3, Reason::mismatch}, {89, Reason::key_size}, {90, Reason::s_out_of_range}},
                  Reason::key_size);
}

TEST_F(Block, EitherListMayBeEmptyButNotBoth) {
  const auto kept = std::exchange(tweaks_, {});
  expect_failures({}, Reason::valid);
  signatures_.clear();
  expect_failures({}, Reason::empty_batch);
  tweaks_ = kept;
  expect_failures({}, Reason::valid);
}

TEST_F(Block, ARefusalFillsTheOutput) {
  const Bip340::Item items[] = {{signatures_[0].key, signatures_[0].message, signatures_[0].signature}};
  const Taproot::Tweak tweaks[] = {tweaks_[0].item()};
  const auto expect_refusal = [&](std::size_t places, const Options& options, Reason reason) {
    std::vector<Verdict> out(places);
    EXPECT_EQ(Taproot::verify_batch(items, tweaks, out, options).reason(), reason);
    for (const Verdict verdict : out) EXPECT_EQ(verdict.reason(), reason);
  };
  expect_refusal(1, {}, Reason::output_size);
  expect_refusal(2, {.rules = Rules::openssl}, Reason::unsupported_rules);
  expect_refusal(2, {.policy = Policy{}}, Reason::unsupported_rules);
  expect_refusal(2, {.context = signatures_[0].key}, Reason::context_not_allowed);

  halfscalar_tweak in_c[] = {tweaks_[0].in_c(), tweaks_[1].in_c()};
  in_c[1].tweak = nullptr;
  int verdicts[2] = {};
  EXPECT_EQ(halfscalar_verify_taproot_batch(nullptr, 0, in_c, 2, verdicts, nullptr), HALFSCALAR_BAD_ARGUMENT);
  EXPECT_TRUE(verdicts[0] == HALFSCALAR_BAD_ARGUMENT && verdicts[1] == HALFSCALAR_BAD_ARGUMENT);
  EXPECT_EQ(halfscalar_verify_taproot_batch(nullptr, 1, in_c, 1, nullptr, nullptr), HALFSCALAR_BAD_ARGUMENT);
  EXPECT_EQ(halfscalar_verify_tweak(in_c + 1, nullptr), HALFSCALAR_BAD_ARGUMENT);
  EXPECT_EQ(halfscalar_verify_tweak(nullptr, nullptr), HALFSCALAR_BAD_ARGUMENT);
}

TEST(Taproot, NoFailureSpeaksOfASignature) {
  for (const Case& c : tweak_cases()) {
    const char* message = nullptr;
    halfscalar_options options{};
    options.message = &message;
    const halfscalar_tweak in_c = c.in_c();
    if (halfscalar_verify_tweak(&in_c, &options) == HALFSCALAR_VALID) continue;
    EXPECT_EQ(std::string(message).find("signature"), std::string::npos) << message;
  }
}

}  // namespace
}  // namespace halfscalar::test
