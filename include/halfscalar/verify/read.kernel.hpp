// Turns a scheme's items into entries, by the three steps of scheme/reader.hpp. This is all of a bulk call
// that is compiled for each scheme. Its time goes to hashing, so it hashes one message in each lane.
#ifndef HALFSCALAR_VERIFY_READ_KERNEL
#define HALFSCALAR_VERIFY_READ_KERNEL

#include <halfscalar/hash/lanes.kernel.hpp>
#include <halfscalar/scheme/challenge.hpp>
#include <halfscalar/verify/entry.hpp>
#include <halfscalar/verify/item.hpp>

namespace HALFSCALAR_KERNELS {

/// Sets h for claims[j], from items[j] and the message or prehash in inputs[j]. Returns false, having set
/// none, if a prefix is too long for a lane.
template <class S>
HALFSCALAR_INLINE bool hash_with_prefixes(Claim<EncodingOf<S>>* const* claims, const Item<KeysOf<S>>* items,
                                          HashInput* inputs, size_t count) noexcept {
  for (size_t j = 0; j < count; ++j) {
    S::write_prefix(inputs[j], parts_of(items[j].key).bytes, items[j].signature, items[j].context);
    if (!inputs[j].fits()) return false;
  }
  u8 digests[vector_lanes][S::Hash::digest_size];
  hash_inputs<typename S::Hash>(digests, inputs, count);
  for (size_t j = 0; j < count; ++j) claims[j]->h = Challenge<S>::from_hash(digests[j]);
  return true;
}

/// As set_challenges, one at a time. A challenge that has a form in lanes specialises this.
template <class S>
struct OtherChallenges {
  HALFSCALAR_INLINE static void set(Claim<EncodingOf<S>>* const* claims, const Item<KeysOf<S>>* items,
                                    size_t count) noexcept {
    for (size_t j = 0; j < count; ++j) {
      set_challenge<S>(*claims[j], parts_of(items[j].key).bytes, items[j].message, items[j].signature,
                       items[j].context);
    }
  }
};

/// Sets h for claims[j] from items[j]. Requires: count <= vector_lanes.
template <class S>
HALFSCALAR_INLINE void set_challenges(Claim<EncodingOf<S>>* const* claims, const Item<KeysOf<S>>* items,
                                      size_t count) noexcept {
  if constexpr (HasPrefixedHash<S>) {
    HashInput inputs[vector_lanes];
    for (size_t j = 0; j < count; ++j) inputs[j].set_message(items[j].message);
    if constexpr (HasPrehash<S>) {
      u8 prehashes[vector_lanes][S::Prehash::digest_size];
      hash_inputs<typename S::Prehash>(prehashes, inputs, count);
      for (size_t j = 0; j < count; ++j) inputs[j].set_message(prehashes[j]);
      if (hash_with_prefixes<S>(claims, items, inputs, count)) return;
    } else {
      if (hash_with_prefixes<S>(claims, items, inputs, count)) return;
    }
  }
  OtherChallenges<S>::set(claims, items, count);
}

/// The `read` of an EntrySource whose items are an ItemList.
template <class S>
void read_entries(const EntrySource<EncodingOf<S>>& source, size_t first, size_t count,
                  Entry<EncodingOf<S>>* out) noexcept {
  using E = EncodingOf<S>;
  const auto items = *static_cast<const ItemList<KeysOf<S>>*>(source.items);
  for (size_t i = 0; i < count;) {
    // Malformed entries are not hashed, and take no lane.
    Claim<E>* claims[vector_lanes];
    Item<KeysOf<S>> views[vector_lanes];
    size_t lanes = 0;
    for (; lanes < vector_lanes && i < count; ++i) {
      if (i + prefetch_distance < count)
        items.prefetch(first + i + prefetch_distance), prefetch_object(out + i + prefetch_distance);
      Item<KeysOf<S>>& item = views[lanes] = items[first + i];
      if (item.context.empty()) item.context = source.context;
      const auto key = parts_of(item.key);
      const Verdict known = first_failure(key.table.status, check_context<S>(item.context));
      read_claim<S>(out[i].claim, key.bytes, known, item.signature, source.policy);
      begin_entry(out[i], key.table.rows, table_kind_of(key.table.size));
      if (out[i].claim.status) claims[lanes++] = &out[i].claim;
    }
    set_challenges<S>(claims, views, lanes);
  }
  if constexpr (HasOwnChallenge<S>) {  // It may have refused a message.
    for (size_t i = 0; i < count; ++i) {
      if (!out[i].claim.status) begin_entry(out[i], nullptr, TableKind::none);
    }
  }
  Reader<S>::complete(count, [out](size_t i) -> Claim<E>& { return out[i].claim; });
}

template <class S>
auto reader_of(Scope& /*scope*/) noexcept {
  return &read_entries<S>;
}

}  // namespace HALFSCALAR_KERNELS

#endif
