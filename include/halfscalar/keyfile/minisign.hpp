// The keys of minisign and signify: a comment line, then "Ed", a key number and an Ed25519 key, in base64.
#pragma once

#include <halfscalar/keyfile/kinds.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

inline constexpr size_t minisign_header = 10;

/// The little-endian number after the tag, in hex, as minisign shows it.
inline void set_minisign_id(KeyRecord& key, string_view header) noexcept {
  for (size_t i = minisign_header; i-- > 2;) {
    key.id[key.id_size++] = "0123456789ABCDEF"[static_cast<u8>(header[i]) >> 4];
    key.id[key.id_size++] = "0123456789ABCDEF"[header[i] & 15];
  }
}

inline KeyRecord read_minisign_key(const Blob& blob) noexcept {
  const string_view bytes = blob.start();
  // A secret key goes on to name how its password is stretched.
  if (bytes.size() >= 104 &&
      (bytes.starts_with("EdScB2") || bytes.starts_with("Ed\0\0B2"sv) || bytes.starts_with("EdBK\0"sv)))
    return refuse(FileError::private_key);
  if (!bytes.starts_with("Ed") || bytes.size() != minisign_header + 32) return not_mine();
  KeyRecord key =
      make_key(*find_kind(KeyKind::ed25519), KeyForm::minisign_or_signify, bytes.substr(minisign_header));
  set_minisign_id(key, bytes);
  return key;
}

inline bool is_minisign_or_signify(KeyForm form) noexcept {
  return form == KeyForm::minisign || form == KeyForm::signify || form == KeyForm::minisign_or_signify;
}

/// Which of the three forms the comment that opens here shows, or `any` if none opens.
inline KeyForm form_by_comment(Cursor at) noexcept {
  const auto take = [&](string_view word) { return at.take(word) && (at.skip(" "), true); };
  if (!take("untrusted") || !take("comment:")) return KeyForm::any;
  if (take("minisign public key")) return KeyForm::minisign;
  return take("signify public key") ? KeyForm::signify : KeyForm::minisign_or_signify;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
