// The items of the bulk calls, and the list through which they are all read.
#pragma once

#include <halfscalar/core/message_view.hpp>
#include <halfscalar/verify/key_ref.hpp>

namespace halfscalar::detail {

/// A view that is kept beyond its statement, and so takes no temporary container.
template <class View>
struct Kept : View {
  HALFSCALAR_TAGGED constexpr Kept() noexcept = default;
  HALFSCALAR_TAGGED constexpr Kept(const void* data, size_t size) noexcept : View(data, size) {}
  template <std::same_as<Bytes> Part>
  HALFSCALAR_TAGGED constexpr Kept(const Part* parts, size_t count) noexcept : View(parts, count) {}

  template <std::convertible_to<View> Source>
    requires(!TemporaryOwner<Source>)
  HALFSCALAR_TAGGED constexpr Kept(Source&& source) noexcept : View(static_cast<Source&&>(source)) {}

  template <TemporaryOwner Source>
  Kept(Source&& temporary) = delete;  // It would dangle: keep it in a variable, or use a Batch, which copies.
};

template <class K>
struct HALFSCALAR_BORROWS Item {
  Kept<KeyRef<K>> key;
  Kept<MessageView> message;
  Kept<Bytes> signature;
  /// If it is empty, the item has the call's context.
  Kept<Bytes> context = {};
};

/// Items of any type, so that one reader is compiled for a scheme.
template <class K>
struct ItemList {
  const void* items;
  size_t count;
  /// Null for an array of Item, which is read in line.
  Item<K> (*read)(const void* items, size_t index) noexcept = nullptr;

  HALFSCALAR_TAGGED static ItemList of(std::span<const Item<K>> all) noexcept {
    return {all.data(), all.size()};
  }

  HALFSCALAR_TAGGED HALFSCALAR_INLINE Item<K> operator[](size_t index) const noexcept {
    return read != nullptr ? read(items, index) : static_cast<const Item<K>*>(items)[index];
  }

  HALFSCALAR_TAGGED HALFSCALAR_INLINE void prefetch(size_t index) const noexcept {
    const Item<K> item = (*this)[index];
    prefetch_object(parts_of(item.key).bytes.data());
    prefetch_object(item.signature.data());
    if (item.message.begin() != item.message.end()) prefetch_object((*item.message.begin()).data());
  }

  HALFSCALAR_TAGGED bool has_own_context() const noexcept {
    size_t index = 0;
    while (index < count && (*this)[index].context.empty()) ++index;
    return index < count;
  }
};

/// How many items ahead a reader prefetches.
inline constexpr size_t prefetch_distance = 8;

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

template <class S>
constexpr Verdict check_context(Bytes context) noexcept {
  if (!HasOwnChallenge<S> && context.size() > longest_context) return Verdict{Reason::context_too_long};
  ContextUse use = ContextUse::none;
  if constexpr (requires { S::context_use; }) use = S::context_use;
  if (context.empty()) return unless(use != ContextUse::required, Reason::context_required);
  return unless(use != ContextUse::none, Reason::context_not_allowed);
}

}  // namespace HALFSCALAR_DETAIL
