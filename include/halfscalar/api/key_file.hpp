// Reads public keys and signatures as people save them: see docs/key-files.md.
//
// Each function takes the content of a file. It uses no heap, and time in proportion to the size.
#pragma once

#include <halfscalar/keyfile/key_search.hpp>
#include <halfscalar/keyfile/signature_search.hpp>

namespace HALFSCALAR_PUBLIC {

/// Reads an Ed25519 or Ed448 key that is raw, hex, base64, DER, PEM, an OpenSSH line or a JWK, and says which
/// curve it is for. It never gives a key of a third type.
///
/// Beware: a bare value of the right size is taken at its word, though a seed or an X25519 key has that
///         size too. Whether the key is a point of the curve is for verification to say.
inline PublicKey read_public_key(Bytes file) noexcept {
  return detail::keyfile::find_edwards_key(detail::keyfile::Text(file));
}

/// Reads an Ed25519 or Ed448 signature that is raw, hex or base64.
inline DetachedSignature read_signature(Bytes file) noexcept {
  const BareSignature found =
      detail::keyfile::find_signature(detail::keyfile::Text(file), nullptr, FileEncoding::automatic);
  return found ? DetachedSignature{found.data(), found.size()}
               : DetachedSignature{detail::Refusal{found.error(), found.message()}};
}

/// Calls visit(const ListedKey&) for each key of a file, in order, and also for those that cannot be used,
/// such as the RSA keys of a set. A file with a private key gets no call.
///
/// An exception from `visit` ends the calls, and passes to the caller.
template <class Visit>
KeyListing list_keys(Bytes file, Visit&& visit, const KeyFileOptions& options = {}) {
  return KeyListing{detail::keyfile::find_keys(detail::keyfile::Text(file), options,
                                               [&](const detail::KeyRecord& key) { visit(ListedKey{key}); })};
}

/// Reads a signature for a key of this kind. An ECDSA signature may be r || s or strict DER, and is given as
/// r || s.
inline BareSignature read_signature_for(KeyKind kind, Bytes file,
                                        FileEncoding encoding = FileEncoding::automatic) noexcept {
  return detail::keyfile::find_signature(detail::keyfile::Text(file), detail::keyfile::find_kind(kind),
                                         encoding);
}

}  // namespace HALFSCALAR_PUBLIC
