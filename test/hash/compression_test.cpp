// Each of SHA-2's compression functions, against the plain one and OpenSSL.
#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include <halfscalar/hash/hash.hpp>

#include "hash/oracle.hpp"
#include "support/guarded.hpp"

namespace halfscalar::test {
namespace {

using detail::HashCode, std::size_t;

struct Subject {
  const char *hash, *code;
  size_t block_size;
  bool (*is_chosen)();
  /// Of the bytes before `cut` and then the rest.
  Buffer (*digest)(Bytes bytes, size_t cut);
  /// Whether it and the plain function make the same of these blocks, from a state of their first bytes.
  bool (*agrees_with_plain)(Bytes blocks);
};

template <class Core, HashCode Code>
Subject subject_of(const char* hash, const char* code) {
  return {hash,
          code,
          Core::block_size,
          [] { return detail::choose_compression<Core>(Code).code == Code; },
          [](Bytes bytes, size_t cut) {
            detail::BlockHash<Core, Code> hasher;
            hasher.update({bytes.data(), cut});
            hasher.update({bytes.data() + cut, bytes.size() - cut});
            Buffer digest(Core::digest_size);
            hasher.finish(digest.data());
            return digest;
          },
          [](Bytes blocks) {
            typename Core::Word ours[8], plain[8];
            std::memcpy(ours, blocks.data(), sizeof ours);
            std::memcpy(plain, blocks.data(), sizeof plain);
            const size_t count = blocks.size() / Core::block_size;
            detail::choose_compression<Core>(Code).absorb(ours, blocks.data(), count);
            detail::absorb_plainly<Core>(plain, blocks.data(), count);
            return std::ranges::equal(ours, plain);
          }};
}

template <HashCode Code>
std::vector<Subject> subjects_of(const char* code) {
  return {subject_of<detail::Sha2Core<std::uint32_t>, Code>("SHA256", code),
          subject_of<detail::Sha384Core, Code>("SHA384", code),
          subject_of<detail::Sha2Core<std::uint64_t>, Code>("SHA512", code)};
}

class Compression : public testing::TestWithParam<Subject> {
 protected:
  void SetUp() override {
    if (!subject.is_chosen()) GTEST_SKIP() << "This CPU or build lacks the function.";
  }

  [[nodiscard]] Buffer expected(Bytes bytes) const {
    return openssl_digest(subject.hash, subject.digest({}, 0).size(), bytes);
  }

  const Subject& subject = GetParam();
  std::mt19937 random{1};
};

TEST_P(Compression, MatchesOpenSslAtEveryLengthBesideUnreadablePages) {
  for (size_t size = 0; size <= 6 * subject.block_size + 1; ++size) {
    const Buffer bytes = random_bytes(random, size), digest = expected(bytes);
    for (const Side side : {Side::before_guard, Side::after_guard}) {
      const Guarded copy(bytes, side);
      for (const size_t cut : {size_t{0}, size_t{random()} % (size + 1)})
        ASSERT_EQ(subject.digest(copy.bytes(), cut), digest) << cut << " of " << size;
    }
  }
}

TEST_P(Compression, MatchesOpenSslOnALongMessage) {
  const Buffer bytes = random_bytes(random, 100'001);
  EXPECT_EQ(subject.digest(bytes, 0), expected(bytes));
}

TEST_P(Compression, MatchesThePlainOneFromAnyStateAtEveryAlignment) {
  for (size_t offset = 0; offset < 64; ++offset) {
    for (size_t count = 1; count <= 5; ++count) {
      const size_t size = count * subject.block_size;
      for (const Buffer& bytes :
           {random_bytes(random, offset + size), Buffer(offset + size, 0), Buffer(offset + size, 0xff)})
        ASSERT_TRUE(subject.agrees_with_plain({bytes.data() + offset, size})) << count << " at " << offset;
    }
  }
}

std::string name_of(const testing::TestParamInfo<Subject>& info) {
  return std::string(info.param.hash) + "_" + info.param.code;
}

std::vector<Subject> every_subject() {
  std::vector<Subject> all;
  for (const auto& some :
       {subjects_of<HashCode::plain>("plain"), subjects_of<HashCode::avx2>("avx2"),
        subjects_of<HashCode::avx512>("avx512"), subjects_of<HashCode::instructions>("instructions")})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

INSTANTIATE_TEST_SUITE_P(, Compression, testing::ValuesIn(every_subject()), name_of);

}  // namespace
}  // namespace halfscalar::test
