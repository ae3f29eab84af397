// The kinds of key, with their sizes and the names that each form gives them.
#pragma once

#include <halfscalar/keyfile/decode.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

using namespace std::string_view_literals;  // NOLINT(google-build-using-namespace): for literals with NULs.

struct Kind {
  KeyKind kind;
  size_t width;  // Of a coordinate, and of half a signature.
  bool is_ecdsa;
  string_view name;
  // Empty where the form has no name for it.
  string_view oid = {}, ssh = {}, jwk = {}, jws = {}, dnssec = {}, dnssec_mnemonic = {};
};

/// The names are from RFC 8410 and 5480; 8709 and 5656; 8037, 7518, 8812 and 9864; and 8080 and 6605.
inline constexpr Kind kinds[] = {
    {KeyKind::ed25519, 32, false, "Ed25519", "\x2b\x65\x70", "ssh-ed25519", "ed25519", "ed25519", "15",
     "ed25519"},
    {KeyKind::ed448, 57, false, "Ed448", "\x2b\x65\x71", "ssh-ed448", "ed448", "ed448", "16", "ed448"},
    {KeyKind::p256, 32, true, "P-256", "\x2a\x86\x48\xce\x3d\x03\x01\x07", "ecdsa-sha2-nistp256", "p-256",
     "es256", "13", "ecdsap256sha256"},
    {KeyKind::p384, 48, true, "P-384", "\x2b\x81\x04\x00\x22"sv, "ecdsa-sha2-nistp384", "p-384", "es384",
     "14", "ecdsap384sha384"},
    {KeyKind::p521, 66, true, "P-521", "\x2b\x81\x04\x00\x23"sv, "ecdsa-sha2-nistp521", "p-521", "es512"},
    {KeyKind::secp256k1, 32, true, "secp256k1", "\x2b\x81\x04\x00\x0a"sv, "", "secp256k1", "es256k"},
    {KeyKind::bip340, 32, false, "BIP-340"},
    {KeyKind::sr25519, 32, false, "sr25519"},
};

/// The first kind with this value in a column, or null.
template <class Value>
const Kind* find_kind(Value Kind::* column, std::type_identity_t<Value> value) noexcept {
  for (const Kind& kind : kinds) {
    if (value != Value{} && kind.*column == value) return &kind;
  }
  return nullptr;
}

inline const Kind* find_kind(KeyKind kind) noexcept { return find_kind(&Kind::kind, kind); }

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

inline bool is_key(const KeyRecord& key) noexcept { return key.refusal.error == FileError::none; }
inline bool is_known(const KeyRecord& key) noexcept {
  return key.refusal.error != FileError::no_key || key.refusal.particular != nullptr;
}
inline string_view bytes_of(const KeyRecord& key) noexcept { return {key.bytes, key.size}; }

inline constexpr const char* revoked = "The file marks the key as revoked.";
inline constexpr const char* beside_set = "The file holds a key set, whose \"keys\" has no such JWK.";

/// Marks a key as one that its file does not offer. No later mark, and no evaluation, lifts that.
inline void restrict_key(KeyRecord& key, const char* why) noexcept {
  if (is_key(key) || key.is_conditional)
    key.refusal = {FileError::restricted_key, why}, key.is_conditional = false;
}

inline KeyRecord make_key(const Kind& kind, KeyForm form, string_view bytes) noexcept {
  if (!is_key_of(kind, bytes)) return refuse(FileError::malformed_key);
  KeyRecord key{.refusal = {}, .kind = kind.kind, .form = form};
  key.size = static_cast<u8>(bytes.copy(key.bytes, sizeof key.bytes));
  return key;
}

/// An ECDSA key from its coordinates, as big-endian numbers. Each may have gained a sign byte, or lost some
/// zeros in front.
inline KeyRecord make_key(const Kind& kind, KeyForm form, string_view x, string_view y) noexcept {
  char point[KeyRecord::capacity] = {4};
  size_t end = 1;
  for (string_view number : {x, y}) {
    if (number.size() == kind.width + 1 && number[0] == 0) number.remove_prefix(1);
    if (number.size() > kind.width || number.size() + 4 < kind.width) return refuse(FileError::malformed_key);
    end += kind.width;
    number.copy(point + end - number.size(), number.size());
  }
  return make_key(kind, form, {point, end});
}

/// An id that is too long is dropped, for a part of it could equal another.
inline void set_id(KeyRecord& key, const Cursor& id) noexcept {
  size_t size = 0;
  id.spell([&](char c) {
    if (size++ < sizeof key.id) key.id[size - 1] = c;
  });
  key.id_size = static_cast<u8>(size <= sizeof key.id ? size : 0);
}

}  // namespace HALFSCALAR_DETAIL::keyfile
