// The entry points behind Verifier: they check the options, read the input and choose the target.
#pragma once

#include <span>

#include <halfscalar/api/bulk.hpp>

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

/// Sets `source` to read these items, unless the options are refused.
template <class S>
Verdict open_source(EntrySource<typename S::Curve>& source, std::span<const Item<S>> items,
                    const Options& options) noexcept {
  source = {nullptr, items.data(), {}, options.context, options.entropy};
  if (const Verdict refusal = check_options<S>(source.policy, options); !refusal) return refusal;
  source.read =
      on_target_for<typename S::Curve>(options.target, [](auto& scope) { return reader_of<S>(scope); });
  return Verdict{Reason::valid};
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
  EntrySource<Curve> source{};
  const Verdict refusal = open_source<S>(source, items, options);
  return run_each<Curve, Plan>(refusal, source, items.size(), out, options);
}

template <class S, class Plan, class Tag>
Verdict Calls<S, Plan, Tag>::verify_batch(std::span<const Item<S>> items, const std::span<Verdict>* out,
                                          const Options& options) noexcept {
  EntrySource<Curve> source{};
  const Verdict refusal = open_source<S>(source, items, options);
  return run_batch<Curve, Plan>(refusal, source, items.size(), out, options);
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
