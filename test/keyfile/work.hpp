// Bounds the readers' work by counting the characters that they fetch, not by timing them.
#pragma once

#include <halfscalar/api/key_file.hpp>

namespace spellings {

/// A reader that goes back over its input fails this from about 20 KiB on.
inline bool is_read_in_linear_time(halfscalar::Bytes file,
                                   halfscalar::KeyForm form = halfscalar::KeyForm::any) {
  namespace keyfile = halfscalar::detail::keyfile;
  constexpr std::size_t reads_a_byte = 160, allowance = 1 << 16;
  const keyfile::Text keys(file), signatures(file);
  const auto ignore = [](const halfscalar::detail::KeyRecord&) {};
  static_cast<void>(keyfile::KeyReader(keys, {.form = form}, ignore).run());
  static_cast<void>(
      keyfile::find_signature(signatures, halfscalar::KeyKind::none, halfscalar::FileEncoding::automatic));
  return keys.reads + signatures.reads <= reads_a_byte * file.size() + allowance;
}

}  // namespace spellings
