// Puts a Verifier behind AnyVerifier.
#pragma once

#include <stdexcept>
#include <utility>

#include <halfscalar/api/verifier.hpp>

#include "verify/any_verifier.hpp"

// The tag keeps the adapters of a file with emulated lanes apart from the others.
namespace halfscalar::test::inline HALFSCALAR_ISA {

template <class S>
struct KeyAdapter final : AnyKey {
  explicit KeyAdapter(typename Verifier<S>::PreparedKey&& prepared) : key(std::move(prepared)) {}

  Verdict status(Rules rules) const override { return key.status(rules); }
  std::unique_ptr<AnyKey> move_out() override { return std::make_unique<KeyAdapter>(std::move(key)); }
  void move_from(AnyKey& other) override { key = std::move(static_cast<KeyAdapter&>(other).key); }

  typename Verifier<S>::PreparedKey key;
};

template <class S>
typename Verifier<S>::KeyRef key_of(const Input& input) {
  if (input.prepared == nullptr) return input.key;
  return static_cast<const KeyAdapter<S>*>(input.prepared)->key;
}

template <class S>
std::vector<typename Verifier<S>::Item> items_of(std::span<const Input> inputs) {
  const OwnAllocations own;
  std::vector<typename Verifier<S>::Item> items(inputs.size());
  for (std::size_t i = 0; i < inputs.size(); ++i)
    items[i] = {key_of<S>(inputs[i]), inputs[i].message, inputs[i].signature};
  return items;
}

/// The steps by which a batch comes to its coefficients, or to U.
template <class S>
Randomness randomness_of(std::span<const Input> inputs, const Options& options) {
  using Curve = typename S::Curve;
  const auto items = items_of<S>(inputs);
  const auto list = detail::ItemList<detail::KeysOf<S>>::of(items);
  const detail::EntrySource<detail::EncodingOf<S>> source{nullptr, &list, *S::policy(options.rules),
                                                          options.context, options.entropy};
  std::vector<detail::Entry<detail::EncodingOf<S>>> entries(items.size());
  std::vector<FixedInt<2>> coefficients(items.size());
  const detail::Seed seed = detail::on_target(options.target, [&](auto& scope) {
    reader_of<S>(scope)(source, 0, items.size(), entries.data());
    const detail::Seed drawn =
        hash_entries(scope, entries.data(), entries.size(), options.context, options.entropy);
    expand_seed(scope, coefficients.data(), {0, coefficients.size()}, drawn);
    return drawn;
  });
  const auto u = detail::portable::CommonFactor<Curve>::from(seed).value.limbs;

  Randomness drawn{{seed.limbs.begin(), seed.limbs.end()}, {}, {u.begin(), u.end()}};
  for (const FixedInt<2>& z : coefficients) {
    for (const std::uint64_t limb : z.limbs) drawn.coefficients.push_back(limb);
  }
  return drawn;
}

template <class V>
class Adapter final : public AnyVerifier {
  using S = typename V::Scheme;

  struct StreamAdapter final : AnyStream {
    StreamAdapter(const Input& input, const Options& options)
        : stream(key_of<S>(input), input.signature, options) {}
    void update(Bytes piece) override { stream.update(piece); }
    Verdict finish() override { return stream.finish(); }
    typename V::Stream stream;
  };

 public:
  Verdict verify(const Input& input, const Options& options) const override {
    return V::verify(key_of<S>(input), input.message, input.signature, options);
  }

  Verdict verify_digest([[maybe_unused]] const Input& input,
                        [[maybe_unused]] const Options& options) const override {
    if constexpr (detail::TakesDigests<S>) {
      return V::verify_digest(key_of<S>(input), input.message, input.signature, options);
    } else {
      throw std::logic_error("the scheme has no prehash");
    }
  }

  Verdict verify_each(std::span<const Input> inputs, std::span<Verdict> out,
                      const Options& options) const override {
    return V::verify_each(items_of<S>(inputs), out, options);
  }

  Verdict verify_batch(std::span<const Input> inputs, std::span<Verdict> out,
                       const Options& options) const override {
    return V::verify_batch(items_of<S>(inputs), out, options);
  }

  Verdict verify_batch(std::span<const Input> inputs, const Options& options) const override {
    return V::verify_batch(items_of<S>(inputs), options);
  }

  std::size_t workspace_size(std::size_t items, std::size_t threads) const override {
    return V::workspace_size(items, threads);
  }

  std::unique_ptr<AnyKey> prepare(Bytes key, KeySize size, Target target) const override {
    auto prepared = V::prepare(key, size, target);
    const OwnAllocations own;
    return std::make_unique<KeyAdapter<S>>(std::move(prepared));
  }

  std::unique_ptr<AnyStream> stream(const Input& input, const Options& options) const override {
    const OwnAllocations own;
    return std::make_unique<StreamAdapter>(input, options);
  }

  Randomness randomness([[maybe_unused]] std::span<const Input> inputs,
                        [[maybe_unused]] const Options& options) const override {
    if constexpr (detail::is_precompiled<S>) {
      throw std::logic_error("the compiled target hides its kernels");
    } else {
      return randomness_of<S>(inputs, options);
    }
  }
};

template <class V>
Listing listing(const char* scheme, const char* plan, std::size_t thinning) {
  static const Adapter<V> adapter;
#ifdef HALFSCALAR_EMULATE_LANES
  return {&adapter, scheme, plan, thinning, true};
#else
  return {&adapter, scheme, plan, thinning, false};
#endif
}

/// A plan that a caller mixed.
template <class TheHalver, SingleMethod Single, Combiner How, MsmMethod Msm>
struct MixedPlan {
  using Halver = TheHalver;
  static constexpr SingleMethod single = Single;
  static constexpr Combiner combiner = How;
  static constexpr MsmMethod msm = Msm;
};

}  // namespace halfscalar::test::inline HALFSCALAR_ISA
