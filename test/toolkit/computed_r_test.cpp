// Signatures that carry h and s: Zilliqa's, and Ed25519's rewritten in that form.
#include <algorithm>

#include <gtest/gtest.h>
#include <sodium.h>
#include <zilliqa.hpp>

#include <ed25519/ed25519.hpp>

#include "support/secp256k1_oracle.hpp"
#include "support/signers.hpp"
#include "toolkit/recorded.hpp"

namespace halfscalar::test {
namespace {

using example::Zilliqa;

TEST(Zilliqa, CraftedCases) {
  const std::vector<Row> rows = edge_rows("zilliqa");
  expect_verdicts(subject_of<Zilliqa>(), rows);
  for (const Row& row : rows) {
    EXPECT_EQ(libsecp256k1_accepts_zilliqa(row), row.valid.at(Rules::standard)) << row.where;
    const Reason reason = Zilliqa::verify(row.key, row.message, row.signature).reason();
    EXPECT_EQ(reason == Reason::r_order, row.kind == "neutral_r") << row.where;
    EXPECT_EQ(reason == Reason::r_out_of_range || reason == Reason::s_out_of_range,
              row.kind == "zero" || row.kind == "order")
        << row.where;
  }
}

/// Two keys sign so often that a batch builds their tables.
TEST(Zilliqa, FreshSignaturesUnderRepeatedKeys) {
  std::vector<Row> rows;
  Zilliqa::Batch batch;
  for (std::uint64_t i = 0; i < 60; ++i) {
    Row& row = rows.emplace_back();
    static_cast<SignedMessage&>(row) = sign_zilliqa(i % 3 == 2 ? i : i % 3, random_bytes(i, 1 + 3 * i));
    if (i % 7 == 6) row.signature[i] ^= 1;
    row.valid[Rules::standard] = i % 7 != 6;
    batch.add(row.key, row.message, row.signature);
  }
  expect_verdicts(subject_of<Zilliqa>(), rows);
  std::vector<Verdict> out(rows.size());
  EXPECT_EQ(batch.verify(out).reason(), Reason::mismatch);
  for (std::size_t i = 0; i < rows.size(); ++i) EXPECT_EQ(static_cast<bool>(out[i]), i % 7 != 6);
}

/// OpenSSL's Ed25519, whose signature has the whole digest h in the place of R.
struct Ed25519WithH {
  using Curve = Edwards25519;
  static constexpr std::size_t key_size = 32, signature_size = 96;

  static auto read_key(const std::uint8_t* key) { return Ed25519::Scheme::read_key(key); }
  static auto read_h(const std::uint8_t* signature) { return from_little_endian<64>(signature); }
  static auto read_s(const std::uint8_t* signature) { return from_little_endian<32>(signature + 64); }

  static Buffer digest(Bytes r, Bytes key, MessageView message) {
    crypto_hash_sha512_state state;
    crypto_hash_sha512_init(&state);
    for (const Bytes part : {r, key}) crypto_hash_sha512_update(&state, part.data(), part.size());
    for (const Bytes part : message) crypto_hash_sha512_update(&state, part.data(), part.size());
    Buffer out(64);
    crypto_hash_sha512_final(&state, out.data());
    return out;
  }

  static FixedInt<8> challenge(Bytes key, const Point<Curve>& r, Bytes /*context*/, MessageView message) {
    auto bytes = to_little_endian<32>(r.y);
    if (r.x.limbs[0] % 2 == 1) bytes[31] |= 0x80;
    return read_h(digest(bytes, key, message).data());
  }

  static constexpr std::optional<Policy> policy(Rules /*rules*/) {
    return PlainEdDsa::policy(Rules::openssl);
  }
};

/// Its keys and R have every order that a point can have, and R must come out exactly.
TEST(ComputedR, Ed25519GetsTheVerdictsOfOpenSsl) {
  std::vector<Row> rows;
  std::size_t seen = 0;
  for (Row row : edge_rows("ed25519")) {
    if (row.scheme != "ed25519" || row.signature.size() != 64 || ++seen % 3 != 0) continue;
    Buffer signature = Ed25519WithH::digest({row.signature.data(), 32}, row.key, row.message);
    for (std::size_t i = 32; i < 64; ++i) signature.push_back(row.signature[i]);
    row.signature = signature, row.valid[Rules::standard] = row.valid.at(Rules::openssl);
    rows.push_back(row);
  }
  const auto is_valid = [](const Row& row) { return row.valid.at(Rules::standard); };
  ASSERT_GT(std::ranges::count_if(rows, is_valid), 30);

  // h + order gives the same R, and must not be a second signature.
  Row twin = *std::ranges::find_if(rows, is_valid);
  const auto h = to_little_endian<64>(Ed25519WithH::read_h(twin.signature.data()) + Edwards25519::order);
  std::ranges::copy(h, twin.signature.begin());
  twin.valid[Rules::standard] = false;
  rows.push_back(twin);
  expect_verdicts(subject_of<Verifier<Ed25519WithH>>(), rows);
}

TEST(ToBytes, AnySizeInEitherOrder) {
  constexpr auto x = 0x0a090807060504030201_int;
  EXPECT_EQ(to_hex(to_little_endian<10>(x)), "0102030405060708090a");
  EXPECT_EQ(to_hex(to_big_endian<10>(x)), "0a090807060504030201");
  EXPECT_EQ(to_hex(to_big_endian<18>(x)), "00000000000000000a090807060504030201");
  EXPECT_EQ(to_hex(to_big_endian<3>(x)), "030201");
  static_assert(to_little_endian<18>(x)[17] == 0 && to_big_endian<9>(x)[0] == 9);
}

}  // namespace
}  // namespace halfscalar::test
