// The verifiers that the compiled target lacks: the paper's plans, mixed plans, and a caller's own hash.
#include <cstring>

#include <gtest/gtest.h>
#include <sodium.h>

#include <bip340/bip340.hpp>
#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>

#include "support/signers.hpp"
#include "support/targets.hpp"
#include "verify/adapter.hpp"
#include "verify/floating_point.hpp"

namespace halfscalar::test {
namespace {

/// A hash with no lane form.
class Blake2b {
 public:
  static constexpr std::size_t digest_size = 64;

  Blake2b() noexcept { crypto_generichash_blake2b_init(&state_, nullptr, 0, digest_size); }
  void update(Bytes bytes) noexcept {
    crypto_generichash_blake2b_update(&state_, bytes.data(), bytes.size());
  }
  void finish(std::uint8_t* digest) noexcept {
    crypto_generichash_blake2b_final(&state_, digest, digest_size);
  }

 private:
  crypto_generichash_blake2b_state state_;
};

/// Its digest is the last two bytes of the message, so a test picks the challenge.
struct ShortHash {
  static constexpr std::size_t digest_size = 2;
  std::uint8_t last[2] = {};

  void update(Bytes bytes) noexcept {
    for (const std::uint8_t byte : bytes) last[0] = last[1], last[1] = byte;
  }
  void finish(std::uint8_t* digest) const noexcept { digest[0] = last[0], digest[1] = last[1]; }
};

/// The classic R = sB + eA, with a short e.
struct NegatedChallenge : EdDsa<Edwards25519, ShortHash> {
  static auto read_challenge(const std::uint8_t* digest) noexcept {
    return Edwards25519::order - FixedInt<4>{{from_little_endian<2>(digest).limbs[0]}};
  }
};

/// With R = B and s = 1, the errors are hA and 2h(-A), and halving often gives them coefficients 2t and t.
template <class Scheme>
void expect_no_cancelling() {
  using V = Verifier<Scheme, PaperPlan>;
  std::uint8_t one[32] = {1}, key[32], opposite[32], signature[64] = {};
  ASSERT_EQ(crypto_scalarmult_ed25519_base_noclamp(signature, one), 0);
  signature[32] = 1;
  ASSERT_EQ(crypto_core_ed25519_add(key, signature, signature), 0);
  std::memcpy(opposite, key, sizeof key);
  opposite[31] ^= 0x80;
  for (std::uint8_t h = 1; h < 40; ++h) {
    const std::uint8_t first[2] = {h}, second[2] = {static_cast<std::uint8_t>(2 * h)};
    const typename V::Item items[] = {{key, first, signature}, {opposite, second, signature}};
    EXPECT_EQ(V::verify_batch(items).reason(), Reason::mismatch) << int{h};
  }
}

TEST(HalfSizeCombiner, ShortChallengesInASmallRatioDoNotCancel) {
  expect_no_cancelling<EdDsa<Edwards25519, ShortHash>>();
  expect_no_cancelling<NegatedChallenge>();
}

#if HALFSCALAR_X86_64 || HALFSCALAR_AARCH64
/// SHA-512 that computes with doubles of its own, as far as the environment can tell.
struct WatchfulHash {
  static constexpr std::size_t digest_size = Sha512::digest_size;
  static inline std::size_t calls = 0, strange_environments = 0;

  Sha512 hash;

  void update(Bytes bytes) noexcept { hash.update(bytes); }
  void finish(std::uint8_t* digest) noexcept {
    ++calls;
    strange_environments += (environment() & ~overflow_flag) != upward ? 1U : 0U;
    set_environment(environment() | overflow_flag);
    hash.finish(digest);
  }
};

TEST(OwnHash, RunsInTheCallersFloatingPointEnvironment) {
  using V = Verifier<EdDsa<Edwards25519, WatchfulHash>>;
  const std::vector<SignedMessage> signed_messages = sign_many("ed25519", 40, 40);
  std::vector<V::Item> items;
  items.reserve(signed_messages.size());
  for (const SignedMessage& whole : signed_messages)
    items.push_back({whole.key, whole.message, whole.signature});
  std::vector<Verdict> out(items.size());
  for (const Target target : supported_targets()) {
    const Environment callers(upward);
    WatchfulHash::calls = 0;
    EXPECT_TRUE(V::verify_each(items, out, {.target = target}));
    EXPECT_EQ(environment(), upward | overflow_flag) << "The hash's flag must stay.";
    EXPECT_TRUE(V::verify_batch(items, {.target = target}));
    EXPECT_TRUE(V::verify(items[0].key, items[0].message, items[0].signature, {.target = target}));
    EXPECT_GT(WatchfulHash::calls, 2 * items.size());
    EXPECT_EQ(WatchfulHash::strange_environments, 0U) << target_name(target);
  }
}
#endif

template <class Halver, SingleMethod Single, Combiner How, MsmMethod Msm>
using Mixed = Ed25519::With<MixedPlan<Halver, Single, How, Msm>>;

template <class V>
void add_named_plans(std::vector<Listing>& all, const char* scheme, std::size_t thinning) {
  all.push_back(listing<typename V::template With<PaperPlan>>(scheme, "paper", thinning));
  all.push_back(listing<typename V::template With<DsmBPlan>>(scheme, "dsm_b", 2 * thinning + 1));
  all.push_back(listing<typename V::template With<QsmBPlan>>(scheme, "qsm_b", 4 * thinning + 1));
  all.push_back(
      listing<typename V::template With<DsmBDoublePrePlan>>(scheme, "dsm_b_double_pre", 4 * thinning + 1));
}

}  // namespace

std::vector<Listing> listed_verifiers() {
  using enum SingleMethod;
  using enum Combiner;
  using enum MsmMethod;
  std::vector<Listing> all = emulated_verifiers();
  add_named_plans<Ed25519>(all, "ed25519", 11);
  add_named_plans<Ed448>(all, "ed448", 53);
  add_named_plans<Bip340>(all, "bip340", 23);
  all.insert(
      all.end(),
      {
          listing<Verifier<EdDsa<Edwards25519, Blake2b>>>("ed25519blake2b", "fastest", 23),
          listing<Ed25519ctx::With<PaperPlan>>("ed25519ctx", "paper", 61),
          listing<Ed25519ph::With<PaperPlan>>("ed25519ph", "paper", 61),
          listing<Ed448ph::With<PaperPlan>>("ed448ph", "paper", 127),
          listing<Mixed<LehmerHalver, fastest, half_size, pippenger>>("ed25519", "mixed/lehmer", 23),
          listing<Mixed<ReduceBasisHalver, qsm_b, half_size, straus>>("ed25519", "mixed/reduce_basis", 47),
          listing<Mixed<LagrangeHalver, fastest, half_size, automatic>>("ed25519", "mixed/lagrange", 47),
          listing<Mixed<EuclidHalver, qsm_b_b_prime, independent, straus>>("ed25519", "mixed/euclid", 47),
          listing<Mixed<HgcdHalver, qsm_b_b_prime, independent, pippenger>>("ed25519", "mixed/hgcd", 47),
      });
  return all;
}

}  // namespace halfscalar::test
