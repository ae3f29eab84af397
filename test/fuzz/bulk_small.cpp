// The bulk property on the small curves, which are signed with the model's arithmetic.
#include "fuzz/bulk.hpp"
#include "fuzz/eddsa_forger.hpp"
#include "fuzz/small_curves.hpp"

namespace halfscalar::trust {
namespace {

using std::size_t, std::uint8_t;
using test::BigInt;

Sample honest_eddsa(size_t number) {
  static const std::vector<Sample> samples = [] {
    test::ToySigner signer = test::ToySigner::of<SmallEdDsa>();
    Random random(0);
    std::vector<Sample> made;
    for (size_t i = 0; i < Source::samples; ++i) {
      if (i % Source::messages_each == 0) signer.next_key();
      const auto [key, message, signature] = signer.sign(random_buffer(random, i % 100));
      made.push_back({key, message, signature});
    }
    return made;
  }();
  return samples[number];
}

/// Its keys and nonces are small numbers, so sums often meet equal and opposite points.
class EcdsaSigner {
 public:
  /// Of a coordinate and of a scalar. A digest is longer, and only that many of its bytes count.
  static constexpr size_t size = 17, digest_size = 20;

  EcdsaSigner() {
    while (multiples_.size() <= Source::signers)
      multiples_.push_back(curve_.add(multiples_.back(), curve_.base));
  }

  Sample honest(size_t number) const {
    Random random(number);
    const size_t key = 1 + number / Source::messages_each, nonce = 1 + random() % Source::signers;
    return sign(key, key % 2 == 0 ? Tag::compressed : Tag::uncompressed, nonce,
                random_buffer(random, digest_size), false);
  }

  /// With any form of key, either s, and sometimes a digest of 0 or a wrong v.
  Sample forged(Random& random) const {
    const size_t key = 1 + random() % 4, nonce = 1 + random() % 4;
    const auto tag = static_cast<Tag>(2 + 2 * (random() % 3));
    const Buffer digest = random() % 4 == 0 ? Buffer(digest_size) : random_buffer(random, digest_size);
    Sample sample = sign(key, tag, nonce, digest, random() % 2 == 0);
    if (random() % 2 == 0) sample.signature.back() = static_cast<uint8_t>(random() % 5);
    return sample;
  }

 private:
  enum class Tag : uint8_t { compressed = 2, uncompressed = 4, hybrid = 6 };

  static void append(Buffer& out, const BigInt& x) {
    for (size_t i = size; i-- > 0;) out.push_back(static_cast<uint8_t>(x >> 8 * i & 0xff));
  }

  Sample sign(size_t key, Tag tag, size_t nonce, const Buffer& digest, bool high_s) const {
    const test::ModelPoint &a = multiples_[key], &r = multiples_[nonce];
    const BigInt& order = curve_.order;
    BigInt z = 0;
    for (size_t i = 0; i < size; ++i) z = z << 8 | digest[i];
    const BigInt s = (z + r.x * key) * test::big_inverse(nonce, order) % order;
    const bool negates = (s > order / 2) != high_s;

    Sample sample{{static_cast<uint8_t>(tag)}, digest, {}};
    if (tag != Tag::uncompressed && curve_.is_odd(a)) ++sample.key[0];
    append(sample.key, a.x);
    if (tag != Tag::compressed) append(sample.key, a.y);
    append(sample.signature, r.x % order);
    append(sample.signature, negates ? order - s : s);
    sample.signature.push_back(
        static_cast<uint8_t>((r.x >= order ? 2 : 0) + (curve_.is_odd(r) != negates ? 1 : 0)));
    return sample;
  }

  test::ModelCurve curve_ = test::ModelCurve::of<SmallWeierstrass>();
  std::vector<test::ModelPoint> multiples_{1};
};

const EcdsaSigner& ecdsa_signer() {
  static const EcdsaSigner signer;
  return signer;
}

constexpr Source eddsa = {&small_eddsa, honest_eddsa, forge_eddsa<SmallEdDsa>,
                          [](Sample& sample) -> uint8_t& { return sample.signature[SmallEdDsa::key_size]; }};
constexpr Source ecdsa = {&small_ecdsa, [](size_t number) { return ecdsa_signer().honest(number); },
                          [](Random& random) { return ecdsa_signer().forged(random); },
                          [](Sample& sample) -> uint8_t& { return sample.message[EcdsaSigner::size - 1]; }};

bool check(Bytes input) {
  static Stock stocks[] = {Stock(eddsa), Stock(ecdsa)};
  return check_bulk(input, stocks, {.medium = 40, .large = 250});
}

}  // namespace

constinit const Property small_bulk{"small_bulk", check, generate_bulk};

}  // namespace halfscalar::trust
