// Batch: signatures that are collected one by one, and verified together.
#pragma once

#include <halfscalar/api/calls.hpp>
#include <halfscalar/core/growing_bytes.hpp>

namespace halfscalar::detail {

/// It copies all that it is given, and shares the table of a prepared key, so it borrows nothing. It hashes
/// nothing until `verify`, which can then use lanes and threads. A move leaves it empty.
template <class S, class Plan>
class Batch {
  using K = KeysOf<S>;

 public:
  HALFSCALAR_TAGGED Batch() noexcept : size_(0) {}
  HALFSCALAR_TAGGED Batch(Batch&& other) noexcept : Batch() { *this = static_cast<Batch&&>(other); }
  HALFSCALAR_TAGGED Batch& operator=(Batch&& other) noexcept {
    if (this == &other) return *this;
    clear();
    bytes_ = static_cast<GrowingBytes&&>(other.bytes_);
    places_ = static_cast<GrowingBytes&&>(other.places_);
    keys_ = static_cast<GrowingBytes&&>(other.keys_);
    size_ = other.size_;
    other.size_ = 0;
    return *this;
  }
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;
  HALFSCALAR_TAGGED ~Batch() { clear(); }

  /// With no context, the entry has that of the options. If memory runs out, `verify` says so.
  HALFSCALAR_TAGGED void add(KeyRef<K> key, MessageView message, Bytes signature,
                             Bytes context = {}) noexcept {
    const KeyState<K>* const prepared = state_of(key);
    const Bytes raw = prepared == nullptr ? parts_of(key).bytes : Bytes{};
    Place place{bytes_.size(), raw.size(), signature.size(), context.size(), 0, 0};
    if (prepared != nullptr) {
      keys_.append({prepared, sizeof *prepared});
      if (!keys_.ran_out()) prepared->retain();
      place.key_number = keys().size();
    }
    bytes_.append(raw), bytes_.append(signature), bytes_.append(context);
    for (const Bytes part : message) bytes_.append(part), place.message_size += part.size();
    places_.append({&place, sizeof place});
    ++size_;
  }

  HALFSCALAR_TAGGED size_t size() const noexcept { return size_; }

  /// Keeps the memory for the next entries.
  HALFSCALAR_TAGGED void clear() noexcept {
    for (const KeyState<K>& key : keys()) key.release();
    bytes_.clear(), places_.clear(), keys_.clear(), size_ = 0;
  }

  /// The two forms of verify_batch, on the entries in the order in which they were added.
  HALFSCALAR_TAGGED Verdict verify(std::span<Verdict> out, const Options& options = {}) const noexcept {
    return run(Output(out), options);
  }
  HALFSCALAR_TAGGED Verdict verify(const Options& options = {}) const noexcept {
    return run(Output(), options);
  }

 private:
  /// An entry's fields lie end to end, in this order. key_number counts `keys` from 1, and is 0 for a raw
  /// key.
  struct Place {
    size_t start, key_size, signature_size, context_size, message_size, key_number;
  };

  HALFSCALAR_TAGGED std::span<const KeyState<K>> keys() const noexcept {
    return {reinterpret_cast<const KeyState<K>*>(keys_.data()), keys_.size() / sizeof(KeyState<K>)};
  }

  HALFSCALAR_TAGGED Verdict run(const Output& out, const Options& options) const noexcept {
    if (bytes_.ran_out() || places_.ran_out() || keys_.ran_out())
      return out.refuse(Verdict{Reason::out_of_memory});
    return CallsOf<S, Plan>::verify_batch({this, size_, &read}, out, options);
  }

  HALFSCALAR_TAGGED static Item<K> read(const void* self, size_t index) noexcept {
    const Batch& batch = *static_cast<const Batch*>(self);
    Place place{};
    std::memcpy(&place, batch.places_.data() + index * sizeof place, sizeof place);
    const Bytes raw{batch.bytes_.data() + place.start, place.key_size};
    const Bytes signature{raw.end(), place.signature_size}, context{signature.end(), place.context_size};
    const KeyRef<K> key =
        place.key_number == 0 ? KeyRef<K>(raw) : KeyRef<K>(batch.keys()[place.key_number - 1]);
    return {key, {context.end(), place.message_size}, signature, context};
  }

  GrowingBytes bytes_, places_, keys_;
  size_t size_;
};

}  // namespace halfscalar::detail
