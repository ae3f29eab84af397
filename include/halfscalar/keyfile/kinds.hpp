// The kinds of key, with their sizes and the names that each form gives them.
#pragma once

#include <halfscalar/keyfile/listed_key.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

using std::string_view;
using namespace std::string_view_literals;  // NOLINT(google-build-using-namespace): for literals with NULs.

struct Kind {
  KeyKind kind;
  size_t width;  // Of a coordinate, and of half a signature.
  bool is_ecdsa;
  string_view oid, ssh, jwk, dnssec;  // Empty where the form has no name for it.
};

/// The names are from RFC 8410 and 5480; 8709 and 5656; 8037, 7518 and 8812; and 8080 and 6605.
inline constexpr Kind kinds[] = {
    {KeyKind::ed25519, 32, false, "\x2b\x65\x70", "ssh-ed25519", "ed25519", "15"},
    {KeyKind::ed448, 57, false, "\x2b\x65\x71", "ssh-ed448", "ed448", "16"},
    {KeyKind::p256, 32, true, "\x2a\x86\x48\xce\x3d\x03\x01\x07", "ecdsa-sha2-nistp256", "p-256", "13"},
    {KeyKind::p384, 48, true, "\x2b\x81\x04\x00\x22"sv, "ecdsa-sha2-nistp384", "p-384", "14"},
    {KeyKind::p521, 66, true, "\x2b\x81\x04\x00\x23"sv, "ecdsa-sha2-nistp521", "p-521", ""},
    {KeyKind::secp256k1, 32, true, "\x2b\x81\x04\x00\x0a"sv, "", "secp256k1", ""},
    {KeyKind::bip340, 32, false, "", "", "", ""},
};

/// Null for `none` and for a value outside the enumeration.
inline const Kind* find_kind(KeyKind wanted) noexcept {
  for (const Kind& kind : kinds) {
    if (kind.kind == wanted) return &kind;
  }
  return nullptr;
}

inline const Kind* find_kind(string_view Kind::* column, string_view name) noexcept {
  for (const Kind& kind : kinds) {
    if (!name.empty() && kind.*column == name) return &kind;
  }
  return nullptr;
}

/// Judges only the shape. For ECDSA that is SEC 1's: compressed, uncompressed or hybrid.
inline bool is_key_of(const Kind& kind, string_view bytes) noexcept {
  if (!kind.is_ecdsa) return bytes.size() == kind.width;
  if (bytes.size() == 1 + kind.width) return bytes[0] == 2 || bytes[0] == 3;
  return bytes.size() == 1 + 2 * kind.width && (bytes[0] == 4 || bytes[0] == 6 || bytes[0] == 7);
}

inline KeyRecord refuse(FileError error, const char* particular = nullptr) noexcept {
  return {.refusal = {error, particular}};
}

/// What a reader gives for bytes that are not in its form.
inline KeyRecord not_mine() noexcept { return {}; }

inline KeyRecord other_curve() noexcept {
  return refuse(FileError::ecdsa, "The file holds an ECDSA key on a curve that is not supported.");
}

inline bool is_key(const KeyRecord& key) noexcept { return key.refusal.error == FileError::none; }
inline bool is_known(const KeyRecord& key) noexcept {
  return key.refusal.error != FileError::no_key || key.refusal.particular != nullptr;
}

inline KeyRecord make_key(const Kind& kind, KeyForm form, string_view bytes) noexcept {
  if (!is_key_of(kind, bytes)) return refuse(FileError::malformed_key);
  KeyRecord key{.refusal = {}, .kind = kind.kind, .form = form};
  for (const char byte : bytes) key.bytes[key.size++] = static_cast<u8>(byte);
  return key;
}

/// An ECDSA key from its two coordinates.
inline KeyRecord make_key(const Kind& kind, KeyForm form, string_view x, string_view y) noexcept {
  if (x.size() != kind.width || y.size() != kind.width) return refuse(FileError::malformed_key);
  char point[KeyRecord::longest_key] = {4};
  x.copy(point + 1, kind.width);
  y.copy(point + 1 + kind.width, kind.width);
  return make_key(kind, form, {point, 1 + 2 * kind.width});
}

}  // namespace HALFSCALAR_DETAIL::keyfile
