// Reads Ed25519 and Ed448 public keys and signatures as people save them: see docs/key-files.md.
//
// Both functions take the content of a file. They use no heap, and time in proportion to its size.
#pragma once

#include <halfscalar/keyfile/key_search.hpp>
#include <halfscalar/keyfile/signature_search.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

inline FileError check_size(Bytes file) noexcept {
  if (file.size() > max_key_file_size) return FileError::too_large;
  const Text text(file);
  const bool blank = text.is_plain() && text.skip(0, " \n") == text.size();
  return blank ? FileError::empty : FileError::none;
}

}  // namespace HALFSCALAR_DETAIL::keyfile

namespace HALFSCALAR_PUBLIC {

/// Reads a key that is raw, hex, base64, DER, PEM, an OpenSSH line or a JWK, and says which curve it is for.
///
/// Beware: a bare value of the right size is taken at its word, though a seed or an X25519 key has that
///         size too. Whether the key is a point of the curve is for verification to say.
inline PublicKey read_public_key(Bytes file) noexcept {
  const FileError error = detail::keyfile::check_size(file);
  return error == FileError::none ? detail::keyfile::find_key(file) : PublicKey{error};
}

/// Reads a signature that is raw, hex or base64.
inline DetachedSignature read_signature(Bytes file) noexcept {
  const FileError error = detail::keyfile::check_size(file);
  return error == FileError::none ? detail::keyfile::find_signature(file) : DetachedSignature{error};
}

}  // namespace HALFSCALAR_PUBLIC
