// Turns a scheme's items into entries, hashing one message in each lane.
#ifndef HALFSCALAR_VERIFY_READ_KERNEL
#define HALFSCALAR_VERIFY_READ_KERNEL

#include <halfscalar/hash/lanes.kernel.hpp>
#include <halfscalar/verify/entry.hpp>
#include <halfscalar/verify/key_ref.hpp>

namespace HALFSCALAR_KERNELS {

/// Sets h for entries[j], from items[j] and the message of inputs[j].
template <class S>
HALFSCALAR_INLINE void hash_challenges(Entry<typename S::Curve>* const* entries, const Item<S>* const* items,
                                       HashInput* inputs, size_t count, Bytes context) noexcept {
  bool all_fit = true;
  for (size_t j = 0; j < count; ++j) {
    S::write_prefix(inputs[j], KeyAccess::parts(items[j]->key).bytes, items[j]->signature, context);
    all_fit = all_fit && inputs[j].fits();
  }
  if (!all_fit) {
    for (size_t j = 0; j < count; ++j) {
      hash_challenge<S>(entries[j]->claim, KeyAccess::parts(items[j]->key).bytes, inputs[j].message(),
                        items[j]->signature, context);
    }
    return;
  }
  u8 digests[vector_lanes][S::Hash::digest_size];
  hash_inputs(static_cast<const typename S::Hash*>(nullptr), digests, inputs, count);
  for (size_t j = 0; j < count; ++j) set_challenge<S>(entries[j]->claim, digests[j]);
}

/// An EntrySource's `read`.
template <class S>
void read_entries(const EntrySource<typename S::Curve>& source, size_t first, size_t count,
                  Entry<typename S::Curve>* out) noexcept {
  const Item<S>* item = static_cast<const Item<S>*>(source.items) + first;
  for (const Item<S>* const end = item + count; item != end;) {
    // Malformed entries are not hashed, and take no lane.
    Entry<typename S::Curve>* entries[vector_lanes];
    const Item<S>* items[vector_lanes];
    HashInput inputs[vector_lanes];
    size_t lanes = 0;
    for (; lanes < vector_lanes && item != end; ++item, ++out) {
      if (end - item > 8) {
        prefetch_object(KeyAccess::parts(item[8].key).bytes.data());
        prefetch_object(item[8].signature.data());
        prefetch_object(item[8].message.data());
        prefetch_object(out + 8);
      }
      const auto key = KeyAccess::parts(item->key);
      read_claim<S>(out->claim, key.bytes, key.status, item->signature, source.policy);
      out->prepared = key.table != nullptr && static_cast<bool>(out->claim.status);
      out->key_row = out->prepared ? key.table : nullptr;
      out->r_row = nullptr;
      out->size = key.size;
      if (!out->claim.status) continue;
      inputs[lanes].set_message(item->message);
      entries[lanes] = out;
      items[lanes++] = item;
    }

    if constexpr (Prehashed<S>) {
      u8 prehashes[vector_lanes][S::Prehash::digest_size];
      hash_inputs(static_cast<const typename S::Prehash*>(nullptr), prehashes, inputs, lanes);
      for (size_t j = 0; j < lanes; ++j) inputs[j].set_message(prehashes[j]);
      hash_challenges<S>(entries, items, inputs, lanes, source.context);
    } else {
      hash_challenges<S>(entries, items, inputs, lanes, source.context);
    }
  }
}

template <class S>
auto reader_of(Scope& /*scope*/) noexcept {
  return &read_entries<S>;
}

}  // namespace HALFSCALAR_KERNELS

#endif
