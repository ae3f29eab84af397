// The CPU decides which of its two chains avx512_ifma takes for one signature, so this runs both.
#include <gtest/gtest.h>

#include <ed25519/ed25519.hpp>

#include "support/vectors.hpp"

namespace halfscalar::test {
namespace {

#if HALFSCALAR_HAS_AVX512_IFMA
TEST(OneSignatureInIfma, TheNarrowChainAndTheWideOneAgree) {
  if (!is_supported(Target::avx512_ifma)) GTEST_SKIP() << "This CPU lacks the target.";
  using S = Ed25519::Scheme;
  using Curve = Edwards25519;
  std::size_t valid = 0, step = 0;
  for (const Row& row : edge_rows("ed25519")) {
    if (row.scheme != "ed25519" || step++ % 5 != 0) continue;
    detail::Claim<detail::EncodingOf<S>> claim{};
    detail::read_claim<S>(claim, row.key, Verdict{Reason::valid}, row.signature, *S::policy(Rules::zip215));
    Point<Curve> points[2];
    const auto* const only = &claim;
    if (!claim.status || detail::portable::decode_claims(&points, &only, 1) != 3) continue;
    Sha512 hash;
    S::write_prefix(hash, row.key, row.signature, {});
    hash.update(row.message);
    std::uint8_t digest[Sha512::digest_size];
    hash.finish(digest);
    const auto h = detail::CurveTraits<Curve>::Scalars::reduce(S::read_challenge(digest));
    const auto equation = detail::HalvedEquation<Curve>::of<LehmerHalver>(claim.s, h, true);
    const bool expected = row.valid.at(Rules::zip215);
    EXPECT_EQ(detail::ifma256::holds_by_coordinates(equation, points, true), expected) << row.kind;
    EXPECT_EQ(detail::avx512_ifma::holds_by_coordinates(equation, points, true), expected) << row.kind;
    valid += expected ? 1 : 0;
  }
  EXPECT_GT(valid, 0U);
}
#else
TEST(OneSignatureInIfma, TheNarrowChainAndTheWideOneAgree) { GTEST_SKIP() << "This build lacks the target."; }
#endif

}  // namespace
}  // namespace halfscalar::test
