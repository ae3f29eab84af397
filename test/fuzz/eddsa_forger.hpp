// Builds the EdDSA signatures on which verifiers disagree, with the model's arithmetic.
#pragma once

#include "fuzz/properties.hpp"
#include "support/toy_signer.hpp"

namespace halfscalar::trust {

class EdDsaForger {
  using BigInt = test::BigInt;
  using ModelPoint = test::ModelPoint;

 public:
  explicit EdDsaForger(test::ToySigner signer) : signer_(std::move(signer)) {
    const test::ModelCurve& curve = signer_.curve();
    const std::vector<ModelPoint> torsion = curve.small_order_points();
    for (const ModelPoint& point : torsion) add_every_encoding(point);
    ModelPoint multiple = curve.base;
    for (BigInt scalar = 1; scalar < 4096; scalar *= 2, multiple = curve.add(multiple, multiple)) {
      prime_.push_back({scalar, signer_.encode(multiple)});
      for (const ModelPoint& point : torsion)
        mixed_.push_back({scalar, signer_.encode(curve.add(multiple, point))});
    }
  }

  Sample forge(Random& random) const {
    const BigInt& order = signer_.curve().order;
    const Known &key = pick(random), &r = pick(random);
    test::ToySignature made{key.encoding, random_buffer(random, random() % 150), r.encoding};
    made.signature.resize(2 * r.encoding.size());
    const BigInt errors[] = {1, order, 2 * order};
    const BigInt s = (r.scalar + signer_.challenge(made) * key.scalar) % order;
    signer_.write(&made.signature[r.encoding.size()], random() % 8 == 0 ? s + errors[random() % 3] : s);
    return {made.key, made.message, made.signature};
  }

 private:
  /// scalar * B, plus some point of small order.
  struct Known {
    BigInt scalar;
    Buffer encoding;
  };

  /// With y + p where that fits, and with either sign, which for x = 0 is not canonical either.
  void add_every_encoding(const ModelPoint& point) {
    Buffer bytes = signer_.encode(point);
    for (const BigInt& y : {point.y, point.y + signer_.curve().p}) {
      if (test::big_length(y) >= static_cast<int>(8 * bytes.size())) continue;
      signer_.write(bytes.data(), y);
      small_.push_back({0, bytes});
      bytes.back() |= 0x80;
      small_.push_back({0, bytes});
    }
  }

  const Known& pick(Random& random) const {
    const std::vector<Known>* const kinds[] = {&prime_, &prime_, &mixed_, &small_};
    const std::vector<Known>& kind = *kinds[random() % 4];
    return kind[random() % kind.size()];
  }

  test::ToySigner signer_;
  std::vector<Known> prime_, mixed_, small_;
};

template <class Scheme>
Sample forge_eddsa(Random& random) {
  static const EdDsaForger forger(test::ToySigner::of<Scheme>());
  return forger.forge(random);
}

}  // namespace halfscalar::trust
