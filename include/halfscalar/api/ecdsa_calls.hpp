// The entry points of ECDSA. They are compiled once for each curve, and take the hash and the form at run
// time. Signatures with v have an equation of their own, and so a second copy.
#pragma once

#include <halfscalar/api/digests.hpp>

namespace halfscalar::detail {

/// What tells the schemes of one curve apart, beside their hash.
struct EcdsaVariant {
  EcdsaForm form;
  FindPolicy find_policy;
  /// Whether the message is the digest, and so may be too short.
  bool prehashed;
};

/// K is the scheme of the keys. Requires of every variant: its form is `recoverable` if and only if HasV.
template <class K, bool HasV, class Plan, class Copy>
struct EcdsaCalls {
  using Curve = typename K::Curve;
  using S = Ecdsa<Curve, Prehashed, HasV ? EcdsaForm::recoverable : EcdsaForm::fixed>;
  using E = EncodingOf<S>;

  /// `known` is any fault that the caller has found with the message.
  static Verdict verify(const EcdsaVariant& variant, DigestMessages digest, KeyRef<K> key,
                        MessageView message, Verdict known, Bytes signature, const Options& options) noexcept;
  static void read(EcdsaForm form, Claim<E>& claim, const KeyParts<K>& key, Bytes signature,
                   const Policy& policy) noexcept;
  static Verdict check(Claim<E>& claim, const KeyTable<EncodingOf<K>>& table, bool cofactored,
                       Target target) noexcept;
  static Verdict verify_each(const EcdsaVariant& variant, FindDigester digester, const ItemList<K>& items,
                             const Output& out, const Options& options) noexcept;
  static Verdict verify_batch(const EcdsaVariant& variant, FindDigester digester, const ItemList<K>& items,
                              const Output& out, const Options& options) noexcept;
  static PreparedKey<K> prepare(Bytes key, KeySize size, Target target) noexcept;

 private:
  /// An EntrySource, and the `items` that it points to.
  struct Source {
    EntrySource<E> entries;
    const EcdsaVariant& variant;
    const ItemList<K>& items;
    DigestMessages digest = nullptr;
    Verdict refusal;

    Source(const EcdsaVariant& its_variant, FindDigester digester, const ItemList<K>& its_items,
           const Options& options, Target target) noexcept
        : entries{&read_entries, this, {}, options.context, options.entropy},
          variant(its_variant),
          items(its_items),
          refusal(check_bulk_options<S>(entries.policy, items, options, variant.find_policy)) {
      if (refusal) digest = digester(target);
    }
  };

  static Verdict check_size(const EcdsaVariant& variant, const MessageView& message) noexcept {
    return variant.prehashed ? Reader<S>::check_message_size(message.size()) : Verdict{Reason::valid};
  }

  static void read_entries(const EntrySource<E>& entries, size_t first, size_t count, Entry<E>* out) noexcept;
};

template <class K, bool HasV, class Plan, class Copy>
Verdict EcdsaCalls<K, HasV, Plan, Copy>::verify(const EcdsaVariant& variant, DigestMessages digest,
                                                KeyRef<K> key, MessageView message, Verdict known,
                                                Bytes signature, const Options& options) noexcept {
  Policy policy{};
  known = first_failure(check_size(variant, message), known);
  if (const Verdict refusal = first_failure(check_options<S>(policy, options, variant.find_policy), known);
      !refusal)
    return refusal;
  const KeyParts<K> parts = parts_of(key);
  Claim<E> claim{};
  read(variant.form, claim, parts, signature, policy);
  if (claim.status) {
    DigestHead head;
    digest(&head, &message, 1);
    claim.h = scalar_of_digest<Curve>(head.bytes());
  }
  return check(claim, parts.table, policy.cofactored, options.target);
}

template <class K, bool HasV, class Plan, class Copy>
void EcdsaCalls<K, HasV, Plan, Copy>::read(EcdsaForm form, Claim<E>& claim, const KeyParts<K>& key,
                                           Bytes signature, const Policy& policy) noexcept {
  read_claim<S>(claim, key.bytes, key.table.status, signature, policy, form);
}

template <class K, bool HasV, class Plan, class Copy>
Verdict EcdsaCalls<K, HasV, Plan, Copy>::check(Claim<E>& claim, const KeyTable<EncodingOf<K>>& table,
                                               bool cofactored, Target target) noexcept {
  return check_one<S, Plan>(claim, table, cofactored, target);
}

template <class K, bool HasV, class Plan, class Copy>
Verdict EcdsaCalls<K, HasV, Plan, Copy>::verify_each(const EcdsaVariant& variant, FindDigester digester,
                                                     const ItemList<K>& items, const Output& out,
                                                     const Options& options) noexcept {
  const Target target = route<Curve>(options.target, Call::verify_each, items.count);
  const Source source(variant, digester, items, options, target);
  return run_each<E, Plan>(source.refusal, source.entries, items.count, out, options, target);
}

template <class K, bool HasV, class Plan, class Copy>
Verdict EcdsaCalls<K, HasV, Plan, Copy>::verify_batch(const EcdsaVariant& variant, FindDigester digester,
                                                      const ItemList<K>& items, const Output& out,
                                                      const Options& options) noexcept {
  const Target target = route<Curve>(options.target, Call::verify_batch, items.count);
  const Source source(variant, digester, items, options, target);
  return run_batch<E, Plan>(source.refusal, source.entries, items.count, out, options, target);
}

template <class K, bool HasV, class Plan, class Copy>
PreparedKey<K> EcdsaCalls<K, HasV, Plan, Copy>::prepare(Bytes key, KeySize size, Target target) noexcept {
  return prepare_key<K>(key, size, target);
}

template <class K, bool HasV, class Plan, class Copy>
void EcdsaCalls<K, HasV, Plan, Copy>::read_entries(const EntrySource<E>& entries, size_t first, size_t count,
                                                   Entry<E>* out) noexcept {
  constexpr size_t group = 8;  // Whole vectors of any width.
  const Source& source = *static_cast<const Source*>(entries.items);
  for (size_t i = 0; i < count;) {
    // Malformed entries are not hashed, and take no lane.
    Claim<E>* claims[group];
    MessageView messages[group];
    size_t size = 0;
    for (; size < group && i < count; ++i) {
      if (i + prefetch_distance < count) source.items.prefetch(first + i + prefetch_distance);
      const Item<K> item = source.items[first + i];
      const KeyParts<K> key = parts_of(item.key);
      const Verdict known =
          first_failure(first_failure(key.table.status, check_size(source.variant, item.message)),
                        check_context<S>(item.context.empty() ? entries.context : item.context));
      read_claim<S>(out[i].claim, key.bytes, known, item.signature, entries.policy, source.variant.form);
      begin_entry(out[i], key.table.rows, table_kind_of(key.table.size));
      if (out[i].claim.status) claims[size] = &out[i].claim, messages[size++] = item.message;
    }
    DigestHead heads[group];
    source.digest(heads, messages, size);
    for (size_t j = 0; j < size; ++j) claims[j]->h = scalar_of_digest<Curve>(heads[j].bytes());
  }
  Reader<S>::complete(count, [out](size_t i) -> Claim<E>& { return out[i].claim; });
}

/// Stands for a copy of EcdsaCalls in is_precompiled.
template <class K, bool HasV>
struct EcdsaKind;

inline namespace HALFSCALAR_ISA {

template <class K, bool HasV, class Plan = FastestPlan>
using EcdsaCallsOf = EcdsaCalls<K, HasV, Plan, CopyOf<EcdsaKind<K, HasV>, Plan>>;

}  // namespace HALFSCALAR_ISA

/// This is all that is compiled for each hash and form.
template <EcdsaScheme S, class Plan, class Copy>
struct Calls<S, Plan, Copy> {
  using E = EncodingOf<S>;
  using K = KeysOf<S>;
  using OfCurve = EcdsaCallsOf<K, S::form == EcdsaForm::recoverable, Plan>;
  using OfHash = DigestsOf<typename S::Hash>;
  static constexpr EcdsaVariant variant{S::form, &find_policy<S>, std::same_as<typename S::Hash, Prehashed>};

  static Verdict verify(KeyRef<K> key, MessageView message, Bytes signature,
                        const Options& options) noexcept {
    return OfCurve::verify(variant, &OfHash::one_by_one, key, message, Verdict{Reason::valid}, signature,
                           options);
  }
  static Verdict verify_digest(KeyRef<K> key, Bytes digest, Bytes signature,
                               const Options& options) noexcept {
    const Verdict size_status = unless(Challenge<S>::is_digest_size(digest.size()), Reason::digest_size);
    return OfCurve::verify(variant, &DigestsOf<Prehashed>::one_by_one, key, digest, size_status, signature,
                           options);
  }
  static void read(Claim<E>& claim, const KeyParts<K>& key, Bytes signature, const Policy& policy) noexcept {
    OfCurve::read(S::form, claim, key, signature, policy);
  }
  static Verdict check(Claim<E>& claim, const KeyTable<EncodingOf<K>>& table, bool cofactored,
                       Target target) noexcept {
    return OfCurve::check(claim, table, cofactored, target);
  }
  static Verdict verify_each(const ItemList<K>& items, const Output& out, const Options& options) noexcept {
    return OfCurve::verify_each(variant, &OfHash::in_lanes, items, out, options);
  }
  static Verdict verify_batch(const ItemList<K>& items, const Output& out, const Options& options) noexcept {
    return OfCurve::verify_batch(variant, &OfHash::in_lanes, items, out, options);
  }
  static PreparedKey<K> prepare(Bytes key, KeySize size, Target target) noexcept {
    return EcdsaCallsOf<K, false>::prepare(key, size, target);
  }
};

}  // namespace halfscalar::detail

/// As HALFSCALAR_INSTANTIATE and HALFSCALAR_SHIPPED, for all of a curve's schemes with v, or all without.
#define HALFSCALAR_INSTANTIATE_ECDSA(Curve, has_v)                                                       \
  template struct halfscalar::detail::EcdsaCalls<halfscalar::Ecdsa<Curve, halfscalar::Prehashed>, has_v, \
                                                 halfscalar::FastestPlan, halfscalar::detail::Precompiled>

#ifdef HALFSCALAR_COMPILED
#define HALFSCALAR_SHIPPED_ECDSA(Curve, has_v)                                                       \
  template <>                                                                                        \
  inline constexpr bool halfscalar::detail::is_precompiled<                                          \
      halfscalar::detail::EcdsaKind<halfscalar::Ecdsa<Curve, halfscalar::Prehashed>, has_v>> = true; \
  extern HALFSCALAR_INSTANTIATE_ECDSA(Curve, has_v)
#else
#define HALFSCALAR_SHIPPED_ECDSA(Curve, has_v) static_assert(true)
#endif
