// Tells from a key or signature of the wrong size what it shows.
#pragma once

#include <halfscalar/core/bytes.hpp>
#include <halfscalar/core/verdict.hpp>

namespace HALFSCALAR_DETAIL {

/// Whether it begins with 24 printable characters, as fewer than one in 2^32 random strings do.
inline bool looks_like_text(Bytes bytes) noexcept {
  constexpr size_t sample = 24;
  if (bytes.size() < sample) return false;
  for (const u8 byte : Bytes{bytes.data(), sample}) {
    if (byte < ' ' || byte > '~') return false;
  }
  return true;
}

/// Whether it is one DER SEQUENCE of under 256 bytes, by its header alone.
inline bool looks_like_der(Bytes bytes) noexcept {
  const u8* const der = bytes.data();
  if (bytes.size() < 3 || der[0] != 0x30) return false;
  return der[1] == 0x81 ? der[2] == bytes.size() - 3 : der[1] < 0x80 && der[1] == bytes.size() - 2;
}

/// For a Schnorr scheme whose keys have `size` bytes.
inline Hint key_size_hint(Bytes key, size_t size, bool edwards) noexcept {
  if (looks_like_text(key)) return Hint::text_key;
  if (key.size() == 2 * size) return Hint::doubled_key;
  if (looks_like_der(key)) return Hint::der_key;
  if (!edwards && key.size() == size + 1 && (key.data()[0] == 2 || key.data()[0] == 3))
    return Hint::tagged_key;
  return key.size() < size ? Hint::short_key : Hint::long_key;
}

/// For a scheme whose signatures have `size` bytes.
inline Hint signature_size_hint(Bytes signature, size_t size) noexcept {
  if (looks_like_text(signature)) return Hint::text_signature;
  if (signature.size() == size + 1) return Hint::extra_byte;
  return signature.size() < size ? Hint::short_signature : Hint::long_signature;
}

}  // namespace HALFSCALAR_DETAIL
