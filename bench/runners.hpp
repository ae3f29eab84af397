// Our own calls as runners. Each is its own template, so that a plan compiles only the calls that are timed.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>

#include <halfscalar/api/verifier.hpp>

#include "corpus.hpp"

namespace halfscalar::bench {

/// `batch` is all or nothing; `culprits` is verify_batch with a verdict for each entry.
enum class Call { verify, each, batch, culprits };

template <class V>
struct Items {
  std::vector<typename V::PreparedKey> keys;
  std::vector<typename V::Item> items;
  std::vector<Verdict> verdicts;

  Items(const Corpus& c, std::optional<KeySize> prepared) : verdicts(c.entries.size()) {
    for (std::size_t i = 0; prepared && i < c.signers; ++i)
      keys.push_back(V::prepare(c.entries[i].key, *prepared));
    for (const test::SignedMessage& entry : c.entries) {
      typename V::KeyRef key = entry.key;
      if (prepared) key = keys[items.size() % keys.size()];
      items.push_back({key, entry.message, entry.signature});
    }
  }
};

template <class V, Call How>
bool gives_verdicts(std::span<const std::uint8_t> valid, std::span<const typename V::Item> items,
                    std::span<Verdict> out, const Options& options) {
  if constexpr (How == Call::batch) {
    return static_cast<bool>(V::verify_batch(items, options)) == (std::ranges::count(valid, 0) == 0);
  } else {
    std::ranges::fill(out, Verdict{});
    if constexpr (How == Call::verify) {
      for (std::size_t i = 0; i < items.size(); ++i)
        out[i] = V::verify(items[i].key, items[i].message, items[i].signature, options);
    } else if constexpr (How == Call::each) {
      static_cast<void>(V::verify_each(items, out, options));
    } else {
      static_cast<void>(V::verify_batch(items, out, options));
    }
    return std::ranges::equal(out, valid, [](Verdict verdict, std::uint8_t expected) {
      return verdict.reason() == (expected != 0 ? Reason::valid : Reason::mismatch);
    });
  }
}

/// With `prepared`, the keys are prepared beforehand.
template <class V, Call How>
Runner ours(const Options& options = {}, std::optional<KeySize> prepared = {}) {
  return [=](const Corpus& c) {
    // All plans of a scheme share their items.
    const auto bound = std::make_shared<Items<typename V::template With<FastestPlan>>>(c, prepared);
    return Work{c.entries.size(), [options, bound, &c](std::size_t first, std::size_t count) {
                  return gives_verdicts<V, How>({&c.valid[first], count}, {&bound->items[first], count},
                                                {&bound->verdicts[first], count}, options);
                }};
  };
}

template <class V>
Runner preparing(KeySize size, Target target) {
  return [=](const Corpus& c) {
    return Work{c.entries.size(), [size, target, &c](std::size_t i, std::size_t) {
                  return static_cast<bool>(V::prepare(c.entries[i].key, size, target).status());
                }};
  };
}

}  // namespace halfscalar::bench
