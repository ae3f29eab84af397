// Karati's batches of signatures that give only one coordinate of R, for those who compare algorithms.
// To verify signatures, use verify_each: docs/karati.md has the figures.
#pragma once

#include <new>

#include <halfscalar/karati/batch.hpp>
#include <halfscalar/karati/prime_signatures.hpp>

namespace HALFSCALAR_DETAIL::karati {

/// Returns work(), or `otherwise` if memory runs out. Without exceptions that ends the program instead.
template <class Result, class Work>
Result unless_out_of_memory([[maybe_unused]] Result otherwise, const Work& work) noexcept {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return otherwise;
  }
#else
  return work();
#endif
}

/// A bit for each item that a randomised batch shows to be valid.
template <class Verifier>
unsigned proved_items(std::span<const KaratiItem> items, KaratiMethod method, Randomiser randomiser) {
  const Batch<Signatures<Verifier>> batch(items, method, randomiser);
  if (batch.test() != KaratiOutcome::balanced) return 0;
  unsigned proved = 0;
  for (size_t i = 0; i < batch.size(); ++i) proved |= 1U << batch.item_of(i);
  return proved;
}

}  // namespace HALFSCALAR_DETAIL::karati

namespace HALFSCALAR_PUBLIC {

/// For a Verifier of Ecdsa or EdDsa, under the standard rules and with no context; or for a KoblitzEcdsa.
template <class Verifier>
struct KaratiBatch {
  /// The cost is exponential in the size.
  static constexpr std::size_t most_items(KaratiMethod method) noexcept {
    return method == KaratiMethod::s1 ? 8 : detail::karati::most_items;
  }

  /// Sets out[i] to the verdict of Verifier::verify, which runs on each item that the batch does not prove
  /// valid. Returns the first failure or valid. A call that is refused as a whole fills `out` with the
  /// refusal.
  static Verdict verify_batch(std::span<const KaratiItem> items, std::span<Verdict> out, KaratiMethod method,
                              Randomiser randomiser = Randomiser::seminumeric) noexcept {
    Verdict first{out.size() != items.size()          ? Reason::output_size
                  : items.empty()                     ? Reason::empty_batch
                  : items.size() > most_items(method) ? Reason::batch_too_large
                                                      : Reason::valid};
    if (!first) {
      std::fill(out.begin(), out.end(), first);
      return first;
    }
    const unsigned proved = detail::karati::unless_out_of_memory(
        0U, [&] { return detail::karati::proved_items<Verifier>(items, method, randomiser); });
    for (std::size_t i = 0; i < items.size(); ++i) {
      out[i] = (proved >> i & 1) != 0 ? Verdict{Reason::valid}
                                      : Verifier::verify(items[i].key, items[i].message, items[i].signature);
      if (first) first = out[i];
    }
    return first;
  }

  /// The method without randomisers, for measurement alone: anyone can balance a batch that holds forgeries.
  /// It is undecided if any item would need single verification, or there are too many.
  [[nodiscard]] static KaratiOutcome forgeable_test(std::span<const KaratiItem> items,
                                                    KaratiMethod method) noexcept {
    if (items.size() > most_items(method)) return KaratiOutcome::undecided;
    return detail::karati::unless_out_of_memory(KaratiOutcome::undecided, [&] {
      const detail::karati::Batch<S> batch(items, method, std::nullopt);
      return batch.size() == items.size() ? batch.test() : KaratiOutcome::undecided;
    });
  }

  /// What a signer could have sent with an ECDSA signature: bit 0 is R's sign, and the rest says how often
  /// the order goes into x(R). Empty if the signature is invalid. It costs one verification in the methods'
  /// arithmetic.
  [[nodiscard]] static std::optional<std::uint8_t> hint_for(const KaratiItem& item) noexcept {
    const auto key = S::read_key(item.key);
    const auto equation = S::read(item.key, item.message, item.signature);
    return key && equation ? detail::karati::confirmed_hint<S>(*equation, *key) : std::nullopt;
  }

 private:
  using S = detail::karati::Signatures<Verifier>;
};

}  // namespace HALFSCALAR_PUBLIC
