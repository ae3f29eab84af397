// The fuzzers' properties, on seeded inputs.
#include "fuzz/properties.hpp"

#include <gtest/gtest.h>

namespace halfscalar::trust {
namespace {

void expect_holds(const Property& property, unsigned count) {
  unsigned good = 0;
  for (unsigned seed = 0; seed < count; ++seed) {
    Random random(seed);
    const Buffer input = property.generate(random);
    ASSERT_NO_THROW(good += property.check(input) ? 1U : 0U) << "seed " << seed;
  }
  EXPECT_GT(good, count / 10);
  EXPECT_LT(good, count - count / 10);
  EXPECT_NO_THROW(property.check({}));
}

TEST(Property, EveryPathAgreesWithOtherLibraries) { expect_holds(paths, 400); }
TEST(Property, BulkCallsAgreeWithVerify) { expect_holds(bulk, 80); }
TEST(Property, ArithmeticAgreesWithBoost) { expect_holds(arithmetic, 1500); }
TEST(Property, ReadersGiveAValueOrACause) { expect_holds(readers, 2000); }
TEST(Property, DerIsReadAsOpenSslReadsIt) { expect_holds(der_reader, 50000); }

}  // namespace
}  // namespace halfscalar::trust
