// Searches a file for one bare signature, and knows the containers that hold more than that.
#pragma once

#include <halfscalar/keyfile/der.hpp>
#include <halfscalar/keyfile/minisign.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// These sign something other than the message itself, or put a header before the signature.
enum class Container : u8 { none, ssh, openpgp, minisign_or_signify };

/// The container that opens with this word.
inline Container container_at(const Word& word) noexcept {
  if (word.begin.starts_with(untrusted_comment)) return Container::minisign_or_signify;
  if (!Armour::opens(word)) return Container::none;
  if (word.end.starts_with(" ssh signature")) return Container::ssh;
  return word.end.starts_with(" pgp ") ? Container::openpgp : Container::none;
}

inline BareSignature no_signature(const char* particular = nullptr) noexcept {
  return BareSignature{Refusal{FileError::no_signature, particular}};
}

inline BareSignature refuse_container(Container container) noexcept {
  constexpr const char* names[] = {nullptr, "The file holds an OpenSSH signature, not a bare one.",
                                   "The file holds an OpenPGP signature, and OpenPGP is not supported.",
                                   "The file holds a minisign or signify signature, not a bare one."};
  return BareSignature{Refusal{FileError::signature_container, names[static_cast<size_t>(container)]}};
}

/// r || s, from two numbers as DER and SSH write them: big-endian, signed, and in the fewest bytes.
inline BareSignature join_numbers(const Kind& kind, string_view r, string_view s) noexcept {
  u8 bytes[132] = {};
  size_t end = 0;
  for (string_view number : {r, s}) {
    const auto is_high = [&](size_t i) { return static_cast<u8>(number[i]) >= 0x80; };
    if (number.empty() || is_high(0) || (number.size() > 1 && number[0] == 0 && !is_high(1)))
      return no_signature("The signature's r or s is negative, or is not written in the fewest bytes.");
    if (number[0] == 0) number.remove_prefix(1);
    if (number.size() > kind.width)
      return no_signature("The signature's r or s is too long for the key's curve.");
    end += kind.width;
    for (size_t i = 0; i < number.size(); ++i) bytes[end - number.size() + i] = static_cast<u8>(number[i]);
  }
  return {bytes, end};
}

/// A signature for a key of this kind or, if that is null, for an Ed25519 or Ed448 key. The size decides
/// between r || s and DER: an honest signature in DER has the size of r || s less than once in 2^32.
inline BareSignature read_signature_bytes(const Blob& blob, const Kind* kind) noexcept {
  if (!blob.is_whole()) return no_signature();
  const string_view bytes = blob.start();
  if (kind != nullptr ? bytes.size() == 2 * kind->width : DetachedSignature::fits(bytes.size()))
    return {Bytes(bytes).data(), bytes.size()};

  string_view rest = bytes;
  const DerElement pair = take_der(rest);
  string_view numbers = pair.content;
  const DerElement r = take_der(numbers), s = take_der(numbers);
  if (pair.tag != DerElement::sequence || r.tag != DerElement::integer || pair.size > 141)
    return no_signature();
  if (kind == nullptr || !kind->is_ecdsa) {
    return no_signature(s.tag == DerElement::integer
                            ? "The file holds an ECDSA signature in DER, which needs an ECDSA key."
                            : nullptr);
  }
  if (pair.size > bytes.size()) return BareSignature{FileError::truncated};
  if (!rest.empty() || !numbers.empty()) return no_signature("The signature has extra bytes after its s.");
  if (s.tag != DerElement::integer || !pair.is_strict || !r.is_strict || !s.is_strict)
    return no_signature("The signature is not strict DER.");
  return join_numbers(*kind, r.content, s.content);
}

/// Why a file that is just this value holds no signature.
inline BareSignature explain_value(const Blob& blob, const Kind* kind) noexcept {
  const BareSignature read = read_signature_bytes(blob, kind);
  if (string_view(read.message()) != no_signature().message()) return read;
  if (blob.is_whole() && blob.size == 114)
    return no_signature("The signature has the size of an Ed448 one, but the key is not Ed448.");
  if (first_openpgp_packet(blob) == Packet::signature) return refuse_container(Container::openpgp);
  const size_t size = kind != nullptr ? 2 * kind->width : 64;
  if (blob.is_whole() && blob.size > size && blob.canonical && !blob.may_be_base58)
    return no_signature(
        "The file holds no signature of the right size: it is longer, so may have its message attached.");
  if (kind == nullptr) return read;
  return no_signature(kind->is_ecdsa
                          ? "The file holds no signature for the key's curve, whether DER or r || s."
                      : size == 64 ? "The file holds no signature of 64 bytes, whether raw, hex or base64."
                                   : "The file holds no signature of 114 bytes, whether raw, hex or base64.");
}

/// The first container that opens in a text. Calls found(value) for each value before it.
template <class Fits, class Found>
Container scan_for_signatures(const Text& text, Fits fits, Found found) noexcept {
  Container container = Container::none;
  for_each_word(text, [&](const Word& word) {
    if (container == Container::none) container = container_at(word);
    return container == Container::none ? read_value(word, fits, found) : word.end;
  });
  return container;
}

inline BareSignature find_signature(const Text& text, const Kind* kind, FileEncoding encoding) noexcept {
  if (const FileError error = check_size(text); error != FileError::none) return BareSignature{error};
  if (encoding != FileEncoding::automatic) return explain_value(decode_file(text, encoding), kind);
  const auto read = [&](const Blob& blob) { return read_signature_bytes(blob, kind); };
  const auto is_good = [](const BareSignature& signature) { return static_cast<bool>(signature); };
  const auto fits = [&](const Blob& blob) { return is_good(read(blob)); };
  if (const BareSignature all = read(decode_file(text, encoding))) return all;

  BareSignature result = no_signature();
  Container encoded_again = Container::none;
  const Container container = scan_for_signatures(text, fits, [&](const Value& value) {
    if (const BareSignature signature = read(value.blob)) {
      const bool only = result.error() == FileError::no_signature || result == signature;
      result = only ? signature : BareSignature{FileError::several_signatures};
    } else if (encoded_again == Container::none) {
      read_inner_text(text, value.blob, [&](const Text& inner) {
        encoded_again = container_at(Word(Cursor(inner), true));
        return true;
      });
    }
  });
  // A minisign key may well follow a bare signature.
  if (container != Container::none && !(result && container == Container::minisign_or_signify))
    return refuse_container(container);
  if (result.error() != FileError::no_signature) return result;
  if (encoded_again != Container::none) return refuse_container(encoded_again);

  if (text.is_plain()) {
    // Base64 may be unpadded, in lines too short to be told from prose.
    const bool is_hex = !decode_hex(Cursor(text)).foreign;
    return explain_value(decode_file(text, is_hex ? FileEncoding::hex : FileEncoding::base64), kind);
  }
  if (const BareSignature raw = read_raw(text, read, is_good)) return raw;
  return text.has_utf16_mark() ? no_signature(saved_as_utf16) : explain_value(blob_of(text.file()), kind);
}

}  // namespace HALFSCALAR_DETAIL::keyfile
