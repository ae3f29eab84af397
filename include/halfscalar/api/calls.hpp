// The entry points behind Verifier: they check the options, choose the target and share out the work.
#pragma once

#include <span>

#include <halfscalar/target/dispatch.hpp>

namespace HALFSCALAR_DETAIL {

struct ThisIsa;

template <class S>
Verdict check_options(Policy& policy, const Options& options) noexcept {
  if (!is_supported(options.target)) return Verdict{Reason::unsupported_target};
  if (!find_policy<S>(policy, options.rules)) return Verdict{Reason::unsupported_rules};
  if (options.context.size() > longest_context) return Verdict{Reason::context_too_long};
  ContextUse use = ContextUse::none;
  if constexpr (requires { S::context_use; }) use = S::context_use;
  if (options.context.empty()) return unless(use != ContextUse::required, Reason::context_required);
  return unless(use != ContextUse::none, Reason::context_not_allowed);
}

template <class Curve>
Verdict check_with_table(const Claim<Curve>& claim, const AffineRow<Curve>* table, KeySize size,
                         bool cofactored, Target target) noexcept {
  return on_target_for<Curve>(target, [&](auto& scope) {
    return check_prepared(scope, claim, table, key_comb<Curve>(size), cofactored);
  });
}

inline constexpr size_t most_tasks = 256, fewest_per_task = 32;

constexpr size_t task_count(size_t entries, size_t threads) noexcept {
  return max<size_t>(1, min(min(threads, most_tasks), entries / fewest_per_task));
}

/// A whole number of vectors.
constexpr size_t task_share(size_t entries, size_t tasks) noexcept {
  return entries == 0 ? 0 : min((entries - 1) / tasks | 7, ~size_t{0} - 1) + 1;
}

/// Until a task has run its tally refuses, so an executor that skips one cannot make a call pass.
template <class Work>
HALFSCALAR_NOINLINE Verdict run_tasks(const Executor& executor, size_t tasks, const Work& work) noexcept {
  Tally tallies[most_tasks], total;
  for (size_t task = 0; task < tasks; ++task) tallies[task].record(0, Verdict{Reason::unchecked});
  const auto run = [&](size_t task) {
    if (task < tasks) tallies[task] = work(task);
  };
  executor(tasks, Task(run));
  for (size_t task = 0; task < tasks; ++task) total.merge(tallies[task]);
  return total.first();
}

inline void fill(const std::span<Verdict>* out, Verdict verdict) noexcept {
  for (size_t i = 0; out != nullptr && i < out->size(); ++i) (*out)[i] = verdict;
}

/// Calls check(source, first, count, tally, task, tasks) on the executor for each share of the items.
/// `out` is null for the form that wants no culprits.
template <class S, class Check>
Verdict run_bulk(std::span<const Item<S>> items, const std::span<Verdict>* out, bool refuses_empty,
                 const Options& options, const Check& check) noexcept {
  EntrySource<typename S::Curve> source{nullptr, items.data(), {}, options.context, options.entropy};
  Verdict refusal = check_options<S>(source.policy, options);
  refusal =
      first_failure(refusal, unless(out == nullptr || out->size() == items.size(), Reason::output_size));
  refusal = first_failure(refusal, unless(!refuses_empty || !items.empty(), Reason::empty_batch));
  if (!refusal) {
    fill(out, refusal);
    return refusal;
  }

  source.read =
      on_target_for<typename S::Curve>(options.target, [](auto& scope) { return reader_of<S>(scope); });
  const size_t tasks = task_count(items.size(), options.executor.threads()),
               share = task_share(items.size(), tasks);
  const Tally empty(out != nullptr ? out->data() : nullptr);
  if (tasks == 1) {
    Tally tally = empty;
    check(source, size_t{0}, items.size(), tally, size_t{0}, tasks);
    return tally.first();
  }
  fill(out, Verdict{});  // What a skipped task leaves in the output must refuse too.
  return run_tasks(options.executor, tasks, [&](size_t task) {
    const size_t first = min(task * share, items.size());
    Tally tally = empty;
    check(source, first, min(share, items.size() - first), tally, task, tasks);
    return tally;
  });
}

}  // namespace HALFSCALAR_DETAIL

namespace halfscalar::detail {

/// Tag is ThisIsa, or Precompiled for the copies in the compiled library, which callers of any flags share.
template <class S, class Plan, class Tag>
struct Calls {
  using Curve = typename S::Curve;

  /// `message` is already the digest if `digested`.
  static Verdict verify(KeyRef<S> key, Bytes message, bool digested, Bytes signature,
                        const Options& options) noexcept;
  static void read(Claim<Curve>& claim, const KeyParts<Curve>& key, Bytes signature,
                   const Policy& policy) noexcept;
  static Verdict check(const Claim<Curve>& claim, const KeyParts<Curve>& key, bool cofactored,
                       Target target) noexcept;
  static Verdict verify_each(std::span<const Item<S>> items, std::span<Verdict> out,
                             const Options& options) noexcept;
  static Verdict verify_batch(std::span<const Item<S>> items, const std::span<Verdict>* out,
                              const Options& options) noexcept;
  static PreparedKey<S> prepare(Bytes key, KeySize size, Target target) noexcept;
};

template <class S, class Plan, class Tag>
Verdict Calls<S, Plan, Tag>::verify(KeyRef<S> key, Bytes message, [[maybe_unused]] bool digested,
                                    Bytes signature, const Options& options) noexcept {
  Policy policy{};
  if (const Verdict refusal = check_options<S>(policy, options); !refusal) return refusal;
  if constexpr (Prehashed<S>) {
    if (digested && message.size() != S::Prehash::digest_size) return Verdict{Reason::digest_size};
    if (!digested) {
      u8 digest[S::Prehash::digest_size];
      typename S::Prehash prehash{};
      prehash.update(message);
      prehash.finish(digest);
      return verify(key, digest, true, signature, options);
    }
  }
  const KeyParts<Curve> parts = KeyAccess::parts(key);
  Claim<Curve> claim{};
  read(claim, parts, signature, policy);
  if (claim.status) hash_challenge<S>(claim, parts.bytes, message, signature, options.context);
  return check(claim, parts, policy.cofactored, options.target);
}

template <class S, class Plan, class Tag>
void Calls<S, Plan, Tag>::read(Claim<Curve>& claim, const KeyParts<Curve>& key, Bytes signature,
                               const Policy& policy) noexcept {
  read_claim<S>(claim, key.bytes, key.status, signature, policy);
}

template <class S, class Plan, class Tag>
Verdict Calls<S, Plan, Tag>::check(const Claim<Curve>& claim, const KeyParts<Curve>& key, bool cofactored,
                                   Target target) noexcept {
  // A fault in the signature must wait: a key that is not on the curve goes before it.
  if (is_key_fault(claim.status)) return claim.status;
  if (key.table != nullptr)
    return claim.status ? key.check(claim, key.table, key.size, cofactored, target) : claim.status;
  return on_target_for<Curve>(target, [&](auto& scope) {
    return check_claim<Curve, Plan::single, typename Plan::Halver>(scope, claim, cofactored);
  });
}

template <class S, class Plan, class Tag>
Verdict Calls<S, Plan, Tag>::verify_each(std::span<const Item<S>> items, std::span<Verdict> out,
                                         const Options& options) noexcept {
  return run_bulk<S>(items, &out, false, options,
                     [&](const auto& source, size_t first, size_t count, Tally& tally, size_t, size_t) {
                       on_target_for<Curve>(options.target, [&](auto& scope) {
                         check_each<Curve, Plan::single, typename Plan::Halver>(scope, source, first, count,
                                                                                tally);
                       });
                     });
}

template <class S, class Plan, class Tag>
Verdict Calls<S, Plan, Tag>::verify_batch(std::span<const Item<S>> items, const std::span<Verdict>* out,
                                          const Options& options) noexcept {
  return run_bulk<S>(
      items, out, true, options,
      [&](const auto& source, size_t first, size_t count, Tally& tally, size_t task, size_t tasks) {
        const size_t bytes = options.workspace.size() / tasks;
        std::byte* const memory =
            options.workspace.empty() ? nullptr : options.workspace.data() + task * bytes;
        on_target_for<Curve>(options.target, [&](auto& scope) {
          check_batch<Curve, Plan>(scope, source, first, count, tally, memory, bytes);
        });
      });
}

template <class S, class Plan, class Tag>
PreparedKey<S> Calls<S, Plan, Tag>::prepare(Bytes key, KeySize size, Target target) noexcept {
  const auto build = [&](AffineRow<Curve>* table, const Comb& comb, const Compressed<Curve>& point) {
    return on_target_for<Curve>(
        target, [&](auto& scope) { return build_key_table<Curve>(scope, table, comb, point); });
  };
  return KeyAccess::prepare<S>(key, size, build, &check_with_table<Curve>);
}

struct Precompiled;

template <class S>
inline constexpr bool is_precompiled = false;

inline namespace HALFSCALAR_ISA {

template <class S, class Plan>
using CallsOf =
    Calls<S, Plan,
          std::conditional_t<is_precompiled<S> && std::same_as<Plan, FastestPlan>, Precompiled, ThisIsa>>;

}  // namespace HALFSCALAR_ISA
}  // namespace halfscalar::detail

/// With an empty prefix, compiles a scheme's calls into this file; with `extern`, declares them.
#define HALFSCALAR_INSTANTIATE(prefix, ...)                                              \
  prefix template struct halfscalar::detail::Calls<__VA_ARGS__, halfscalar::FastestPlan, \
                                                   halfscalar::detail::Precompiled>

/// Declares that the compiled library has a scheme's calls, if the caller links it.
#ifdef HALFSCALAR_COMPILED
#define HALFSCALAR_SHIPPED(...)                                                 \
  template <>                                                                   \
  inline constexpr bool halfscalar::detail::is_precompiled<__VA_ARGS__> = true; \
  HALFSCALAR_INSTANTIATE(extern, __VA_ARGS__)
#else
#define HALFSCALAR_SHIPPED(...) static_assert(true)
#endif
