// Recovery: the key under which a recoverable ECDSA signature is valid. docs/ecdsa.md is its manual.
#pragma once

#include <array>

#include <halfscalar/api/calls.hpp>
#include <halfscalar/target/ecdsa_passes.hpp>

namespace halfscalar::detail {

struct RecoveryItem {
  Kept<Bytes> digest, signature;
};

template <class Curve>
using RecoveredKey = std::array<u8, 1 + 2 * coordinate_size<Curve>>;

/// Items of any type, as in ItemList.
struct RecoveryList {
  const void* items;
  size_t count;
  RecoveryItem (*read)(const void* items, size_t index) noexcept;
};

/// As Calls is to Verifier.
template <class Curve, class Copy>
struct RecoveryCalls {
  using S = Ecdsa<Curve, Prehashed, EcdsaForm::recoverable>;

  static Verdict recover(Bytes digest, Bytes signature, RecoveredKey<Curve>& key,
                         const Options& options) noexcept;
  /// The keys lie end to end.
  static Verdict recover_each(const RecoveryList& items, std::span<u8> keys, const Output& out,
                              const Options& options) noexcept;
  static void recover_share(const RecoveryList& items, u8* keys, Range share, Tally& tally,
                            Target target) noexcept;
};

template <class Curve, class Copy>
Verdict RecoveryCalls<Curve, Copy>::recover(Bytes digest, Bytes signature, RecoveredKey<Curve>& key,
                                            const Options& options) noexcept {
  RecoveryEntry<Curve> entry{};
  Policy policy{};
  entry.status = check_options<S>(policy, options);
  if (entry.status) {
    read_recovery(entry, digest, signature);
    divide_by_r(&entry, 1);
    on_target_for<Curve>(route<Curve>(options.target, Call::verify),
                         [&](auto& scope) { recover_one(scope, entry); });
  }
  write_keys(key.data(), &entry, 1);
  return entry.status;
}

template <class Curve, class Copy>
Verdict RecoveryCalls<Curve, Copy>::recover_each(const RecoveryList& items, std::span<u8> keys,
                                                 const Output& out, const Options& options) noexcept {
  Policy policy{};
  const Verdict refusal =
      first_failure(check_options<S>(policy, options),
                    unless(keys.size() == items.count * S::key_size, Reason::output_size));
  const Target target = route<Curve>(options.target, Call::verify_each, items.count);
  const Verdict verdict =
      run_shares(refusal, items.count, out, options.executor,
                 [&](Range share, Tally& tally) { recover_share(items, keys.data(), share, tally, target); });
  // A call that fails as a whole leaves no key behind, not even those of the tasks that did run.
  const bool fails_whole = !refusal || !out.fits(items.count) || verdict.reason() == Reason::unchecked;
  if (fails_whole && !keys.empty()) std::memset(keys.data(), 0, keys.size());
  return verdict;
}

template <class Curve, class Copy>
void RecoveryCalls<Curve, Copy>::recover_share(const RecoveryList& items, u8* keys, Range share, Tally& tally,
                                               Target target) noexcept {
  // A block shares its two inversions. It is a whole number of vectors of any width, in 10 KiB of stack.
  constexpr size_t block = (size_t{10} << 10) / sizeof(RecoveryEntry<Curve>) / 8 * 8;
  for (size_t first = share.first; first < share.end; first += block) {
    RecoveryEntry<Curve> entries[block];
    const size_t size = min_of(block, share.end - first);
    for (size_t i = 0; i < size; ++i) {
      const RecoveryItem item = items.read(items.items, first + i);
      read_recovery(entries[i], item.digest, item.signature);
    }
    divide_by_r(entries, size);
    on_target_for<Curve>(target, [&](auto& scope) { recover_many(scope, entries, size); });
    write_keys(keys + first * S::key_size, entries, size);
    for (size_t i = 0; i < size; ++i) tally.record(first + i, entries[i].status);
  }
}

}  // namespace halfscalar::detail

namespace halfscalar {

/// Nearly any signature is valid under some key, so compare the key with one that you trust. Nothing here
/// throws or uses the heap. A failure leaves zeros for the key.
template <class Curve>
struct Recovery {
  /// {digest, signature}, the latter in EcdsaForm::recoverable.
  using Item = detail::RecoveryItem;
  /// SEC 1, uncompressed.
  using Key = detail::RecoveredKey<Curve>;

  HALFSCALAR_TAGGED static Verdict recover(Bytes digest, Bytes signature, Key& key,
                                           const Options& options = {}) noexcept {
    return detail::RecoveryCalls<Curve, detail::CopyOf<Recovery>>::recover(digest, signature, key, options);
  }

  /// Sets keys[i] and out[i] as `recover` would for items[i], and returns the first failure or valid.
  HALFSCALAR_TAGGED static Verdict recover_each(std::span<const Item> items, std::span<Key> keys,
                                                std::span<Verdict> out,
                                                const Options& options = {}) noexcept {
    static_assert(sizeof(Key) == Ecdsa<Curve, Prehashed>::key_size);
    return detail::RecoveryCalls<Curve, detail::CopyOf<Recovery>>::recover_each(
        {items.data(), items.size(), &read},
        {reinterpret_cast<std::uint8_t*>(keys.data()), keys.size_bytes()}, detail::Output(out), options);
  }

 private:
  HALFSCALAR_TAGGED static Item read(const void* items, std::size_t index) noexcept {
    return static_cast<const Item*>(items)[index];
  }
};

}  // namespace halfscalar

/// As HALFSCALAR_INSTANTIATE and HALFSCALAR_SHIPPED, for a curve's Recovery.
#define HALFSCALAR_INSTANTIATE_RECOVERY(Curve) \
  template struct halfscalar::detail::RecoveryCalls<Curve, halfscalar::detail::Precompiled>

#ifdef HALFSCALAR_COMPILED
#define HALFSCALAR_SHIPPED_RECOVERY(Curve)                                                      \
  template <>                                                                                   \
  inline constexpr bool halfscalar::detail::is_precompiled<halfscalar::Recovery<Curve>> = true; \
  extern HALFSCALAR_INSTANTIATE_RECOVERY(Curve)
#else
#define HALFSCALAR_SHIPPED_RECOVERY(Curve) static_assert(true)
#endif
