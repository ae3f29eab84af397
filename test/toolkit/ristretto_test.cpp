// sr25519 against schnorrkel, and its Ristretto decoder against libsodium's.
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>
#include <sodium.h>

#include <halfscalar/group/points.hpp>
#include <sr25519/sr25519.hpp>

#include "support/targets.hpp"
#include "toolkit/recorded.hpp"

namespace halfscalar::test {
namespace {

TEST(Sr25519, AgreesWithSchnorrkel) { expect_verdicts(subject_of<Sr25519>(), edge_rows("sr25519"), 4); }

TEST(Sr25519, NamesASignatureWithoutItsMark) {
  Row row = edge_rows("sr25519").front();
  row.signature[63] &= 0x7f;
  const Verdict verdict = Sr25519::verify(row.key, row.message, row.signature, {.context = row.context});
  EXPECT_EQ(verdict.reason(), Reason::signature_encoding);
  EXPECT_NE(std::string_view{verdict.message()}.find("last bit is clear"), std::string_view::npos);
}

TEST(Sr25519, RefusesAMessageThatMerlinCannotFrame) {
  const Row row = edge_rows("sr25519").front();
  const Buffer part(1 << 20);
  const std::vector<Bytes> parts(1 << 12, part);
  const MessageView too_long(parts), fitting{Bytes{row.message}};
  EXPECT_EQ(Sr25519::verify(row.key, too_long, row.signature).reason(), Reason::message_refused);

  const Sr25519::Item good{row.key, fitting, row.signature}, bad{row.key, too_long, row.signature};
  const std::vector<Sr25519::Item> items = {good, bad, good, good};
  std::vector<Verdict> out(items.size());
  for (const Target target : supported_targets()) {
    EXPECT_FALSE(Sr25519::verify_each(items, out, {.context = row.context, .target = target}));
    for (std::size_t i = 0; i < out.size(); ++i)
      EXPECT_EQ(out[i].reason(), i == 1 ? Reason::message_refused : Reason::valid);
  }
}

TEST(Sr25519, RefusesAContextThatMerlinCannotFrame) {
  if constexpr (sizeof(std::size_t) <= 4) GTEST_SKIP() << "No buffer is that long";
  const Row row = edge_rows("sr25519").front();
  const Bytes context{row.key.data(), static_cast<std::size_t>(std::uint64_t{1} << 32)};  // It is not read.
  EXPECT_EQ(Sr25519::verify(row.key, row.message, row.signature, {.context = context}).reason(),
            Reason::message_refused);
}

void append(Buffer& bytes, const FixedInt<4>& x) {
  for (std::size_t i = 0; i < 32; ++i)
    bytes.push_back(static_cast<std::uint8_t>(x.limbs[i / 8] >> (i % 8 * 8)));
}

/// Signs the empty message under these spellings of the key and of R, whose logarithms are 1 and `nonce`.
Row signed_as(const FixedInt<4>& key, const FixedInt<4>& r, std::uint64_t nonce) {
  using Scalars = PrimeField<Edwards25519::order>;
  Row row;
  append(row.key, key);
  append(row.signature, r);
  const auto h = Sr25519::Scheme::challenge(row.key, row.signature, {}, {}).value_or(FixedInt<8>{});
  append(row.signature, Scalars::add({{nonce}}, Scalars::from_integer(h)));
  row.signature.back() |= 0x80;
  return row;
}

/// 2p - s is even and fits 32 bytes, so only its size tells it from s. p - 1 would decode to a point of order
/// 4, which stands for the neutral element. Each signature is right but for that.
TEST(Sr25519, RefusesEvenSpellingsThatAreNotCanonical) {
  constexpr FixedInt<4> p = Edwards25519::p,
                        base = 0x762d8de04559a6b68ddd82a56a0be3585f5100c561a984a8714ebc6a0aaef2e2_int;
  const auto expect = [](const Row& row, Reason reason) {
    const Sr25519::PreparedKey prepared = Sr25519::prepare(row.key, KeySize::compact);
    for (const Target target : supported_targets()) {
      EXPECT_EQ(Sr25519::verify(row.key, {}, row.signature, {.target = target}).reason(), reason);
      EXPECT_EQ(Sr25519::verify(prepared, {}, row.signature, {.target = target}).reason(), reason);
    }
  };
  expect(signed_as(base, base, 1), Reason::valid);
  expect(signed_as(base, {}, 0), Reason::valid);
  expect(signed_as(p + p - base, base, 1), Reason::key_encoding);
  expect(signed_as(base, p + p - base, 1), Reason::r_encoding);
  expect(signed_as(base, p + p, 0), Reason::r_encoding);
  expect(signed_as(base, p - FixedInt<4>{{1}}, 0), Reason::r_encoding);
}

TEST(Sr25519, AStreamSaysWhenItCannotKeepTheMessage) {
  const Row row = edge_rows("sr25519").front();
  Sr25519::Stream stream(row.key, row.signature, {.context = row.context});
  stream.update(Bytes{row.key.data(), ~std::size_t{0} / 2});  // It is refused before it is read.
  stream.update(row.message);
  EXPECT_EQ(stream.finish().reason(), Reason::out_of_memory);
}

/// Neighbours in a vector differ by whole blocks, and the longest pass what a transcript lets wait.
TEST(Sr25519, TranscriptsInLanesAgreeWithSingleOnes) {
  using Scalars = PrimeField<Edwards25519::order>;
  const Buffer base = from_hex("e2f2ae0a6abc4e71a884a961c500515f58e30b6aa582dd8db6a65945e08d2d76"),
               text(900, 'm');
  std::vector<Buffer> signatures(text.size(), base);
  std::vector<Sr25519::Item> items;
  for (Buffer& signature : signatures) {
    const Bytes message{text.data(), items.size() * 131 % text.size()};
    const auto h = Sr25519::Scheme::challenge(base, base, {}, MessageView(message)).value();
    const auto s = Scalars::add(Scalars::one(), Scalars::from_integer(h));  // The secret and the nonce are 1.
    for (std::size_t i = 0; i < 32; ++i)
      signature.push_back(static_cast<std::uint8_t>(s.limbs[i / 8] >> (i % 8 * 8)));
    signature.back() |= 0x80;
    items.push_back({base, message, signature});
  }
  for (const Target target : supported_targets())
    EXPECT_TRUE(Sr25519::verify_batch(items, {.target = target}));
}

/// Even integers of 255 bits. About a quarter decode.
std::vector<Buffer> candidates() {
  std::vector<Buffer> all(400, Buffer(32));
  for (std::size_t i = 0; i < all.size(); ++i) {
    const unsigned char seed[randombytes_SEEDBYTES] = {static_cast<unsigned char>(i),
                                                       static_cast<unsigned char>(i >> 8)};
    randombytes_buf_deterministic(all[i].data(), 32, seed);
    all[i][0] &= 0xfe, all[i][31] &= 0x7f;
  }
  // The even square root of -1, which makes a denominator 0.
  all.push_back(from_hex("b0a00e4a271beec478e42fad0618432fa7d7fb3d99004d2b0bdfc14f8024832b"));
  return all;
}

TEST(Ristretto255, DecodesWhatLibsodiumDecodes) {
  const Row row = edge_rows("sr25519").front();
  const std::vector<Buffer> keys = candidates();
  std::vector<Sr25519::Item> items;
  items.reserve(keys.size());
  for (const Buffer& key : keys) items.push_back({key, row.message, row.signature});
  std::vector<Verdict> out(keys.size());
  for (const Target target : supported_targets()) {
    EXPECT_FALSE(Sr25519::verify_each(items, out, {.target = target}));
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const bool decodes = crypto_core_ristretto255_is_valid_point(keys[i].data()) == 1;
      EXPECT_EQ(out[i].reason(), decodes ? Reason::mismatch : Reason::key_encoding) << to_hex(keys[i]);
    }
  }
}

/// `names` lets a prepared key accept R without decoding it, so it must say yes to exactly what decoding
/// does.
TEST(Ristretto255, NamesEachPointOfAnElementAndNoOther) {
  using P = Points<Edwards25519>;
  using F = P::Field;
  const auto quarter = P::recover({});
  ASSERT_TRUE(quarter);
  Point<Edwards25519> point = P::base;
  for (std::uint8_t k = 1; k < 24; ++k, point = P::add(point, P::base)) {
    const std::uint8_t scalar[32] = {k};
    std::uint8_t bytes[32];
    ASSERT_EQ(crypto_scalarmult_ristretto255_base(bytes, scalar), 0);
    const auto s = from_little_endian<32>(bytes);
    Point<Edwards25519> same = point;
    for (int turn = 0; turn < 4; ++turn, same = P::add(same, quarter.value_or(P::neutral))) {
      EXPECT_TRUE(Ristretto255::names({s, false}, same));
      EXPECT_FALSE(Ristretto255::names({s, false}, P::negate(same)));
      EXPECT_FALSE(Ristretto255::names({s, false}, P::add(same, P::base)));
      // 1 / s gives the opposite y, and only its odd x y keeps it from decoding.
      EXPECT_FALSE(Ristretto255::names({F::inverse(s), false}, same));
      EXPECT_FALSE(Ristretto255::names({F::inverse(s), false}, P::negate(same)));
    }
  }
  Point<Edwards25519> small = P::neutral;
  for (int turn = 0; turn < 4; ++turn, small = P::add(small, quarter.value_or(P::neutral))) {
    EXPECT_TRUE(Ristretto255::names({}, small));
    EXPECT_FALSE(Ristretto255::names({F::negate(F::one()), false}, small));
  }
}

}  // namespace
}  // namespace halfscalar::test
