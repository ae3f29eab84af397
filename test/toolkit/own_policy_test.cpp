// Options::policy, on the crafted cases of Ed25519. The expected verdicts come from those recorded for ZIP
// 215 and OpenSSL, and from what libsodium's group law says of the points.
#include <algorithm>
#include <cstdlib>

#include <gtest/gtest.h>
#include <sodium.h>

#include <ed25519/ed25519.hpp>
#include <halfscalar/api/key_cache.hpp>

#include "solana_rules.hpp"
#include "toolkit/recorded.hpp"

namespace halfscalar::test {
namespace {

struct PointFacts {
  bool canonical, small_order, zero_x;

  /// Requires: the bytes decode under ZIP 215.
  explicit PointFacts(const std::uint8_t* bytes) {
    const Buffer neutral = from_hex("01" + std::string(62, '0'));
    const auto sum = [](const std::uint8_t* p, const std::uint8_t* q) {
      Buffer out(32);
      EXPECT_EQ(crypto_core_ed25519_add(out.data(), p, q), 0);
      return out;
    };
    canonical = std::equal(bytes, bytes + 32, sum(bytes, neutral.data()).begin());
    const Buffer twice = sum(bytes, bytes), four_times = sum(twice.data(), twice.data());
    zero_x = twice == neutral;
    small_order = sum(four_times.data(), four_times.data()) == neutral;
  }

  bool pass(bool takes_noncanonical, bool takes_small_order, bool takes_zero_x) const {
    return (canonical || takes_noncanonical) && (!small_order || takes_small_order) &&
           (!zero_x || takes_zero_x);
  }
};

struct Known {
  Row row;
  /// Those of the key and of R, if the row is valid under ZIP 215, which accepts all that any policy does.
  std::vector<PointFacts> points;
};

const std::vector<Known>& known_rows() {
  static const std::vector<Known> all = [] {
    std::vector<Known> known;
    for (const Row& row : edge_rows("ed25519")) {
      known.push_back({row, {}});
      if (row.valid.at(Rules::zip215))
        known.back().points = {PointFacts(row.key.data()), PointFacts(row.signature.data())};
    }
    return known;
  }();
  return all;
}

/// The rows for which the table settles the verdict under this policy, with that verdict. Without
/// HALFSCALAR_FULL_SWEEPS, only every `stride`th from `first` on.
std::vector<Row> rows_under(const Policy& policy, std::size_t first, std::size_t stride) {
  if (std::getenv("HALFSCALAR_FULL_SWEEPS") != nullptr) first = 0, stride = 1;
  std::vector<Row> rows;
  for (std::size_t i = first; i < known_rows().size(); i += stride) {
    const auto& [row, points] = known_rows()[i];
    const bool passes = !points.empty() &&
                        points[0].pass(policy.noncanonical_key, policy.small_order_key, policy.zero_x) &&
                        points[1].pass(policy.noncanonical_r, policy.small_order_r, policy.zero_x);
    if (passes && !policy.cofactored && !points[1].canonical) continue;  // OpenSSL never tries its equation.
    rows.push_back(row);
    rows.back().valid = {{Rules::standard, passes && (policy.cofactored || row.valid.at(Rules::openssl))}};
  }
  return rows;
}

TEST(OwnPolicy, SolanasAmendedProposalOnEveryCall) {
  const std::vector<Row> rows = rows_under(example::solana_policy, 0, 1);
  const Options options{.policy = example::solana_policy};
  Subject subject = subject_of<Ed25519>();
  subject.run = [](Call call, Keys keys, std::span<const Row* const> some, Options chosen) {
    chosen.policy = example::solana_policy;
    return run_call<Ed25519>(call, keys, some, chosen);
  };
  subject.key_status = [&](Bytes key) { return Ed25519::prepare(key, KeySize::compact).status(options); };
  subject.targets = {best_target()};
  expect_verdicts(subject, rows);

  KeyCache<Ed25519> cache(1 << 20);
  for (const Row& row : rows) {
    EXPECT_EQ(static_cast<bool>(cache.verify(row.key, row.message, row.signature, options)),
              row.valid.at(Rules::standard));
  }
  // None of the named sets has these verdicts.
  for (const Rules rules : all_rules) {
    EXPECT_TRUE(std::ranges::any_of(rows, [&](const Row& row) {
      return static_cast<bool>(Ed25519::verify(row.key, row.message, row.signature, {.rules = rules})) !=
             row.valid.at(Rules::standard);
    }));
  }
}

TEST(OwnPolicy, AllSixtyFour) {
  const std::vector<Target> targets = supported_targets();
  for (unsigned bits = 0; bits < 64; ++bits) {
    const auto bit = [&](unsigned place) { return (bits >> place) % 2 == 1; };
    const Policy policy{bit(0), bit(1), bit(2), bit(3), bit(4), bit(5)};
    const std::vector<Row> rows = rows_under(policy, bits % 17, 17);
    std::vector<const Row*> some;
    some.reserve(rows.size());
    for (const Row& row : rows) some.push_back(&row);
    const Options options{.target = targets[bits / 3 % targets.size()], .policy = policy};
    const Call calls[] = {Call::single, Call::each, Call::batch};
    const auto got =
        run_call<Ed25519>(calls[bits % 3], bits % 7 == 0 ? Keys::prepared : Keys::raw, some, options);
    for (std::size_t i = 0; i < rows.size(); ++i)
      ASSERT_EQ(static_cast<bool>(got[i]), rows[i].valid.at(Rules::standard))
          << bits << ": " << rows[i].where;
  }
}

TEST(OwnPolicy, IsRefusedBesideANamedSet) {
  EXPECT_EQ(Ed25519::verify({}, {}, {}, {.rules = Rules::zip215, .policy = Policy{}}).reason(),
            Reason::unsupported_rules);
}

TEST(OwnPolicy, DecidesAPreparedKeysStatus) {
  const Buffer neutral = from_hex("01" + std::string(62, '0'));
  const Ed25519::PreparedKey key = Ed25519::prepare(neutral, KeySize::compact);
  EXPECT_EQ(key.status({.policy = example::solana_policy}).reason(), Reason::key_order);
  EXPECT_TRUE(key.status({.policy = Policy{.small_order_key = true}}));
}

}  // namespace
}  // namespace halfscalar::test
