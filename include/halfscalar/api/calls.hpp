// The entry points behind Verifier: they check the options, read the input and choose the target.
#pragma once

#include <span>

#include <halfscalar/api/bulk.hpp>
#include <halfscalar/api/prepare.hpp>

namespace HALFSCALAR_DETAIL {

/// A scheme's find_policy.
using FindPolicy = bool (*)(Policy&, const Options&) noexcept;

/// All of the options but the context.
inline Verdict check_choices(Policy& policy, FindPolicy find, const Options& options) noexcept {
  if (!is_supported(options.target)) return Verdict{Reason::unsupported_target};
  if (!find(policy, options)) return Verdict{Reason::unsupported_rules};
  return Verdict{Reason::valid};
}

template <class S>
Verdict check_options(Policy& policy, const Options& options, FindPolicy find = &find_policy<S>) noexcept {
  return first_failure(check_choices(policy, find, options), check_context<S>(options.context));
}

/// The same for a bulk call. If some item has a context of its own, each item answers for the one that it
/// uses.
template <class S, class K>
Verdict check_bulk_options(Policy& policy, const ItemList<K>& items, const Options& options,
                           FindPolicy find = &find_policy<S>) noexcept {
  const Verdict refusal = check_options<S>(policy, options, find);
  return refusal || !items.has_own_context() ? refusal : check_choices(policy, find, options);
}

/// Sets `source` to read these items, unless the options are refused.
template <class S>
Verdict open_source(EntrySource<EncodingOf<S>>& source, const ItemList<KeysOf<S>>& items,
                    const Options& options, Target target) noexcept {
  source = {nullptr, &items, {}, options.context, options.entropy};
  if (const Verdict refusal = check_bulk_options<S>(source.policy, items, options); !refusal) return refusal;
  source.read = on_target_for<typename S::Curve>(target, [](auto& scope) { return reader_of<S>(scope); });
  return Verdict{Reason::valid};
}

/// The verdict of one claim that has been read, and has its h.
template <class S, class Plan, class E, class KeyEncoding>
Verdict check_one(Claim<E>& claim, const KeyTable<KeyEncoding>& table, bool cofactored,
                  Target target) noexcept {
  // A fault in the signature must wait: a key that is not on the curve goes before it.
  if (is_key_fault(claim.status)) return claim.status;
  Reader<S>::complete(1, [&claim](size_t) -> Claim<E>& { return claim; });
  if (table.rows == nullptr) {
    return on_target_for<typename E::Curve>(route<typename E::Curve>(target, Call::verify), [&](auto& scope) {
      return check_claim<E, Plan::single, typename Plan::Halver>(scope, claim, cofactored);
    });
  }
  if (!claim.status) return claim.status;
  if constexpr (std::same_as<E, KeyEncoding>) {
    return table.check(claim, table, cofactored, target);
  } else {
    return check_with_table(claim, table, cofactored, target);
  }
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
/// ECDSA specialises this in api/ecdsa_calls.hpp.
template <class S, class Plan, class Copy>
struct Calls {
  using E = EncodingOf<S>;
  using K = KeysOf<S>;

  static Verdict verify(KeyRef<K> key, MessageView message, Bytes signature, const Options& options) noexcept;
  static Verdict verify_digest(KeyRef<K> key, Bytes digest, Bytes signature, const Options& options) noexcept;
  /// set_h(claim, key bytes) is called only if all else is well formed.
  template <class SetH>
  static Verdict verify_with(KeyRef<K> key, Verdict message_status, Bytes signature, const Options& options,
                             const SetH& set_h) noexcept;
  /// The steps of `verify` before and after the challenge, for a Stream.
  static void read(Claim<E>& claim, const KeyParts<K>& key, Bytes signature, const Policy& policy) noexcept;
  static Verdict check(Claim<E>& claim, const KeyTable<E>& table, bool cofactored, Target target) noexcept;
  static Verdict verify_each(const ItemList<K>& items, const Output& out, const Options& options) noexcept;
  static Verdict verify_batch(const ItemList<K>& items, const Output& out, const Options& options) noexcept;
  static PreparedKey<K> prepare(Bytes key, KeySize size, Target target) noexcept;
};

template <class S, class Plan, class Copy>
Verdict Calls<S, Plan, Copy>::verify(KeyRef<K> key, MessageView message, Bytes signature,
                                     const Options& options) noexcept {
  return verify_with(key, Verdict{Reason::valid}, signature, options, [&](Claim<E>& claim, Bytes key_bytes) {
    set_challenge<S>(claim, key_bytes, message, signature, options.context);
  });
}

template <class S, class Plan, class Copy>
Verdict Calls<S, Plan, Copy>::verify_digest([[maybe_unused]] KeyRef<K> key, [[maybe_unused]] Bytes digest,
                                            [[maybe_unused]] Bytes signature,
                                            [[maybe_unused]] const Options& options) noexcept {
  if constexpr (TakesDigests<S>) {
    const Verdict size_status = unless(Challenge<S>::is_digest_size(digest.size()), Reason::digest_size);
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
Verdict Calls<S, Plan, Copy>::verify_with(KeyRef<K> key, Verdict message_status, Bytes signature,
                                          const Options& options, const SetH& set_h) noexcept {
  Policy policy{};
  if (const Verdict refusal = first_failure(check_options<S>(policy, options), message_status); !refusal)
    return refusal;
  const KeyParts<K> parts = parts_of(key);
  Claim<E> claim{};
  read(claim, parts, signature, policy);
  if (claim.status) set_h(claim, parts.bytes);
  return check(claim, parts.table, policy.cofactored, options.target);
}

template <class S, class Plan, class Copy>
void Calls<S, Plan, Copy>::read(Claim<E>& claim, const KeyParts<K>& key, Bytes signature,
                                const Policy& policy) noexcept {
  read_claim<S>(claim, key.bytes, key.table.status, signature, policy);
}

template <class S, class Plan, class Copy>
Verdict Calls<S, Plan, Copy>::check(Claim<E>& claim, const KeyTable<E>& table, bool cofactored,
                                    Target target) noexcept {
  return check_one<S, Plan>(claim, table, cofactored, target);
}

template <class S, class Plan, class Copy>
Verdict Calls<S, Plan, Copy>::verify_each(const ItemList<K>& items, const Output& out,
                                          const Options& options) noexcept {
  EntrySource<E> source{};
  const Target target = route<typename S::Curve>(options.target, Call::verify_each, items.count);
  const Verdict refusal = open_source<S>(source, items, options, target);
  return run_each<E, Plan>(refusal, source, items.count, out, options, target);
}

template <class S, class Plan, class Copy>
Verdict Calls<S, Plan, Copy>::verify_batch(const ItemList<K>& items, const Output& out,
                                           const Options& options) noexcept {
  EntrySource<E> source{};
  const Target target = route<typename S::Curve>(options.target, Call::verify_batch, items.count);
  const Verdict refusal = open_source<S>(source, items, options, target);
  return run_batch<E, Plan>(refusal, source, items.count, out, options, target);
}

template <class S, class Plan, class Copy>
PreparedKey<KeysOf<S>> Calls<S, Plan, Copy>::prepare(Bytes key, KeySize size, Target target) noexcept {
  return prepare_key<K>(key, size, target);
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

/// Ends a scheme's header.
#ifdef HALFSCALAR_COMPILED
#include <halfscalar/api/compiled.hpp>
#else
#define HALFSCALAR_SHIPPED(...) static_assert(true)
#endif
