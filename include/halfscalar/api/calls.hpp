// The entry points behind Verifier: they check the options, read the input and choose the target.
#pragma once

#include <span>

#include <halfscalar/api/bulk.hpp>
#include <halfscalar/api/prepare.hpp>

namespace HALFSCALAR_DETAIL {

/// All of the options but the context.
template <class S>
Verdict check_choices(Policy& policy, const Options& options) noexcept {
  if (!is_supported(options.target)) return Verdict{Reason::unsupported_target};
  if (!find_policy<S>(policy, options.rules)) return Verdict{Reason::unsupported_rules};
  return Verdict{Reason::valid};
}

template <class S>
Verdict check_options(Policy& policy, const Options& options) noexcept {
  return first_failure(check_choices<S>(policy, options), check_context<S>(options.context));
}

/// Sets `source` to read these items, unless the options are refused.
template <class S>
Verdict open_source(EntrySource<EncodingOf<S>>& source, const ItemList<S>& items,
                    const Options& options) noexcept {
  source = {nullptr, &items, {}, options.context, options.entropy};
  const Verdict refusal = items.has_contexts ? check_choices<S>(source.policy, options)
                                             : check_options<S>(source.policy, options);
  if (!refusal) return refusal;
  source.read =
      on_target_for<typename S::Curve>(options.target, [](auto& scope) { return reader_of<S>(scope); });
  return Verdict{Reason::valid};
}

}  // namespace HALFSCALAR_DETAIL

namespace halfscalar::detail {

/// The two copies of a scheme's calls that a program may have: the one that this file compiles for its own
/// flags, and the one in the compiled library, which files of any flags share.
inline namespace HALFSCALAR_ISA {
struct CompiledHere;
}
struct Precompiled;

/// The members are defined outside the class, so that `extern template` keeps a file from compiling them.
template <class S, class Plan, class Copy>
struct Calls {
  using Curve = typename S::Curve;
  using E = EncodingOf<S>;

  static Verdict verify(KeyRef<S> key, MessageView message, Bytes signature, const Options& options) noexcept;
  static Verdict verify_digest(KeyRef<S> key, Bytes digest, Bytes signature, const Options& options) noexcept;
  /// set_h(claim, key bytes) is called only if all else is well formed.
  template <class SetH>
  static Verdict verify_with(KeyRef<S> key, Verdict message_status, Bytes signature, const Options& options,
                             const SetH& set_h) noexcept;
  /// The steps of `verify` before and after the challenge, for a Stream.
  static void read(Claim<E>& claim, const KeyParts<E>& key, Bytes signature, const Policy& policy) noexcept;
  static Verdict check(Claim<E>& claim, const KeyTable<E>& table, bool cofactored, Target target) noexcept;
  static Verdict verify_each(const ItemList<S>& items, const Output& out, const Options& options) noexcept;
  static Verdict verify_batch(const ItemList<S>& items, const Output& out, const Options& options) noexcept;
  static PreparedKey<S> prepare(Bytes key, KeySize size, Target target) noexcept;
};

template <class S, class Plan, class Copy>
Verdict Calls<S, Plan, Copy>::verify(KeyRef<S> key, MessageView message, Bytes signature,
                                     const Options& options) noexcept {
  return verify_with(key, Reader<S>::check_message_size(message.size()), signature, options,
                     [&](Claim<E>& claim, Bytes key_bytes) {
                       set_challenge<S>(claim, key_bytes, message, signature, options.context);
                     });
}

template <class S, class Plan, class Copy>
Verdict Calls<S, Plan, Copy>::verify_digest([[maybe_unused]] KeyRef<S> key, [[maybe_unused]] Bytes digest,
                                            [[maybe_unused]] Bytes signature,
                                            [[maybe_unused]] const Options& options) noexcept {
  if constexpr (TakesDigests<S>) {
    // Where the message is the digest, the reader has more to say about its size.
    const Verdict size_status =
        first_failure(Reader<S>::check_message_size(digest.size()),
                      unless(Challenge<S>::is_digest_size(digest.size()), Reason::digest_size));
    return verify_with(key, size_status, signature, options, [&](Claim<E>& claim, Bytes key_bytes) {
      Challenge<S> challenge;
      challenge.begin(key_bytes, signature, options.context);
      claim.h = challenge.finish_with_digest(digest);
    });
  } else {
    return Verdict{};  // Verifier has no such member.
  }
}

template <class S, class Plan, class Copy>
template <class SetH>
Verdict Calls<S, Plan, Copy>::verify_with(KeyRef<S> key, Verdict message_status, Bytes signature,
                                          const Options& options, const SetH& set_h) noexcept {
  Policy policy{};
  if (const Verdict refusal = first_failure(check_options<S>(policy, options), message_status); !refusal)
    return refusal;
  const KeyParts<E> parts = parts_of(key);
  Claim<E> claim{};
  read(claim, parts, signature, policy);
  if (claim.status) set_h(claim, parts.bytes);
  return check(claim, parts.table, policy.cofactored, options.target);
}

template <class S, class Plan, class Copy>
void Calls<S, Plan, Copy>::read(Claim<E>& claim, const KeyParts<E>& key, Bytes signature,
                                const Policy& policy) noexcept {
  read_claim<S>(claim, key.bytes, key.table.status, signature, policy);
}

template <class S, class Plan, class Copy>
Verdict Calls<S, Plan, Copy>::check(Claim<E>& claim, const KeyTable<E>& table, bool cofactored,
                                    Target target) noexcept {
  // A fault in the signature must wait: a key that is not on the curve goes before it.
  if (is_key_fault(claim.status)) return claim.status;
  Reader<S>::complete(1, [&claim](size_t) -> Claim<E>& { return claim; });
  if (table.rows != nullptr)
    return claim.status ? table.check(claim, table, cofactored, target) : claim.status;
  return on_target_for_one<Curve>(target, [&](auto& scope) {
    return check_claim<E, Plan::single, typename Plan::Halver>(scope, claim, cofactored);
  });
}

template <class S, class Plan, class Copy>
Verdict Calls<S, Plan, Copy>::verify_each(const ItemList<S>& items, const Output& out,
                                          const Options& options) noexcept {
  EntrySource<E> source{};
  const Verdict refusal = open_source<S>(source, items, options);
  return run_each<E, Plan>(refusal, source, items.count, out, options);
}

template <class S, class Plan, class Copy>
Verdict Calls<S, Plan, Copy>::verify_batch(const ItemList<S>& items, const Output& out,
                                           const Options& options) noexcept {
  EntrySource<E> source{};
  const Verdict refusal = open_source<S>(source, items, options);
  return run_batch<E, Plan>(refusal, source, items.count, out, options);
}

template <class S, class Plan, class Copy>
PreparedKey<S> Calls<S, Plan, Copy>::prepare(Bytes key, KeySize size, Target target) noexcept {
  return prepare_key<S>(key, size, target);
}

template <class S>
inline constexpr bool is_precompiled = false;

inline namespace HALFSCALAR_ISA {

template <class S, class Plan = FastestPlan>
using CopyOf =
    std::conditional_t<is_precompiled<S> && std::same_as<Plan, FastestPlan>, Precompiled, CompiledHere>;

template <class S, class Plan>
using CallsOf = Calls<S, SoundPlan<EncodingOf<S>, Plan>, CopyOf<S, Plan>>;

}  // namespace HALFSCALAR_ISA
}  // namespace halfscalar::detail

/// Compiles a scheme's calls into this file, for the compiled library.
#define HALFSCALAR_INSTANTIATE(...)                                               \
  template struct halfscalar::detail::Calls<__VA_ARGS__, halfscalar::FastestPlan, \
                                            halfscalar::detail::Precompiled>

/// Declares that the compiled library has a scheme's calls, if the caller links it.
#ifdef HALFSCALAR_COMPILED
#define HALFSCALAR_SHIPPED(...)                                                 \
  template <>                                                                   \
  inline constexpr bool halfscalar::detail::is_precompiled<__VA_ARGS__> = true; \
  extern HALFSCALAR_INSTANTIATE(__VA_ARGS__)
#else
#define HALFSCALAR_SHIPPED(...) static_assert(true)
#endif
