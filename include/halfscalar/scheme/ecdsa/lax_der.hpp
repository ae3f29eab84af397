// Reads an ECDSA signature as loosely as Bitcoin Core's ecdsa_signature_parse_der_lax does:
//
//   30 <length, ignored>  02 <length> r  02 <length> s  <anything>
//
// r and s are unsigned, and may have any number of zeros in front. A length is one byte below 0x80, or else
// 0x80 + n and then n big-endian digits, which may be none, and may have zeros in front too.
#pragma once

#include <halfscalar/core/bytes.hpp>

namespace HALFSCALAR_DETAIL {

/// Moves `count` bytes off the front of `rest`. False if it has fewer.
inline bool take_bytes(Bytes& taken, Bytes& rest, size_t count) noexcept {
  if (count > rest.size()) return false;
  taken = {rest.data(), count};
  rest = {rest.data() + count, rest.size() - count};
  return true;
}

inline Bytes without_leading_zeros(Bytes digits) noexcept {
  size_t zeros = 0;
  while (zeros < digits.size() && digits.data()[zeros] == 0) ++zeros;
  return {digits.data() + zeros, digits.size() - zeros};
}

/// Takes this tag and a length, and gives the length's big-endian digits.
inline bool take_lax_header(Bytes& length, Bytes& rest, u8 tag) noexcept {
  constexpr u8 long_form = 0x80;
  Bytes header;
  if (!take_bytes(header, rest, 2) || header.data()[0] != tag) return false;
  length = {header.data() + 1, 1};
  const u8 first = length.data()[0];
  return first < long_form || take_bytes(length, rest, size_t{first} - long_form);
}

/// `digits` is big-endian, with no zero in front.
inline bool take_lax_integer(Bytes& digits, Bytes& rest) noexcept {
  constexpr u8 integer = 0x02;
  constexpr size_t most_length_digits = 3;  // Core refuses an integer of 2^24 bytes or more.
  Bytes length;
  if (!take_lax_header(length, rest, integer)) return false;
  length = without_leading_zeros(length);
  if (length.size() > most_length_digits) return false;
  size_t size = 0;
  for (const u8 digit : length) size = size << 8 | digit;
  if (!take_bytes(digits, rest, size)) return false;
  digits = without_leading_zeros(digits);
  return true;
}

inline bool split_lax_der_signature(Bytes& r, Bytes& s, Bytes signature) noexcept {
  constexpr u8 sequence = 0x30;
  Bytes ignored_length;
  return take_lax_header(ignored_length, signature, sequence) && take_lax_integer(r, signature) &&
         take_lax_integer(s, signature);
}

}  // namespace HALFSCALAR_DETAIL
