// Typed access to OpenSSL's tables of functions and to its parameters, without linking to OpenSSL.
#pragma once

#include <openssl/core_dispatch.h>
#include <openssl/core_names.h>
#include <openssl/params.h>

#include <array>
#include <initializer_list>
#include <string_view>
#include <type_traits>

namespace halfscalar::provider {

/// The number of a function in a dispatch table, and its type.
template <class Function>
struct Slot {
  int id;
};

/// A dispatch table of OpenSSL's, or none.
struct Functions {
  const OSSL_DISPATCH* table = nullptr;

  /// Null if the table lacks it.
  template <class Function>
  Function* operator[](Slot<Function> slot) const noexcept {
    for (const OSSL_DISPATCH* row = table; row != nullptr && row->function_id != 0; ++row) {
      if (row->function_id == slot.id) return reinterpret_cast<Function*>(row->function);
    }
    return nullptr;
  }
};

template <class Function>
OSSL_DISPATCH entry(Slot<Function> slot, std::type_identity_t<Function*> function) noexcept {
  return {slot.id, reinterpret_cast<void (*)()>(function)};
}

/// A dispatch table of ours that stands in for one of OpenSSL's, and has no function that that one lacks.
class StandIn {
 public:
  void add(Functions theirs, std::initializer_list<OSSL_DISPATCH> entries) noexcept {
    for (const OSSL_DISPATCH& row : entries) {
      if (theirs[Slot<void()>{row.function_id}] != nullptr) rows_[size_++] = row;
    }
  }
  const OSSL_DISPATCH* table() const noexcept { return rows_.data(); }

 private:
  /// No operation has as many functions, so zeros end the table.
  std::array<OSSL_DISPATCH, 64> rows_{};
  std::size_t size_ = 0;
};

/// The first algorithm of the list that has this as one of its names, which colons part; or null.
inline const OSSL_ALGORITHM* find_algorithm(const OSSL_ALGORITHM* list, std::string_view name) noexcept {
  for (; list != nullptr && list->algorithm_names != nullptr; ++list) {
    for (std::string_view rest = list->algorithm_names; !rest.empty();) {
      const std::string_view first = rest.substr(0, rest.find(':'));
      if (first == name) return list;
      rest.remove_prefix(first.size() + (first.size() < rest.size() ? 1 : 0));
    }
  }
  return nullptr;
}

/// The bytes that OpenSSL has written for a string parameter: none if it did not know the parameter.
inline std::string_view written(const OSSL_PARAM& param) noexcept {
  return {static_cast<const char*>(param.data), param.return_size <= param.data_size ? param.return_size : 0};
}

}  // namespace halfscalar::provider
