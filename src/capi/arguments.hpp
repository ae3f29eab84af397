// What the files of the C interface use to check their arguments and their numbers.
#pragma once

#include <halfscalar.h>

#include <cstddef>

namespace halfscalar::capi {

inline bool is_view(const void* data, std::size_t size) noexcept { return data != nullptr || size == 0; }

template <class Enum>
constexpr bool same(int number, Enum value) noexcept {
  return number == static_cast<int>(value);
}

}  // namespace halfscalar::capi
