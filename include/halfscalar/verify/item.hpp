// The items of the bulk calls, and the one view in which they are read.
#pragma once

#include <halfscalar/verify/key_ref.hpp>

namespace halfscalar::detail {

template <class S>
struct Item {
  KeyRef<S> key;
  Bytes message;
  Bytes signature;
};

template <class S>
struct ItemView {
  KeyParts<EncodingOf<S>> key;
  Bytes message, signature, context;
};

}  // namespace halfscalar::detail

namespace HALFSCALAR_DETAIL {

/// Each type of item specialises this, and so has its own read_entries. `context` is the call's.
template <class S, class AnyItem>
struct ItemViewer;

template <class S>
struct ItemViewer<S, Item<S>> {
  HALFSCALAR_INLINE static ItemView<S> view(const Item<S>& item, Bytes context) noexcept {
    return {parts_of(item.key), item.message, item.signature, context};
  }
};

}  // namespace HALFSCALAR_DETAIL
