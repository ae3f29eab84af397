// Reads an ECDSA signature in strict DER: SEQUENCE { INTEGER r, INTEGER s } (X.690, 8.3 and 10.1).
#pragma once

#include <halfscalar/core/bytes.hpp>

namespace HALFSCALAR_DETAIL {

/// Takes an element with this tag off the front of `rest`. Its length must have the shortest form, and be
/// below 256, as it is in a signature on any curve that the library takes.
inline bool take_der_element(Bytes& content, Bytes& rest, u8 tag) noexcept {
  constexpr u8 long_form = 0x80;
  const u8* const bytes = rest.data();
  if (rest.size() < 2 || bytes[0] != tag) return false;
  size_t header = 2, size = bytes[1];
  if (size >= long_form) {
    if (size != long_form + 1 || rest.size() < 3 || bytes[2] < long_form) return false;
    header = 3, size = bytes[2];
  }
  if (size > rest.size() - header) return false;
  content = {bytes + header, size};
  rest = {bytes + header + size, rest.size() - header - size};
  return true;
}

/// Takes an INTEGER that is not negative and has no needless zero in front. `digits` is big-endian, with no
/// zero in front at all.
inline bool take_der_natural(Bytes& digits, Bytes& rest) noexcept {
  constexpr u8 integer = 0x02, sign = 0x80;
  if (!take_der_element(digits, rest, integer) || digits.empty()) return false;
  const u8* const bytes = digits.data();
  if (bytes[0] != 0) return bytes[0] < sign;
  digits = {bytes + 1, digits.size() - 1};
  return digits.empty() || bytes[1] >= sign;
}

/// False unless the bytes are that sequence and nothing more.
inline bool split_der_signature(Bytes& r, Bytes& s, Bytes signature) noexcept {
  constexpr u8 sequence = 0x30;
  Bytes body;
  if (!take_der_element(body, signature, sequence) || !signature.empty()) return false;
  return take_der_natural(r, body) && take_der_natural(s, body) && body.empty();
}

inline bool is_der_signature(Bytes signature) noexcept {
  Bytes r, s;
  return split_der_signature(r, s, signature);
}

/// With both integers of this many bits.
constexpr size_t longest_der_signature(int bits) noexcept {
  const size_t body = 2 * (2 + static_cast<size_t>(bits) / 8 + 1);
  return body + (body < 128 ? 2 : 3);
}

}  // namespace HALFSCALAR_DETAIL
