// Searches a file for one bare signature, and knows the containers that hold more than that.
#pragma once

#include <halfscalar/core/word.hpp>
#include <halfscalar/keyfile/der.hpp>
#include <halfscalar/keyfile/minisign.hpp>
#include <halfscalar/scheme/ecdsa/der.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// These sign something other than the message itself, or put a header before the signature.
enum class Container : u8 { none, ssh, openpgp, minisign_or_signify };

/// The container that opens with this word.
inline Container container_at(const Word& word) noexcept {
  if (form_by_comment(word.begin) != KeyForm::any) return Container::minisign_or_signify;
  if (!Armour::opens(word)) return Container::none;
  if (word.end.starts_with(" ssh signature")) return Container::ssh;
  return word.end.starts_with(" pgp ") ? Container::openpgp : Container::none;
}

inline DetachedSignature no_signature(const char* particular = nullptr) noexcept {
  return DetachedSignature({FileError::no_signature, particular});
}

/// r || s, from two big-endian numbers with no zero in front.
inline DetachedSignature join_numbers(const Kind& kind, Bytes r, Bytes s) noexcept {
  if (max_of(r.size(), s.size()) > kind.width)
    return no_signature("The signature's r or s is too long for the key's curve.");
  u8 bytes[132] = {};
  for (size_t i = 0; i < r.size(); ++i) bytes[kind.width - r.size() + i] = r.data()[i];
  for (size_t i = 0; i < s.size(); ++i) bytes[2 * kind.width - s.size() + i] = s.data()[i];
  return DetachedSignature({}, kind.kind, {bytes, 2 * kind.width});
}

/// A signature for a key of this kind or, with `none`, of the first kind that fits. The size decides between
/// r || s and DER: an honest signature in DER has the size of r || s less than once in 2^32.
inline DetachedSignature read_signature_bytes(const Blob& blob, KeyKind wanted) noexcept {
  DetachedSignature result = no_signature();
  if (!blob.is_whole()) return result;
  const string_view bytes = blob.start();
  Bytes r, s;
  const bool is_der = split_der_signature(r, s, bytes);
  for (const Kind& kind : kinds) {
    if (wanted != KeyKind::none && kind.kind != wanted) continue;
    if (bytes.size() == 2 * kind.width) return DetachedSignature({}, kind.kind, bytes);
    if (is_der && kind.is_ecdsa && !result) result = join_numbers(kind, r, s);
  }
  return result;
}

inline DetachedSignature find_signature(const Text& text, KeyKind kind, FileEncoding encoding) noexcept {
  if (const FileError error = check_size(text); error != FileError::none) return DetachedSignature({error});
  const auto read = [&](const Blob& blob) { return read_signature_bytes(blob, kind); };
  const auto is_good = [](const DetachedSignature& signature) { return static_cast<bool>(signature); };
  if (encoding != FileEncoding::automatic) return read(decode_file(text, encoding));
  if (const DetachedSignature all = read(decode_unless_prose(text))) return all;

  DetachedSignature result = no_signature();
  Container container = Container::none;
  bool is_encoded_container = false;
  const auto found = [&](const Value& value) {
    if (const DetachedSignature signature = read(value.blob)) {
      const bool only = result.error() == FileError::no_signature || result == signature;
      result = only ? signature : DetachedSignature({FileError::several_signatures});
    } else if (const Text inner(value.blob.start());
               container_at(Word(Cursor(inner), true)) != Container::none) {
      is_encoded_container = true;
    }
  };
  for_each_word(text, [&](const Word& word) {
    if (container == Container::none) container = container_at(word);
    return container != Container::none
               ? word.end
               : read_value(word, [&](const Blob& blob) { return is_good(read(blob)); }, found);
  });
  if (container == Container::openpgp)
    return DetachedSignature({FileError::signature_container,
                              "The file holds an OpenPGP signature, and OpenPGP is not supported."});
  // A minisign key may well follow a bare signature.
  if (container == Container::ssh || (!result && (container != Container::none || is_encoded_container)))
    return DetachedSignature({FileError::signature_container});
  if (result.error() != FileError::no_signature) return result;
  // Base64 may be unpadded, in lines too short to be told from prose.
  return text.is_plain() ? read(decode_file(text, encoding)) : read_raw(text, read, is_good);
}

}  // namespace HALFSCALAR_DETAIL::keyfile
