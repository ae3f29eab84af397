// The binary forms that say what they hold: DER (RFC 8410) and the SSH wire format (RFC 8709).
//
// Each reader gives FileError::no_key for what is not in its form. A form is known by five fixed bytes or
// more, so that a raw key is all but never taken for one.
#pragma once

#include <halfscalar/keyfile/decode.hpp>
#include <halfscalar/keyfile/result.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

using namespace std::string_view_literals;  // NOLINT(google-build-using-namespace): for literals with NULs.

inline bool is_known(const PublicKey& key) noexcept { return key.error() != FileError::no_key; }

/// Each form has just one encoding of a key: this header, then the key.
inline PublicKey key_after(const Blob& blob, std::string_view header, size_t key_size) noexcept {
  const size_t size = header.size() + key_size;
  if (blob.foreign || !blob.has_at(0, header.substr(0, blob.size)))
    return PublicKey{FileError::malformed_key};
  if (blob.size < size) return PublicKey{FileError::truncated};
  if (blob.size > size || blob.ragged) return PublicKey{FileError::malformed_key};
  return {blob.start + header.size(), key_size};
}

/// Where the content of the DER SEQUENCE at this position starts, or a position beyond what is known.
inline size_t inside_sequence(const Blob& blob, size_t position) noexcept {
  const int length = blob.at(position + 1);
  if (blob.at(position) != 0x30 || length < 0 || length > 0x83) return Blob::capacity;
  return position + 2 + (length > 0x80 ? static_cast<size_t>(length - 0x80) : 0);
}

inline FileError name_private_or_certificate(const Blob& blob) noexcept {
  const size_t outer = inside_sequence(blob, 0), inner = inside_sequence(blob, outer);
  // A version comes first in PKCS #8, SEC 1, PKCS #1 and PKCS #12.
  for (const std::string_view start : {"\x02\x01\x00\x30"sv, "\x02\x01\x01\x30"sv, "\x02\x01\x01\x04"sv,
                                       "\x02\x01\x00\x02"sv, "\x02\x01\x03\x30"sv}) {
    if (blob.has_at(outer, start)) return FileError::private_key;
  }
  // Encrypted PKCS #8 starts with the identifier of a PKCS #5 or PKCS #12 scheme.
  if (blob.has_at(inner, "\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x05") ||
      blob.has_at(inner, "\x06\x0a\x2a\x86\x48\x86\xf7\x0d\x01\x0c")) {
    return FileError::private_key;
  }
  // X.509 starts with a version, or in version 1 with a serial number and then an algorithm. A request starts
  // with a version and a name.
  const size_t after_serial = inner + 2 + static_cast<size_t>(blob.at(inner + 1) & 0xff);
  if (blob.has_at(inner, "\xa0\x03\x02\x01") || blob.has_at(inner, "\x02\x01\x00\x30"sv) ||
      (blob.at(inner) == 0x02 && blob.at(after_serial) == 0x30 && blob.at(after_serial + 2) == 0x06)) {
    return FileError::certificate;
  }
  return FileError::no_key;
}

inline PublicKey read_der(const Blob& blob) noexcept {
  const FileError named = name_private_or_certificate(blob);
  if (named != FileError::no_key) return PublicKey{named};

  const size_t outer = inside_sequence(blob, 0), algorithm = inside_sequence(blob, outer);
  const auto is = [&](std::string_view identifier) { return blob.has_at(algorithm, identifier); };
  if (is("\x06\x03\x2b\x65\x70"))
    return key_after(blob, "\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00"sv, 32);
  if (is("\x06\x03\x2b\x65\x71"))
    return key_after(blob, "\x30\x43\x30\x05\x06\x03\x2b\x65\x71\x03\x3a\x00"sv, 57);
  if (is("\x06\x03\x2b\x65\x6e")) return PublicKey{FileError::x25519};
  if (is("\x06\x03\x2b\x65\x6f")) return PublicKey{FileError::x448};
  if (is("\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x01")) return PublicKey{FileError::rsa};
  if (is("\x06\x07\x2a\x86\x48\xce\x3d\x02\x01")) return PublicKey{FileError::ecdsa};
  // What follows rests on fewer bytes, but on more than a raw key has.
  if (blob.size > Blob::capacity && blob.at(outer) == 0x02) return PublicKey{FileError::rsa};  // PKCS #1
  return PublicKey{blob.size > Blob::capacity && is("\x06") ? FileError::other_algorithm : FileError::no_key};
}

inline PublicKey read_ssh(const Blob& blob) noexcept {
  if (blob.has_at(0, "openssh-key-v1")) return PublicKey{FileError::private_key};
  const auto is = [&](std::string_view name) { return blob.has_at(0, "\0\0\0"sv) && blob.has_at(4, name); };
  if (!is("ssh-") && !is("ecdsa-") && !is("sk-")) return PublicKey{FileError::no_key};

  constexpr std::string_view certified = "-cert-v01@openssh.com";
  const size_t name_end = 4 + static_cast<size_t>(blob.at(3));
  if (blob.size < name_end) return PublicKey{FileError::truncated};
  if (name_end > certified.size() && blob.has_at(name_end - certified.size(), certified)) {
    return PublicKey{FileError::certificate};
  }
  if (is("ssh-ed25519")) return key_after(blob, "\0\0\0\x0bssh-ed25519\0\0\0\x20"sv, 32);
  if (is("ssh-ed448")) return key_after(blob, "\0\0\0\x09ssh-ed448\0\0\0\x39"sv, 57);
  if (is("ssh-rsa")) return PublicKey{FileError::rsa};
  return PublicKey{is("ecdsa-") || is("sk-ecdsa-") ? FileError::ecdsa : FileError::other_algorithm};
}

inline PublicKey read_described(const Blob& blob) noexcept {
  const PublicKey key = read_der(blob);
  return is_known(key) ? key : read_ssh(blob);
}

/// Takes bytes that do not describe themselves for a raw key, or for what their size suggests.
inline PublicKey read_raw(const Blob& blob) noexcept {
  if (blob.foreign) return PublicKey{FileError::no_key};
  if (!blob.ragged) {
    if (PublicKey::fits(blob.size)) return {blob.start, blob.size};
    if (blob.size == 64) return PublicKey{FileError::private_key};  // libsodium's: the seed, then the key.
    const bool compressed = blob.size == 33 && (blob.at(0) == 2 || blob.at(0) == 3);
    if (compressed || (blob.size == 65 && blob.at(0) == 4)) return PublicKey{FileError::ecdsa};  // SEC 1
  }
  return PublicKey{blob.size < 57 ? FileError::truncated : FileError::no_key};
}

inline PublicKey read_binary(const Blob& blob) noexcept {
  const PublicKey key = read_described(blob);
  return is_known(key) ? key : read_raw(blob);
}

}  // namespace HALFSCALAR_DETAIL::keyfile
