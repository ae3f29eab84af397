// Bounds the readers' work by counting the characters that they fetch, not by timing them.
#pragma once

#include <halfscalar/api/key_file.hpp>

namespace spellings {

/// A reader that goes back over its input fails this from about 10 KiB on.
inline bool is_read_in_linear_time(halfscalar::Bytes file) {
  namespace keyfile = halfscalar::detail::keyfile;
  constexpr std::size_t reads_a_byte = 80, allowance = 1 << 16;
  const keyfile::Text keys(file), signatures(file);
  static_cast<void>(keyfile::find_edwards_key(keys));
  static_cast<void>(keyfile::find_signature(signatures, nullptr, halfscalar::FileEncoding::automatic));
  return keys.reads + signatures.reads <= reads_a_byte * file.size() + allowance;
}

}  // namespace spellings
