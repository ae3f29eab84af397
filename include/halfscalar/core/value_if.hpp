// value_if: the one way in which the library makes a std::optional.
#pragma once

#include <optional>

#include <halfscalar/core/config.hpp>

namespace HALFSCALAR_DETAIL {

/// x if `exists`. It copies constants because optional's constructors lie outside the tag of
/// core/isa_tag.hpp, and without the optimiser they would be shared, vector instructions and all.
template <class T>
HALFSCALAR_INLINE constexpr std::optional<T> value_if(bool exists, const T& x) noexcept {
  constexpr std::optional<T> nothing, something{T{}};
  if (!exists) return nothing;
  std::optional<T> result = something;
  *result = x;
  return result;
}

}  // namespace HALFSCALAR_DETAIL
