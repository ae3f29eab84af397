// Hex, base64 and base58, decoded into a buffer of fixed size.
#pragma once

#include <halfscalar/keyfile/listed_key.hpp>
#include <halfscalar/keyfile/text.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// The start of a byte string, and its full size. The start holds any key or signature that we accept, a
/// certificate as far as its key, and enough of anything else to name it.
class Blob {
 public:
  static constexpr size_t capacity = 4096;

  Blob() noexcept {}  // NOLINT(modernize-use-equals-default): so that Blob{} does not clear the buffer.

  string_view start() const noexcept { return {start_, size < capacity ? size : capacity}; }
  bool is_whole() const noexcept { return !foreign && !ragged; }

  void append(unsigned byte) noexcept {
    if (size < capacity) start_[size] = static_cast<char>(byte);
    ++size;
  }

  size_t size = 0;
  bool foreign = false;   // A character was not of the encoding.
  bool ragged = false;    // The text ended within a byte.
  bool canonical = true;  // Unless it was base64 other than as RFC 4648 writes it by default, blanks aside.
  bool may_be_base58 = false;  // Base64 with only those digits.

 private:
  char start_[capacity];
};

/// The value of a digit in either alphabet of RFC 4648, or -1.
constexpr int base64_digit(char c) noexcept {
  if (is_letter(c)) return c >= 'a' ? c - 'a' + 26 : c - 'A';
  if (is_digit(c)) return c - '0' + 52;
  if (c == '+' || c == '-') return 62;
  return c == '/' || c == '_' ? 63 : -1;
}

/// The value of a digit in Bitcoin's alphabet, which is digits and letters in order without 0, I, O and l.
constexpr int base58_digit(char c) noexcept {
  if (c == 'I' || c == 'O' || c == 'l') return -1;
  if (is_upper(c)) return 9 + (c - 'A') - (c > 'O' ? 2 : c > 'I' ? 1 : 0);
  if (is_letter(c)) return 33 + (c - 'a') - (c > 'l' ? 1 : 0);
  return is_digit(c) ? c - '1' : -1;
}

/// What may stand between the groups of digits of one value.
inline constexpr string_view separators = " \n:,";

/// Each group of digits may begin with 0x, and a dash may follow a whole byte.
inline Blob decode_hex(Cursor at) noexcept {
  Blob blob;
  int high = 0;
  for (bool opens_group = true; !at.done() && !blob.foreign; ++at) {
    if (opens_group) at.take("0x");
    const int digit = hex_digit(*at);
    if (digit < 0) {
      blob.foreign = !is_one_of(*at, separators) && !(*at == '-' && !opens_group && !blob.ragged);
    } else {
      if (blob.ragged) blob.append(static_cast<unsigned>(high << 4 | digit));
      high = digit;
      blob.ragged = !blob.ragged;
    }
    opens_group = digit < 0;
  }
  return blob;
}

/// Padding is optional. Blanks are skipped, and so are the marks of a quotation.
inline Blob decode_base64(Cursor at) noexcept {
  Blob blob;
  blob.may_be_base58 = true;
  unsigned pending = 0, pending_bits = 0;
  size_t padding = 0;
  for (; !at.done() && !blob.foreign; ++at) {
    const char c = *at;
    const int digit = base64_digit(c);
    if (c == ' ' || c == '\n') continue;
    blob.may_be_base58 = blob.may_be_base58 && base58_digit(c) >= 0;
    if (c == '=') {
      ++padding;
    } else if (digit < 0 || padding != 0) {
      blob.foreign = !is_one_of(c, "\"'>");
      blob.canonical = false;
    } else {
      if (c == '-' || c == '_') blob.canonical = false;
      pending = pending << 6 | static_cast<unsigned>(digit);
      pending_bits += 6;
      if (pending_bits >= 8) {
        pending_bits -= 8;
        blob.append(pending >> pending_bits);
        pending &= (1U << pending_bits) - 1;
      }
    }
  }
  blob.ragged = pending_bits == 6 || pending != 0;
  blob.canonical = blob.canonical && !blob.ragged && padding == pending_bits / 2;
  return blob;
}

/// A big-endian number, after a zero byte for each leading 1. The work is quadratic, so the length is
/// limited.
inline Blob decode_base58(Cursor at) noexcept {
  constexpr size_t longest = 256;
  Blob blob;
  u8 little_endian[longest] = {};
  size_t used = 0;
  for (at.skip(" \n"); !at.done() && !blob.foreign; ++at, at.skip(" \n")) {
    int carry = base58_digit(*at);
    blob.foreign = carry < 0 || used == longest;
    if (carry == 0 && used == 0) blob.append(0);
    for (size_t i = 0; !blob.foreign && (i < used || carry != 0); ++i, carry >>= 8) {
      carry += 58 * little_endian[i];
      little_endian[i] = static_cast<u8>(carry);
      if (i == used) ++used;
    }
  }
  while (used > 0) blob.append(little_endian[--used]);
  return blob;
}

inline Blob blob_of(Bytes bytes) noexcept {
  Blob blob;
  for (size_t i = 0; i < bytes.size() && i < Blob::capacity; ++i) blob.append(bytes.data()[i]);
  blob.size = bytes.size();
  return blob;
}

/// The file as one value, however it is broken up. With `automatic`, binary is raw, and text is hex or else
/// base64.
inline Blob decode_file(const Text& text, FileEncoding encoding) noexcept {
  const Cursor all(text);
  const bool guesses = encoding == FileEncoding::automatic;
  if (encoding == FileEncoding::base58) return decode_base58(all);
  if (encoding == FileEncoding::raw || (guesses && !text.is_plain())) return blob_of(text.file());
  return encoding == FileEncoding::hex || (guesses && !decode_hex(all).foreign) ? decode_hex(all)
                                                                                : decode_base64(all);
}

/// The same for a text that may be prose: base64 must then need padding, and have it.
inline Blob decode_unless_prose(const Text& text) noexcept {
  const Cursor all(text);
  if (!decode_hex(all).foreign) return decode_hex(all);
  Blob blob = decode_base64(all);
  blob.foreign = blob.foreign || blob.size % 3 == 0 || !all.contains("=");
  return blob;
}

/// read(the file's bytes). If that is not good, it tries again without a line end, which an editor may have
/// added, and prefers the result if it is good.
template <class Read, class IsGood>
auto read_raw(const Text& text, Read read, IsGood is_good) noexcept {
  Blob blob = blob_of(text.file());
  const auto as_it_is = read(blob);
  for (const char ending : {'\n', '\r'}) {
    if (is_good(as_it_is) || blob.size > Blob::capacity || !blob.start().ends_with(ending)) continue;
    --blob.size;
    if (const auto trimmed = read(blob); is_good(trimmed)) return trimmed;
  }
  return as_it_is;
}

/// Why a file can hold nothing, if that is so.
inline FileError check_size(const Text& text) noexcept {
  if (text.file().size() > max_key_file_size) return FileError::too_large;
  Cursor at(text);
  at.skip(" \n");
  return at.done() && text.is_plain() ? FileError::empty : FileError::none;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
