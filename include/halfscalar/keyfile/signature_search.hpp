// Searches a file for one detached signature.
#pragma once

#include <halfscalar/keyfile/result.hpp>
#include <halfscalar/keyfile/values.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

inline bool is_signature(const Blob& blob) noexcept {
  return blob.is_whole() && DetachedSignature::fits(blob.size);
}

/// These formats sign something other than the message itself, or put a header before the signature.
inline bool is_signature_container(const Text& text) noexcept {
  return text.contains(text.all(), "-begin ssh signature") || text.contains(text.all(), "-begin pgp ") ||
         text.has_at(0, "untrusted comment:");
}

inline DetachedSignature find_signature(Bytes file) noexcept {
  const Text text(file);
  if (is_signature_container(text)) return DetachedSignature{FileError::signature_container};
  if (const Blob all = decode_all(text); is_signature(all)) return {all.start, all.size};

  DetachedSignature result{FileError::no_signature};
  scan(text, [&](size_t position) {
    return read_value(text, word_at(text, position), is_signature, [&](const Blob& blob, Span) {
      if (!is_signature(blob)) return;
      const DetachedSignature signature{blob.start, blob.size};
      const bool only = result.error() == FileError::no_signature || result == signature;
      result = only ? signature : DetachedSignature{FileError::several_signatures};
    });
  });
  if (result.error() != FileError::no_signature) return result;

  Blob blob;
  if (!text.is_plain()) {
    blob = blob_of(file);
    blob.size = raw_size<DetachedSignature>(blob);
  } else if (decode_hex(text, text.all()).foreign) {
    blob = decode_base64(text, text.all());  // Unpadded, in lines too short to be told from prose.
  }
  return is_signature(blob) ? DetachedSignature{blob.start, blob.size} : result;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
