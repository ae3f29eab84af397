// Taproot's tweak check (BIP 341), alone or beside BIP-340 signatures. docs/bitcoin.md is its manual.
#pragma once

#include <bip340/bip340.hpp>
#include <halfscalar/api/tweak_calls.hpp>

#ifdef HALFSCALAR_COMPILED
extern template struct halfscalar::detail::TweakCalls<halfscalar::detail::Bip340Scheme,
                                                      halfscalar::detail::Precompiled>;
#endif

namespace halfscalar {

/// Checks that the output key Q is P + t G, with the verdicts of secp256k1_xonly_pubkey_tweak_add_check.
/// Beware: that shows a commitment only if you computed the tweak t, as the hash of P and the script tree.
/// Nothing here throws, and any number of threads may call it at once.
struct Taproot {
  /// {internal_key, tweak, output_key, parity}. It borrows them, and so takes no temporary container.
  using Tweak = detail::TweakItem;

  /// The first three have 32 bytes each. `parity` is that of Q's y: bit 0 of the control block. Uses no heap.
  HALFSCALAR_TAGGED static Verdict verify_tweak(Bytes internal_key, Bytes tweak, Bytes output_key, int parity,
                                                const Options& options = {}) noexcept {
    return detail::TweakCalls<Scheme, detail::CopyOf<Scheme>>::verify(
        {internal_key, tweak, output_key, parity}, options);
  }

  /// Verifies signatures as Bip340::verify_batch does, and tweaks. Either list may be empty. `out` takes the
  /// signatures' verdicts and then the tweaks'. Returns the first failure or valid.
  HALFSCALAR_TAGGED static Verdict verify_batch(std::span<const Bip340::Item> signatures,
                                                std::span<const Tweak> tweaks, std::span<Verdict> out,
                                                const Options& options = {}) noexcept {
    return run(signatures, tweaks, detail::Output(out), options);
  }

  /// All or nothing: the reason of the first malformed entry, or else mismatch or valid.
  HALFSCALAR_TAGGED static Verdict verify_batch(std::span<const Bip340::Item> signatures,
                                                std::span<const Tweak> tweaks,
                                                const Options& options = {}) noexcept {
    return run(signatures, tweaks, {}, options);
  }

 private:
  using Scheme = Bip340::Scheme;

  HALFSCALAR_TAGGED static Tweak read(const void* tweaks, std::size_t index) noexcept {
    return static_cast<const Tweak*>(tweaks)[index];
  }

  HALFSCALAR_TAGGED static Verdict run(std::span<const Bip340::Item> signatures,
                                       std::span<const Tweak> tweaks, const detail::Output& out,
                                       const Options& options) noexcept {
    using Tweaks = detail::TweakCalls<Scheme, detail::CopyOf<Scheme>>;
    return detail::run_mixed_batch(
        Tweaks::check(options), signatures.size(), tweaks.size(), out,
        [&](const detail::Output& own) {
          return detail::CallsOf<Scheme, FastestPlan>::verify_batch(detail::ItemList<Scheme>::of(signatures),
                                                                    own, options);
        },
        [&](const detail::Output& own) {
          return Tweaks::verify_each({tweaks.data(), tweaks.size(), &read}, own, options);
        });
  }
};

}  // namespace halfscalar
