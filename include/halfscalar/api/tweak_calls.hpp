// The entry points of tweak checks: they check the options, read the items and choose the target.
#pragma once

#include <halfscalar/api/calls.hpp>
#include <halfscalar/target/general_passes.hpp>

#define HALFSCALAR_KERNEL_LIST <halfscalar/target/tweak_kernels.hpp>
#include <halfscalar/target/each_pass.hpp>

namespace halfscalar::detail {

/// As Calls is to Verifier. S is the XOnlySchnorr whose keys are tweaked.
template <class S, class Copy>
struct TweakCalls {
  using Curve = typename S::Curve;
  using E = EncodingOf<S>;

  /// A tweak check has no rules to choose, so it takes no policy.
  static Verdict check(const Options& options) noexcept;
  static Verdict verify(const TweakItem& item, const Options& options) noexcept;
  static Verdict verify_each(const TweakList& items, const Output& out, const Options& options) noexcept;
  static void verify_share(const TweakList& items, Range share, Tally& tally, Target target) noexcept;
};

template <class S, class Copy>
Verdict TweakCalls<S, Copy>::check(const Options& options) noexcept {
  Policy policy{};
  return first_failure(check_options<S>(policy, options), unless(!options.policy, Reason::unsupported_rules));
}

template <class S, class Copy>
Verdict TweakCalls<S, Copy>::verify(const TweakItem& item, const Options& options) noexcept {
  if (const Verdict refusal = check(options); !refusal) return refusal;
  Entry<E> entry{};
  read_tweak<S>(entry, item);
  return worded_for_tweak(on_target_for<Curve>(route<Curve>(options.target, Call::verify_prepared),
                                               [&](auto& scope) { return check_tweak(scope, entry); }));
}

template <class S, class Copy>
Verdict TweakCalls<S, Copy>::verify_each(const TweakList& items, const Output& out,
                                         const Options& options) noexcept {
  const Target target = route<Curve>(options.target, Call::verify_each, items.count);
  return run_shares(check(options), items.count, out, options.executor,
                    [&](Range share, Tally& tally) { verify_share(items, share, tally, target); });
}

template <class S, class Copy>
void TweakCalls<S, Copy>::verify_share(const TweakList& items, Range share, Tally& tally,
                                       Target target) noexcept {
  constexpr size_t block = 16;  // Whole vectors of any width.
  for (size_t first = share.first; first < share.end; first += block) {
    Entry<E> entries[block];
    Verdict verdicts[block];
    const size_t size = min_of(block, share.end - first);
    for (size_t i = 0; i < size; ++i) read_tweak<S>(entries[i], items.read(items.items, first + i));
    on_target_for<Curve>(target, [&](auto& scope) { check_tweaks(scope, verdicts, entries, size); });
    for (size_t i = 0; i < size; ++i) tally.record(first + i, worded_for_tweak(verdicts[i]));
  }
}

}  // namespace halfscalar::detail
