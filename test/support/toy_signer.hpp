// Signs on any curve, with none of the library's arithmetic. For tests and benchmarks only: keys and
// nonces advance by a fixed step, which makes a signature cost two additions and gives the key away.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <halfscalar/core/bytes.hpp>

#include "support/model_curve.hpp"

namespace halfscalar::test {

struct ToySignature {
  std::vector<std::uint8_t> key, message, signature;
};

/// For EdDsa without a prehash, and for any scheme that lays out its points and integers as EdDsa does.
class ToySigner {
  using Buffer = std::vector<std::uint8_t>;

 public:
  template <class Scheme>
  static ToySigner of(std::uint64_t seed = 1) {
    return ToySigner(ModelCurve::of<typename Scheme::Curve>(), Scheme::key_size, seed,
                     [](const ToySignature& entry, Bytes context) {
                       typename Scheme::Hash hash{};
                       Scheme::write_prefix(hash, entry.key, entry.signature, context);
                       hash.update(entry.message);
                       Buffer digest(Scheme::Hash::digest_size);
                       hash.finish(digest.data());
                       return digest;
                     });
  }

  const ModelCurve& curve() const { return curve_; }

  void next_key() { advance(key_); }

  /// Under the current key. The small-order points are added to A and R before these are hashed, so the
  /// cofactored equation still holds.
  ToySignature sign(Bytes message, Bytes context = {}, const ModelPoint& key_torsion = {},
                    const ModelPoint& r_torsion = {}) {
    advance(nonce_);
    ToySignature entry{encode(shifted(key_.point, key_torsion)), Buffer(message.begin(), message.end()),
                       encode(shifted(nonce_.point, r_torsion))};
    entry.signature.resize(2 * size_);
    write(&entry.signature[size_], (nonce_.scalar + challenge(entry, context) * key_.scalar) % curve_.order);
    return entry;
  }

  /// Valid signatures of random messages, each under a key of its own.
  std::vector<ToySignature> sign_many(std::size_t count, std::size_t message_size = 32, Bytes context = {}) {
    std::vector<ToySignature> entries;
    Buffer message(message_size);
    while (entries.size() < count) {
      for (std::uint8_t& byte : message) byte = static_cast<std::uint8_t>(random_());
      next_key();
      entries.push_back(sign(message, context));
    }
    return entries;
  }

  BigInt challenge(const ToySignature& entry, Bytes context = {}) const {
    const Buffer digest = hash_(entry, context);
    BigInt h = 0;
    for (std::size_t i = digest.size(); i-- > 0;) h = h << 8 | digest[i];
    return h % curve_.order;
  }

  Buffer encode(const ModelPoint& point) const {
    Buffer bytes(size_);
    write(bytes.data(), curve_.kept(point));
    if (curve_.is_odd(point)) bytes.back() |= 0x80;
    return bytes;
  }

  /// Fills the size of a key, low byte first.
  void write(std::uint8_t* out, BigInt x) const {
    for (std::size_t i = 0; i < size_; ++i, x >>= 8) out[i] = static_cast<std::uint8_t>(x & 0xff);
  }

 private:
  using HashFunction = Buffer (*)(const ToySignature&, Bytes context);

  struct Multiple {
    BigInt scalar;
    ModelPoint point;
  };

  ToySigner(ModelCurve curve, std::size_t size, std::uint64_t seed, HashFunction hash)
      : curve_(std::move(curve)), size_(size), hash_(hash), random_(seed) {
    step_.scalar = 1 + uniform_below(random_, curve_.order - 1);
    step_.point = curve_.multiply(step_.scalar, curve_.base);
    key_ = step_;
    nonce_ = {1, curve_.base};
  }

  void advance(Multiple& multiple) const {
    multiple = {(multiple.scalar + step_.scalar) % curve_.order, curve_.add(multiple.point, step_.point)};
  }

  ModelPoint shifted(const ModelPoint& point, const ModelPoint& torsion) const {
    return torsion.neutral ? point : curve_.add(point, torsion);
  }

  ModelCurve curve_;
  std::size_t size_;
  HashFunction hash_;
  Random random_;
  Multiple step_, key_, nonce_;
};

}  // namespace halfscalar::test
