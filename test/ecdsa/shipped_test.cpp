// The shipped forms of ECDSA, against the edge tables, NIST's vectors, OpenSSL and libsecp256k1.
#include <secp256k1_recovery.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include <ecdsa/p256.hpp>
#include <ecdsa/p384.hpp>
#include <ecdsa/p521.hpp>
#include <ecdsa/secp256k1.hpp>
#include <halfscalar/api/thread_pool.hpp>

#include "ecdsa/agreement.hpp"
#include "fuzz/properties.hpp"
#include "trust/ecdsa.hpp"
#include "trust/subject_of.hpp"

namespace halfscalar::trust {
namespace {

using std::size_t;

static_assert(EcdsaP256::key_size == 65 && EcdsaP256::signature_size == 64);
static_assert(EcdsaP521::key_size == 133 && EcdsaP521::signature_size == 132);
static_assert(Ecdsa<NistP256, Sha256, EcdsaForm::der>::signature_size == 72 &&
              Ecdsa<NistP521, Sha512, EcdsaForm::der>::signature_size == 139);
static_assert(detail::SoundPlan<detail::EncodingOf<Ecdsa<Secp256k1, Prehashed, EcdsaForm::recoverable>>,
                                PaperPlan>::combiner == Combiner::independent);

struct Shipped {
  const char *openssl_name, *hash;
  Subject hashing;
  const EcdsaSubject *fixed, *der;
};

const Shipped shipped[] = {
    {"prime256v1", "SHA256", subject_of<EcdsaP256>("EcdsaP256"), &p256, &p256_der},
    {"secp384r1", "SHA384", subject_of<EcdsaP384>("EcdsaP384"), &p384, &p384_der},
    {"secp521r1", "SHA512", subject_of<EcdsaP521>("EcdsaP521"), &p521, &p521_der},
    {"secp256k1", "SHA256", subject_of<EcdsaSecp256k1>("EcdsaSecp256k1"), &secp256k1, &secp256k1_der}};

TEST(Ecdsa, EdgeRowsGetTheirVerdictsInEveryLane) {
  for (const Shipped& curve : shipped) check_ecdsa_table(*curve.fixed), check_ecdsa_table(*curve.der);
  check_ecdsa_table(secp256k1_v);
}

TEST(Ecdsa, EachRefusalNamesItsCause) { check_ecdsa_refusals(); }
TEST(Ecdsa, ABatchHidesNoCulprit) { check_ecdsa_batches(); }
TEST(Ecdsa, RecoveryGivesTheKeysOfTheEdgeRows) { check_recovery(); }

TEST(Ecdsa, NistVectors) {
  const std::string file = HALFSCALAR_PUBLISHED_VECTORS "/acvp_ecdsa.tsv";
  if (!std::filesystem::exists(file) && std::getenv("CI") == nullptr) GTEST_SKIP() << "No " << file;
  for (const Shipped& curve : std::span(shipped).first(3)) {
    std::vector<Judged> digests, messages;
    for (const Row& row :
         read_table(file, "hash", {{"expect", Rules::standard}}, {{"curve", curve.fixed->curve}}).rows) {
      const Sample& sample = row.sample;
      digests.push_back(
          {{sample.key, digest_of(row.kind.c_str(), sample.message), sample.signature}, row.accepted[0]});
      if (row.kind.ends_with(curve.hash + 3)) messages.push_back({sample, row.accepted[0]});
    }
    ASSERT_EQ(digests.size(), 21U);
    ASSERT_EQ(messages.size(), 7U);
    expect_agreement(*curve.fixed, digests, Rules::standard);
    expect_agreement(curve.hashing, messages, Rules::standard);
  }
}

TEST(Ecdsa, AgreesWithOpenSsl) {
  const unsigned count = std::getenv("HALFSCALAR_FULL_SWEEPS") != nullptr ? 2000 : 60;
  for (const Shipped& curve : shipped) {
    const OpenSslCurve oracle(curve.openssl_name);
    expect_agreement(curve.hashing, fresh_samples(oracle, curve.hash, false, count), Rules::openssl);
    expect_agreement(*curve.der, fresh_samples(oracle, nullptr, true, count), Rules::openssl);
  }
}

TEST(Ecdsa, ABatchOfFewSignersGivesTheVerdictsOfVerify) {
  const std::vector<Judged> samples = fresh_samples(OpenSslCurve("prime256v1"), nullptr, false, 20);
  const std::unique_ptr<Entries> entries = p256.entries();
  for (const Judged& judged : samples) entries->add(judged.sample);
  const Picks picks = round_robin(1000, samples.size());
  for (const Target target : supported_targets()) {
    std::vector<Verdict> out(picks.size()), singles(samples.size());
    const Options options{.rules = Rules::openssl, .target = target};
    for (size_t i = 0; i < samples.size(); ++i) singles[i] = entries->verify(i, options);
    EXPECT_FALSE(entries->verify_batch(picks, out, options));
    for (size_t i = 0; i < picks.size(); ++i)
      ASSERT_EQ(out[i], singles[picks[i]]) << target_name(target) << ", " << i;
  }
}

TEST(Ecdsa, AMessageMayComeAsItsDigestOrInPieces) {
  const Buffer message(100, 'm'), digest = digest_of("SHA384", message);
  const Sample sample = OpenSslCurve("secp384r1").sign(0, digest);
  using Hashing = Verifier<Ecdsa<NistP384, Sha384, EcdsaForm::der>>;
  using OnDigests = Verifier<Ecdsa<NistP384, Prehashed, EcdsaForm::der>>;
  EXPECT_TRUE(Hashing::verify(sample.key, message, sample.signature));
  EXPECT_TRUE(Hashing::verify_digest(sample.key, digest, sample.signature));
  EXPECT_TRUE(OnDigests::verify_digest(sample.key, digest, sample.signature));
  EXPECT_EQ(Hashing::verify_digest(sample.key, Buffer(32), sample.signature).reason(), Reason::digest_size);
  EXPECT_EQ(OnDigests::verify_digest(sample.key, Buffer(19), sample.signature).reason(), Reason::digest_size);
  EXPECT_STREQ(OnDigests::verify_digest(sample.key, Buffer(19), sample.signature).message(),
               "The digest is shorter than 20 bytes.");
  EXPECT_EQ(Hashing::verify(sample.key, message, sample.signature, {.context = message}).reason(),
            Reason::context_not_allowed);

  OnDigests::Stream stream{sample.key, sample.signature};
  for (const std::uint8_t& byte : digest) stream.update({&byte, 1});
  stream.update(message);  // A longer digest is cut.
  EXPECT_TRUE(stream.finish());

  // The size of a digest in parts is that of the whole.
  const Bytes parts[] = {{digest.data(), 10}, {digest.data() + 10, 38}};
  EXPECT_TRUE(OnDigests::verify(sample.key, MessageView(parts), sample.signature));
  const OnDigests::Item items[] = {{sample.key, MessageView(parts), sample.signature},
                                   {sample.key, MessageView(parts, 1), sample.signature}};
  Verdict out[2];
  EXPECT_EQ(OnDigests::verify_each(items, out).reason(), Reason::digest_size);
  EXPECT_TRUE(out[0]);

  Hashing::Batch batch;
  for (int i = 0; i < 9; ++i) batch.add(sample.key, message, sample.signature);
  EXPECT_TRUE(batch.verify());
}

static_assert(std::same_as<EcdsaP256::PreparedKey,
                           Verifier<Ecdsa<NistP256, Sha512, EcdsaForm::recoverable>>::PreparedKey> &&
              !std::same_as<EcdsaP256::PreparedKey, EcdsaSecp256k1::PreparedKey>);

/// A hash that the library does not know.
struct CallersSha512 : Sha512 {};

/// The verdict of every call, which must agree.
template <class Hash, EcdsaForm Form>
Reason verdict_under(const EcdsaP256::PreparedKey& key, Bytes message, Bytes signature) {
  using V = Verifier<Ecdsa<NistP256, Hash, Form>>;
  const Verdict verdict = V::verify(key, message, signature);
  std::vector<typename V::Item> items(37, {key, message, signature});
  items[3].key = key.bytes();
  std::vector<Verdict> of_each(items.size()), of_batch(items.size());
  typename V::Stream stream{key, signature};
  stream.update(message);
  EXPECT_TRUE(V::verify_each(items, of_each) == verdict && V::verify_batch(items, of_batch) == verdict &&
              stream.finish() == verdict);
  EXPECT_TRUE(of_each == std::vector(items.size(), verdict) && of_batch == of_each);
  return verdict.reason();
}

TEST(Ecdsa, OnePreparedKeyServesEveryHashAndForm) {
  const Buffer message(200, 'm'), digest = digest_of("SHA512", message);
  const Sample sample = OpenSslCurve("prime256v1").sign(0, digest);
  const auto key = EcdsaP256::prepare(sample.key, KeySize::compact);
  using enum EcdsaForm;
  EXPECT_EQ((verdict_under<Sha512, der>(key, message, sample.signature)), Reason::valid);
  EXPECT_EQ((verdict_under<CallersSha512, der>(key, message, sample.signature)), Reason::valid);
  EXPECT_EQ((verdict_under<Prehashed, der>(key, digest, sample.signature)), Reason::valid);
  EXPECT_EQ((verdict_under<Sha384, der>(key, message, sample.signature)), Reason::mismatch);

  Bytes r, s;
  ASSERT_TRUE(detail::split_der_signature(r, s, sample.signature));
  Buffer with_v(65);
  std::copy_backward(r.begin(), r.end(), &with_v[32]);
  std::copy_backward(s.begin(), s.end(), &with_v[64]);
  EXPECT_EQ((verdict_under<Sha512, fixed>(key, message, {with_v.data(), 64})), Reason::valid);
  const Reason even = verdict_under<Sha512, recoverable>(key, message, with_v);
  with_v[64] = 1;
  const Reason odd = verdict_under<Sha512, recoverable>(key, message, with_v);
  EXPECT_TRUE(std::min(even, odd) == Reason::valid && std::max(even, odd) == Reason::mismatch);
}

/// Signs, spoils and judges with libsecp256k1.
class Libsecp256k1 : public testing::Test {
 protected:
  /// In the recoverable form. One in four has a high s, and one in four a bit changed.
  Sample sign(unsigned i) {
    const Buffer secret = digest_of("SHA256", Buffer(i % 50));
    Sample sample{Buffer(65), random_buffer(random_, 32), Buffer(65)};
    secp256k1_pubkey key;
    secp256k1_ecdsa_recoverable_signature signature;
    size_t size = 65;
    int v = 0;
    EXPECT_TRUE(secp256k1_ec_pubkey_create(context_.get(), &key, secret.data()) == 1 &&
                secp256k1_ecdsa_sign_recoverable(context_.get(), &signature, sample.message.data(),
                                                 secret.data(), nullptr, nullptr) == 1);
    secp256k1_ec_pubkey_serialize(context_.get(), sample.key.data(), &size, &key, SECP256K1_EC_UNCOMPRESSED);
    secp256k1_ecdsa_recoverable_signature_serialize_compact(context_.get(), sample.signature.data(), &v,
                                                            &signature);
    if (i % 4 == 1) v ^= secp256k1_ec_seckey_negate(context_.get(), sample.signature.data() + 32);
    sample.signature[64] = static_cast<std::uint8_t>(v);
    if (i % 4 == 3)
      sample.signature[i % 8 == 3 ? 64 : random_() % 64] ^= static_cast<std::uint8_t>(1 + random_() % 2);
    return sample;
  }

  bool accepts(const Sample& sample) const {
    secp256k1_pubkey key;
    secp256k1_ecdsa_signature signature;
    return secp256k1_ec_pubkey_parse(context_.get(), &key, sample.key.data(), sample.key.size()) == 1 &&
           secp256k1_ecdsa_signature_parse_compact(context_.get(), &signature, sample.signature.data()) ==
               1 &&
           secp256k1_ecdsa_verify(context_.get(), &signature, sample.message.data(), &key) == 1;
  }

  /// Zeros if there is none.
  RecoveredKey key_of(const Sample& sample) const {
    secp256k1_pubkey key;
    secp256k1_ecdsa_recoverable_signature signature;
    RecoveredKey bytes{};
    size_t size = bytes.size();
    if (secp256k1_ecdsa_recoverable_signature_parse_compact(
            context_.get(), &signature, sample.signature.data(), sample.signature[64]) == 1 &&
        secp256k1_ecdsa_recover(context_.get(), &key, &signature, sample.message.data()) == 1) {
      secp256k1_ec_pubkey_serialize(context_.get(), bytes.data(), &size, &key, SECP256K1_EC_UNCOMPRESSED);
    }
    return bytes;
  }

 private:
  Random random_{1};
  std::unique_ptr<secp256k1_context, void (*)(secp256k1_context*)> context_{
      secp256k1_context_create(SECP256K1_CONTEXT_NONE), secp256k1_context_destroy};
};

TEST_F(Libsecp256k1, GivesTheSameVerdicts) {
  std::vector<Judged> fixed, recoverable;
  for (unsigned i = 0; i < 200; ++i) {
    Sample sample = sign(i);
    recoverable.push_back({sample, accepts(sample) && std::ranges::equal(key_of(sample), sample.key)});
    sample.signature.pop_back();
    fixed.push_back({sample, accepts(sample)});
  }
  expect_agreement(secp256k1, fixed, Rules::libsecp256k1);
  expect_agreement(secp256k1_v, recoverable, Rules::libsecp256k1);
}

TEST_F(Libsecp256k1, RecoversTheSameKeys) {
  std::vector<Sample> samples(300);
  std::vector<RecoveryItem> items;
  std::vector<RecoveredKey> expected;
  for (unsigned i = 0; i < samples.size(); ++i) {
    samples[i] = sign(i);
    items.push_back({samples[i].message, samples[i].signature});
    expected.push_back(key_of(samples[i]));
  }
  ThreadPool pool(3);
  for (const Target target : supported_targets()) {
    std::vector<RecoveredKey> keys(items.size());
    std::vector<Verdict> out(items.size());
    EXPECT_FALSE(recover_each(items, keys, out, {.target = target, .executor = pool.executor()}));
    EXPECT_EQ(keys, expected) << target_name(target);
    for (size_t i = 0; i < out.size(); ++i) ASSERT_EQ(static_cast<bool>(out[i]), expected[i][0] == 4) << i;
  }
}

TEST_F(Libsecp256k1, RecoveryThatFailsAsAWholeLeavesNoKey) {
  const Sample sample = sign(0);
  const std::vector<RecoveryItem> items(64, {sample.message, sample.signature});
  const std::vector<RecoveredKey> none(items.size()), found(items.size(), key_of(sample));
  ASSERT_NE(found, none);
  std::vector<Verdict> out(items.size());

  auto skips_the_first = [](size_t count, Task task) {
    for (size_t i = 1; i < count; ++i) task(i);
  };
  std::vector<RecoveredKey> keys = found;
  EXPECT_EQ(recover_each(items, keys, out, {.executor = {skips_the_first, 2}}).reason(), Reason::unchecked);
  EXPECT_EQ(keys, none);
  keys = found;
  EXPECT_EQ(recover_each(items, keys, std::span(out).first(1), {}).reason(), Reason::output_size);
  EXPECT_EQ(keys, none);
  keys = found;
  EXPECT_EQ(recover_each(items, keys, out, {.rules = Rules::zip215}).reason(), Reason::unsupported_rules);
  EXPECT_EQ(keys, none);
}

}  // namespace
}  // namespace halfscalar::trust
