// The items of the bulk calls, and the list through which they are all read.
#pragma once

#include <halfscalar/core/message_view.hpp>
#include <halfscalar/verify/key_ref.hpp>

namespace halfscalar::detail {

template <class S>
struct HALFSCALAR_BORROWS Item {
  KeyRef<S> key;
  Bytes message;
  Bytes signature;
};

template <class S>
struct HALFSCALAR_BORROWS PartsItem {
  KeyRef<S> key;
  MessageView message;
  Bytes signature;
  /// If it is empty, the entry has the call's context.
  Bytes context = {};
};

/// Items of any type, so that one reader is compiled for a scheme.
template <class S>
struct ItemList {
  const void* items;
  size_t count;
  /// Null for an array of Item, which is read in line.
  PartsItem<S> (*read)(const void* items, size_t index) noexcept = nullptr;
  /// If so, the context is checked for each entry and not for the call.
  bool has_contexts = false;

  HALFSCALAR_TAGGED static ItemList of(std::span<const Item<S>> all) noexcept {
    return {all.data(), all.size()};
  }
  HALFSCALAR_TAGGED static ItemList of(std::span<const PartsItem<S>> all) noexcept {
    return {all.data(), all.size(), &read_parts_item, true};
  }

  HALFSCALAR_TAGGED HALFSCALAR_INLINE PartsItem<S> operator[](size_t index) const noexcept {
    if (read != nullptr) return read(items, index);
    const Item<S>& item = static_cast<const Item<S>*>(items)[index];
    return {item.key, MessageView(item.message), item.signature};
  }

  HALFSCALAR_TAGGED static PartsItem<S> read_parts_item(const void* all, size_t index) noexcept {
    return static_cast<const PartsItem<S>*>(all)[index];
  }
};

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
