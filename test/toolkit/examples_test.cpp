// The schemes under examples/, against the verdicts of their own implementations.
#include <vector>

#include <gtest/gtest.h>
#include <baby_jubjub.hpp>
#include <frost_ristretto255.hpp>
#include <redpallas.hpp>

#include "toolkit/recorded.hpp"

namespace halfscalar::test {
namespace {

TEST(Examples, FrostAgreesWithItsCrate) {
  expect_verdicts(subject_of<example::Frost>(), edge_rows("frost_ristretto255"), 4);
}

TEST(Examples, RedPallasAgreesWithReddsa) {
  EXPECT_TRUE(check_curve<example::Pallas>());
  expect_verdicts(subject_of<example::RedPallas>(), edge_rows("redpallas"), 8);
}

TEST(Examples, BabyJubjubAgreesWithCircomlibjs) {
  EXPECT_TRUE(check_curve<example::BabyJubjub>());
  std::vector<Row> rows = edge_rows("babyjubjub_poseidon");
  // Our own refusals: a message that is too short, too long, or no field element.
  for (const Buffer& message : {Buffer(31), Buffer(33), Buffer(32, 0xff)}) {
    Row row = rows.front();
    row.kind = row.where = "message", row.message = message, row.valid[Rules::standard] = false;
    EXPECT_EQ(example::PoseidonEdDsa::verify(row.key, row.message, row.signature).reason(),
              Reason::message_refused);
    rows.push_back(row);
  }
  expect_verdicts(subject_of<example::PoseidonEdDsa>(), rows, 8);
}

}  // namespace
}  // namespace halfscalar::test
