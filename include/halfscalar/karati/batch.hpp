// Gathers a batch's equations, and tests their sum by one of Karati's methods.
#pragma once

#include <algorithm>

#include <halfscalar/hash/hash.hpp>
#include <halfscalar/integer/convert.hpp>
#include <halfscalar/karati/equation.hpp>
#include <halfscalar/karati/methods.hpp>

namespace halfscalar {

struct KaratiItem {
  Bytes key, message, signature;
  /// The extra bits of ECDSA#, as `hint_for` gives them. A wrong hint costs only time.
  std::optional<std::uint8_t> hint = std::nullopt;
};

}  // namespace halfscalar

namespace HALFSCALAR_DETAIL::karati {

inline constexpr size_t most_items = 10;

template <class S>
class Batch {
  using Form = typename S::Form;
  using V = typename Form::V;
  using Scalars = Residues<S::order>;
  using Scalar = typename Scalars::Int;
  using Factor = FixedInt<2>;
  static_assert(bit_length(S::order) > 129, "halfscalar: this order is too small for a sound batch");

 public:
  /// Takes the items that the method can test. `how` is empty for no randomisers.
  Batch(std::span<const KaratiItem> items, KaratiMethod method, std::optional<Randomiser> how)
      : method_(method), how_(how) {
    for (size_t i = 0; i < items.size(); ++i) take(items[i], i);
  }

  [[nodiscard]] size_t size() const noexcept { return entries_.size(); }
  [[nodiscard]] size_t item_of(size_t entry) const noexcept { return entries_[entry].item; }

  [[nodiscard]] KaratiOutcome test() const {
    if (size() < 2 || method_ > KaratiMethod::sp_gcd) return KaratiOutcome::undecided;
    const std::vector<Factor> factors = how_ ? randomisers() : std::vector<Factor>(size(), Factor{{1}});
    if (method_ == KaratiMethod::n_prime) return outcome_of(holds_with_signs(factors, total(factors)));

    Summands<V> r;
    for (size_t i = 0; i < size(); ++i) {
      if (!how_) {
        r.known.push_back(entries_[i].known);
      } else if (!append_multiple(r, S::form, *how_, entries_[i].known, factors[i])) {
        return KaratiOutcome::undecided;
      }
    }
    const Weighted<V> sum = total(factors);
    const KaratiOutcome outcome = balance(S::form, method_, r, sum);
    // Where R's sign is signed, a solution with other signs proves nothing.
    if (outcome == KaratiOutcome::balanced && how_ && S::signs_r)
      return outcome_of(holds_with_signs(factors, sum));
    return outcome;
  }

 private:
  struct Signer {
    Bytes bytes;
    PointOn<Form> key;
  };

  struct Entry {
    size_t item, signer;
    Scalar u, v;
    V known;
    bool sign;
  };

  void take(const KaratiItem& item, size_t index) {
    const auto equation = S::read(item.key, item.message, item.signature);
    if (!equation) return;
    const std::optional<u8> hint = S::signs_r ? equation->hint : item.hint;
    if (!hint && method_ == KaratiMethod::n_prime) return;
    const std::optional<V> known = only_candidate(*equation, hint);
    const auto repeats = [&](const Entry& other) { return other.known == *known; };
    if (!known || (how_ && std::any_of(entries_.begin(), entries_.end(), repeats))) return;

    size_t signer = 0;
    while (signer < signers_.size() &&
           !std::equal(item.key.begin(), item.key.end(), signers_[signer].bytes.begin(),
                       signers_[signer].bytes.end()))
      ++signer;
    if (signer == signers_.size()) {
      const auto key = S::read_key(item.key);
      if (!key) return;
      signers_.push_back({item.key, *key});
    }
    entries_.push_back({index, signer, equation->u, equation->v, *known, hint.value_or(0) % 2 == 1});
  }

  /// Of the coordinates that r may stand for, the one that passes the sanity check, if there is just one.
  template <class AnyEquation>
  static std::optional<V> only_candidate(const AnyEquation& equation, std::optional<u8> hint) noexcept {
    std::optional<V> found;
    for (u64 wraps = 0; const auto known = known_of<S>(equation, wraps); ++wraps) {
      if ((hint && wraps != *hint / 2U) || !S::form.admits(*known)) continue;
      if (found) return std::nullopt;
      found = known;
    }
    return found;
  }

  /// Hashed from all that the equations hold.
  [[nodiscard]] std::vector<Factor> randomisers() const {
    Sha512 transcript;
    const auto absorb = [&](const auto&... parts) { (transcript.update({&parts, sizeof parts}), ...); };
    for (const Entry& entry : entries_)
      absorb(entry.u, entry.v, entry.known, entry.sign, signers_[entry.signer].key);
    std::vector<Factor> factors;
    for (size_t i = 0; i < size(); ++i) {
      u8 digest[Sha512::digest_size];
      Sha512 hash = transcript;
      const auto index = static_cast<u8>(i);
      hash.update({&index, 1});
      hash.finish(digest);
      factors.push_back(from_little_endian<16>(digest));
    }
    return factors;
  }

  /// T, with one product for B and one for each signer.
  [[nodiscard]] Weighted<V> total(const std::vector<Factor>& factors) const {
    std::vector<Product<Form, Scalars::limbs>> products{{{}, S::base}};
    for (const Signer& signer : signers_) products.push_back({{}, signer.key});
    for (size_t i = 0; i < size(); ++i) {
      Scalar &of_base = products[0].scalar, &of_key = products[1 + entries_[i].signer].scalar;
      of_base = Scalars::add(of_base, Scalars::multiply(factors[i], entries_[i].u));
      of_key = Scalars::add(of_key, Scalars::multiply(factors[i], entries_[i].v));
    }
    return sum_of<1 + most_items>(S::form, products.data(), products.size());
  }

  /// N' (3.1, 5.2.2): with the signs known, the left side is one more sum of products.
  [[nodiscard]] bool holds_with_signs(const std::vector<Factor>& factors, const Weighted<V>& total) const {
    std::vector<Product<Form, 2>> products;
    Weighted<V> sum = S::form.neutral();
    for (size_t i = 0; i < size(); ++i) {
      const PointOn<Form> r = *lift_with_sign(S::form, entries_[i].known, entries_[i].sign);
      if (how_) {
        products.push_back({factors[i], r});
      } else {
        sum = S::form.plus(sum, r);
      }
    }
    if (how_) sum = sum_of<most_items>(S::form, products.data(), products.size());
    const auto left = S::form.affine(sum), right = S::form.affine(total);
    return left && right ? left->known == right->known && left->unknown == right->unknown : !left && !right;
  }

  KaratiMethod method_;
  std::optional<Randomiser> how_;
  std::vector<Signer> signers_;
  std::vector<Entry> entries_;
};

}  // namespace HALFSCALAR_DETAIL::karati
