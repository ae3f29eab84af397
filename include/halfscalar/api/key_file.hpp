// Reads public keys and signatures as people save them: see docs/key-files.md.
//
// Each function takes the content of a file. It uses no heap, and time in proportion to the size.
#pragma once

#include <halfscalar/keyfile/key_reader.hpp>
#include <halfscalar/keyfile/signature_reader.hpp>

namespace HALFSCALAR_PUBLIC {

/// Calls visit(const ListedKey&) for each key of a file, in order, and also for those that cannot be used,
/// such as the RSA keys of a set. A file with a private key gets no call.
///
/// An exception from `visit` ends the calls, and passes to the caller.
template <class Visit>
KeyListing list_keys(Bytes file, Visit&& visit, const KeyFileOptions& options = {}) {
  const auto offer = [&](detail::KeyRecord key) {
    // Such keys sign a digest in place of the file, so a caller who took one for a plain key would accept
    // that digest.
    if (detail::keyfile::is_key(key) && key.is_security_key)
      key.refusal = {FileError::other_algorithm,
                     "The file holds an OpenSSH security key, which is for SSH signatures only."};
    if (detail::keyfile::is_key(key) && options.form == KeyForm::any &&
        detail::keyfile::is_minisign_or_signify(key.form))
      key.refusal = {FileError::other_algorithm,
                     "The file holds a minisign or signify key, which is for their signatures only."};
    visit(ListedKey{key});
  };
  const detail::keyfile::Text text(file);
  return KeyListing{detail::keyfile::KeyReader(text, options, offer).run()};
}

/// The one key that a file offers, of any kind. Keys that the file restricts do not count, nor do those of
/// minisign and signify beside another. Whether it is a point of its curve is for verification to say.
inline ListedKey read_public_key(Bytes file, const KeyFileOptions& options = {}) noexcept {
  // The entry of the highest rank decides, and two different ones of rank 2 are several.
  const auto rank = [](const ListedKey& key) {
    if (key.error() == FileError::restricted_key ||
        (!key && detail::keyfile::is_minisign_or_signify(key.form())))
      return 1;
    return key || key.error() >= FileError::x25519 ? 2 : 3;
  };
  ListedKey result{{}};
  int best = 0;
  const auto choose = [&](const ListedKey& key) {
    if (rank(key) > best) {
      result = key, best = rank(key);
    } else if (rank(key) == 2 && best == 2 && key != result) {
      result = ListedKey{{.refusal = {FileError::several_keys}}}, best = 3;
    }
  };
  const KeyListing listing = list_keys(file, choose, options);
  return listing ? result : ListedKey{{.refusal = {listing.error(), listing.message()}}};
}

/// The one bare signature of a file, for a key of this kind. ECDSA may be r || s or strict DER, and is given
/// as r || s. With `none`, the kind is the first in KeyKind that the signature fits.
inline DetachedSignature read_signature(Bytes file, KeyKind kind = KeyKind::none,
                                        FileEncoding encoding = FileEncoding::automatic) noexcept {
  return detail::keyfile::find_signature(detail::keyfile::Text(file), kind, encoding);
}

}  // namespace HALFSCALAR_PUBLIC
