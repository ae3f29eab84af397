// Cofactorless batches too small for the 128 sums, in which each entry takes a subgroup test of its own.
#include <vector>

#include <gtest/gtest.h>

#include <ed25519/ed25519.hpp>

#include "support/signers.hpp"
#include "support/targets.hpp"

namespace halfscalar::test {
namespace {

/// The edge rows have errors of every small order. Each stands alone among honest entries, at a place that
/// moves through the lanes. The call wants no culprits, so a row that the cofactored sum lets pass is judged
/// by the subgroup test alone.
TEST(SmallCofactorlessBatch, EdgeRowsKeepTheirVerdicts) {
  using V = Ed25519;
  constexpr Rules rules = Rules::openssl;
  constexpr std::size_t size = 101;
  static_assert(size < detail::fewest_for_bit_sums<V::Scheme::Curve> &&
                size >= detail::eight_lane_costs.batch.fewest_cofactorless);
  const std::vector<SignedMessage> honest = sign_many("ed25519", size, size);
  const std::vector<Target> targets = supported_targets();
  std::size_t turn = 0, only_cofactored = 0;
  for (const Row& row : edge_rows("ed25519")) {
    if (!row.valid.at(Rules::zip215)) continue;
    std::vector<V::Item> items;
    items.reserve(size);
    for (const SignedMessage& entry : honest) items.push_back({entry.key, entry.message, entry.signature});
    items[++turn * 7 % size] = {row.key, row.message, row.signature};
    const Verdict verdict =
        V::verify_batch(items, {.rules = rules, .target = targets[turn % targets.size()]});
    EXPECT_EQ(static_cast<bool>(verdict), row.valid.at(rules)) << row.where;
    only_cofactored += verdict.reason() == Reason::mismatch ? 1U : 0U;
  }
  EXPECT_GT(only_cofactored, 5U);
}

}  // namespace
}  // namespace halfscalar::test
