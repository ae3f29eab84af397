// The hashes against OpenSSL: whole, streamed and in lanes, at every length around their block boundaries.
#define HALFSCALAR_ADD_EMULATED_PASSES

#include <algorithm>
#include <array>
#include <cstdint>
#include <random>
#include <vector>

#include "hash/oracle.hpp"
#include "support/pass_test.hpp"

#include "support/each_pass.hpp"

#define HALFSCALAR_KERNEL_LIST "hash/probe_pass.hpp"
#include <halfscalar/hash/hash.hpp>
#include <halfscalar/target/each_pass.hpp>

namespace halfscalar::test {
namespace {

using detail::HashInput, std::size_t;

struct HashProbe {
  const char* name;
  size_t block_size, digest_size;
  Buffer (*streamed)(std::span<const Bytes> pieces);
  void (*in_lanes[pass_count])(std::uint8_t* digests, const HashInput* inputs, size_t count, size_t fewest);
};

template <class H>
Buffer hash_pieces(std::span<const Bytes> pieces) {
  H hash;
  for (const Bytes piece : pieces) hash.update(piece);
  Buffer digest(H::digest_size);
  hash.finish(digest.data());
  return digest;
}

template <class H>
constexpr HashProbe probe_of(const char* name, size_t block_size) {
  return {name, block_size, H::digest_size, &hash_pieces<H>, HALFSCALAR_IN_EACH_PASS(hash_in_lanes<H>)};
}

constexpr HashProbe hashes[] = {probe_of<Sha256>("SHA256", 64), probe_of<Sha384>("SHA384", 128),
                                probe_of<Sha512>("SHA512", 128), probe_of<Shake256<114>>("SHAKE256", 136),
                                probe_of<Shake256<136>>("SHAKE256", 136)};

Buffer openssl_digest(const HashProbe& hash, Bytes bytes) {
  return test::openssl_digest(hash.name, hash.digest_size, bytes);
}

TEST(Hashes, MatchOpenSslAtEveryLengthHoweverTheInputIsCut) {
  std::mt19937 random(1);
  for (const HashProbe& hash : hashes) {
    for (size_t size = 0; size <= 3 * hash.block_size + 1; ++size) {
      const Buffer bytes = random_bytes(random, size), expected = openssl_digest(hash, bytes);
      for (const size_t wanted : {size_t{0}, size_t{1}, hash.block_size - 1, hash.block_size,
                                  hash.block_size + 1, size_t{random()} % (size + 1)}) {
        const size_t first = std::min(wanted, size), second = random() % (size - first + 1);
        const std::vector<Bytes> pieces = {{bytes.data(), first},
                                           {},
                                           {bytes.data() + first, second},
                                           {bytes.data() + first + second, size - first - second}};
        ASSERT_EQ(hash.streamed(pieces), expected)
            << hash.name << ": " << first << ", " << second << " of " << size;
      }
    }
  }
}

TEST(Hashes, MatchOpenSslOnALongInputByteByByte) {
  std::mt19937 random(2);
  const Buffer bytes = random_bytes(random, 70000);
  std::vector<Bytes> pieces;
  for (const std::uint8_t& byte : bytes) pieces.emplace_back(&byte, 1);
  for (const HashProbe& hash : hashes)
    EXPECT_EQ(hash.streamed(pieces), openssl_digest(hash, bytes)) << hash.name;
}

TEST(HashInput, SaysWhenAPrefixDoesNotFit) {
  const Buffer bytes(HashInput::capacity);
  HashInput input;
  input.update(bytes);
  input.update({});
  EXPECT_TRUE(input.fits());
  input.update({bytes.data(), 1});
  EXPECT_FALSE(input.fits());
  input.update({});
  EXPECT_FALSE(input.fits());
}

class HashLanes : public PassTest {};

/// One lane takes every length in turn. The others have the same, or any, or none, or one much longer.
TEST_P(HashLanes, MatchOpenSslWithAnyMixOfLengths) {
  std::mt19937 random(3);
  for (const HashProbe& hash : hashes) {
    for (size_t size = 0; size <= HashInput::capacity + hash.block_size; size += sanitized ? 3 : 1) {
      const size_t count = 1 + random() % 8, mix = random() % 4, first_lane = random() % count;
      std::array<HashInput, 8> inputs;
      std::array<Buffer, 8> messages;
      Buffer expected;
      for (size_t j = 0; j < count; ++j) {
        const size_t others[] = {size, random() % 600, 0, j == 0 ? 2000 : size};
        const Buffer bytes = random_bytes(random, j == first_lane ? size : others[mix]);
        const size_t prefixes[] = {0, hash.block_size, random() % HashInput::capacity, HashInput::capacity};
        const size_t prefix = std::min(prefixes[random() % 4], bytes.size());
        messages[j].assign(bytes.data() + prefix, bytes.data() + bytes.size());
        inputs[j].update({bytes.data(), prefix});
        inputs[j].set_message(messages[j]);
        for (const std::uint8_t byte : openssl_digest(hash, bytes)) expected.push_back(byte);
      }
      for (const size_t fewest : {size_t{0}, 1 + size % 6}) {
        Buffer digests(expected.size());
        of_this_pass(hash.in_lanes)(digests.data(), inputs.data(), count, fewest);
        ASSERT_EQ(digests, expected) << hash.name << ", size " << size << ", mix " << mix << ", " << fewest;
      }
    }
  }
}

HALFSCALAR_TEST_EACH_PASS(HashLanes);

}  // namespace
}  // namespace halfscalar::test
