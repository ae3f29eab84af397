// Hex and base64, decoded into a buffer of fixed size.
#pragma once

#include <halfscalar/keyfile/text.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// The start of a byte string, and its full size. The start holds any key or signature that we accept, and
/// enough of anything else to name it.
struct Blob {
  static constexpr size_t capacity = 128;

  u8 start[capacity] = {};
  size_t size = 0;
  bool foreign = false;  // A character was not of the encoding.
  bool ragged = false;   // The text ended within a byte.

  bool is_whole() const noexcept { return !foreign && !ragged; }

  void append(u8 byte) noexcept {
    if (size < capacity) start[size] = byte;
    ++size;
  }

  /// The byte at i, or -1 if that is unknown.
  int at(size_t i) const noexcept { return i < size && i < capacity ? start[i] : -1; }

  bool has_at(size_t position, std::string_view bytes) const noexcept {
    for (const char c : bytes) {
      if (at(position++) != static_cast<u8>(c)) return false;
    }
    return true;
  }
};

inline Blob blob_of(Bytes bytes) noexcept {
  Blob blob;
  for (const u8 byte : bytes) blob.append(byte);
  return blob;
}

/// The value of a digit, or -1.
constexpr int hex_digit(char c) noexcept {
  if (is_digit(c)) return c - '0';
  return to_lower(c) >= 'a' && to_lower(c) <= 'f' ? to_lower(c) - 'a' + 10 : -1;
}

/// The value of a digit in either alphabet of RFC 4648, or -1.
constexpr int base64_digit(char c) noexcept {
  if (is_letter(c)) return c >= 'a' ? c - 'a' + 26 : c - 'A';
  if (is_digit(c)) return c - '0' + 52;
  if (c == '+' || c == '-') return 62;
  return c == '/' || c == '_' ? 63 : -1;
}

/// What may stand between the groups of digits of one value.
inline constexpr std::string_view separators = " \n:,";

/// Each group of digits may begin with 0x.
inline Blob decode_hex(const Text& text, Span span) noexcept {
  Blob blob;
  int high = 0;
  for (size_t i = text.skip(span.begin, separators); i < span.end; i = text.skip(i + 1, separators)) {
    const int digit = hex_digit(text[i]);
    if (text.has_at(i, "0x") && (i == span.begin || hex_digit(text[i - 1]) < 0)) {
      ++i;
    } else if (digit < 0) {
      blob.foreign = true;
      break;
    } else {
      if (blob.ragged) blob.append(static_cast<u8>(high << 4 | digit));
      high = digit;
      blob.ragged = !blob.ragged;
    }
  }
  return blob;
}

/// Padding is optional. Blanks are skipped, and so are the marks of a quotation or a comment.
inline Blob decode_base64(const Text& text, Span span) noexcept {
  constexpr std::string_view skipped = " \n\"'>#";
  Blob blob;
  unsigned pending = 0, pending_bits = 0;
  bool padded = false;
  for (size_t i = span.begin; i < span.end && !blob.foreign; ++i) {
    const char c = text[i];
    const int digit = base64_digit(c);
    if (c == '=') {
      padded = true;
    } else if (digit < 0 || padded) {
      blob.foreign = skipped.find(c) == std::string_view::npos;
    } else {
      pending = pending << 6 | static_cast<unsigned>(digit);
      pending_bits += 6;
      if (pending_bits >= 8) {
        pending_bits -= 8;
        blob.append(static_cast<u8>(pending >> pending_bits));
        pending &= (1U << pending_bits) - 1;
      }
    }
  }
  blob.ragged = pending_bits == 6 || pending != 0;
  return blob;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
