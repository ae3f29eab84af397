// Keys in DER (RFC 5280, 5480 and 8410), and in the PEM blocks that hold it (RFC 7468).
#pragma once

#include <halfscalar/keyfile/kinds.hpp>
#include <halfscalar/keyfile/values.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

struct DerElement {
  static constexpr int integer = 0x02, bit_string = 0x03, identifier = 0x06, sequence = 0x30, version = 0xa0;

  int tag = -1;
  string_view content;     // As much of it as is there.
  size_t size = 0;         // What its header claims, header included.
  bool is_strict = false;  // It is all there, and its length has the shortest form.
};

/// Takes the next element off the front. Its tag is -1 if no header stands there.
inline DerElement take_der(string_view& rest) noexcept {
  if (rest.size() < 2) return {};
  const size_t first = static_cast<u8>(rest[1]), extra = first < 0x80 ? 0 : first - 0x80;
  if (first == 0x80 || extra > 3 || rest.size() < 2 + extra) return {};
  size_t length = extra == 0 ? first : 0;
  for (const char c : rest.substr(2, extra)) length = length << 8 | static_cast<u8>(c);
  const bool shortest = extra == 0 || (length >= 0x80 && rest[2] != 0);
  const size_t size = 2 + extra + length;
  const DerElement element{static_cast<u8>(rest[0]), rest.substr(2 + extra, length), size,
                           shortest && size <= rest.size()};
  rest.remove_prefix(2 + extra + element.content.size());
  return element;
}

/// From a SubjectPublicKeyInfo, which `available` bytes should be.
inline KeyRecord read_key_info(const DerElement& info, size_t available, KeyForm form) noexcept {
  string_view fields = info.content;
  const DerElement algorithm = take_der(fields), bits = take_der(fields);
  string_view parameters = algorithm.content;
  const DerElement name = take_der(parameters);
  if (info.tag != DerElement::sequence || algorithm.tag != DerElement::sequence ||
      name.tag != DerElement::identifier)
    return not_mine();

  if (name.content == "\x2b\x65\x6e") return refuse(FileError::x25519);
  if (name.content == "\x2b\x65\x6f") return refuse(FileError::x448);
  if (name.content.starts_with("\x2a\x86\x48\x86\xf7\x0d\x01\x01")) return refuse(FileError::rsa);
  const bool is_ecdsa = name.content == "\x2a\x86\x48\xce\x3d\x02\x01";
  const Kind* kind = find_kind(&Kind::oid, name.content);
  if (!is_ecdsa && kind == nullptr) {
    const bool is_info = bits.tag == DerElement::bit_string && info.size == available;
    return is_info ? refuse(FileError::other_algorithm) : not_mine();
  }

  if (info.size > available) return refuse(FileError::truncated);
  const DerElement curve = is_ecdsa ? take_der(parameters) : name;
  kind = curve.tag == DerElement::identifier ? find_kind(&Kind::oid, curve.content) : nullptr;
  if (curve.tag == DerElement::sequence)
    return refuse(FileError::ecdsa, "The ECDSA key gives its curve by explicit parameters, not by name.");
  if (kind == nullptr) return refuse(FileError::ecdsa);
  const bool strict =
      info.is_strict && algorithm.is_strict && name.is_strict && curve.is_strict && bits.is_strict;
  if (!strict || info.size != available || !fields.empty() || !parameters.empty() ||
      kind->is_ecdsa != is_ecdsa || bits.tag != DerElement::bit_string || !bits.content.starts_with('\0'))
    return refuse(FileError::malformed_key);
  return make_key(*kind, form, bits.content.substr(1));
}

inline KeyRecord read_certificate(string_view fields) noexcept {
  if (take_der(fields).tag == DerElement::version) take_der(fields);
  for (int skipped = 0; skipped < 4; ++skipped) take_der(fields);  // Algorithm, issuer, dates and subject.
  const DerElement info = take_der(fields);
  KeyRecord key = info.is_strict ? read_key_info(info, info.size, KeyForm::certificate) : not_mine();
  if (!is_known(key))
    key = refuse(FileError::malformed_key, "The certificate has no key within its first 4,096 bytes.");
  key.form = KeyForm::certificate;
  return key;
}

inline KeyRecord certificate_request() noexcept {
  return refuse(FileError::certificate,
                "The file holds a request for a certificate: extract its public key first.");
}

/// Each structure is known by five fixed bytes or more, so that a raw key is all but never taken for one.
inline KeyRecord read_der(const Blob& blob, const KeyFileOptions& options) noexcept {
  string_view rest = blob.start();
  const DerElement outer = take_der(rest);
  if (outer.tag != DerElement::sequence) return not_mine();
  // A version comes first in PKCS #8, SEC 1, PKCS #1 and PKCS #12.
  for (const string_view start : {"\x02\x01\x00\x30"sv, "\x02\x01\x01\x30"sv, "\x02\x01\x01\x04"sv,
                                  "\x02\x01\x00\x02"sv, "\x02\x01\x03\x30"sv}) {
    if (outer.content.starts_with(start)) return refuse(FileError::private_key);
  }
  rest = outer.content;
  const DerElement first = take_der(rest);
  // PKCS #1 starts with a modulus, which is longer than any raw key or part of a signature.
  if (first.tag == DerElement::integer && first.content.size() > 90) return refuse(FileError::rsa);
  if (first.tag != DerElement::sequence) return not_mine();

  // Encrypted PKCS #8 starts with the identifier of a PKCS #5 or PKCS #12 scheme.
  if (first.content.starts_with("\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x05") ||
      first.content.starts_with("\x06\x0a\x2a\x86\x48\x86\xf7\x0d\x01\x0c"))
    return refuse(FileError::private_key);
  // X.509 starts with a version, or in version 1 with a serial number and then an algorithm.
  rest = first.content;
  const DerElement serial = take_der(rest), algorithm = take_der(rest);
  if (first.content.starts_with("\xa0\x03\x02\x01") ||
      (serial.tag == DerElement::integer && algorithm.tag == DerElement::sequence &&
       algorithm.content.starts_with('\x06'))) {
    if (!options.certificates) return refuse(FileError::certificate);
    return outer.size > blob.size ? refuse(FileError::truncated) : read_certificate(first.content);
  }
  // A request starts with a version and a name.
  if (first.content.starts_with("\x02\x01\x00\x30"sv)) return certificate_request();
  return read_key_info(outer, blob.size, KeyForm::der);
}

/// A block in PEM's armour, with or without its line ends.
struct Armour {
  Cursor label, body, end;
  FileError error = FileError::none;

  /// Whether the word ends as the first word of a block does.
  static bool opens(const Word& word) noexcept {
    constexpr string_view opening = "--begin";
    if (word.length < opening.size() || word.is_hex || *word.end != ' ') return false;
    Cursor at = word.begin;
    for (size_t i = opening.size(); i < word.length; ++i) ++at;
    return at.starts_with(opening);
  }

  /// Reads as far as the label.
  explicit Armour(const Word& opening) noexcept : end(opening.end) {
    end.skip_to("-");
    label = opening.end.until(end);
    if (end.done()) error = FileError::truncated;
  }

  void read_body() noexcept {
    end.skip("-");
    const Cursor begin = end;
    end.skip_to("-");
    body = begin.until(end);
    Cursor closing = end;
    closing.skip("-");
    const bool is_end = closing.starts_with("end"), is_begin = closing.starts_with("begin");
    closing.skip_to("-");
    Cursor last = closing;
    for (int dash = 1; dash < 5; ++dash) ++last;
    if (is_begin || last.done())
      error = FileError::truncated;
    else if (!is_end)
      error = FileError::malformed_key;
    else
      end = closing;
  }
};

/// Gives not_mine() for a block that is not about keys, and then reads only its label.
HALFSCALAR_NOINLINE KeyRecord read_pem(Armour& block, const KeyFileOptions& options) noexcept {
  const auto says = [&](string_view words) { return block.label.contains(words); };
  if (block.error != FileError::none) return refuse(block.error);
  if (says("private key")) return refuse(FileError::private_key);
  if (!says("certificate") && !says("public key")) return not_mine();
  block.read_body();
  if (says("certificate request")) return certificate_request();
  if (says("certificate") && !options.certificates) return refuse(FileError::certificate);
  if (says("pgp"))
    return refuse(FileError::other_algorithm, "The file holds an OpenPGP key, and OpenPGP is not supported.");
  if (block.error != FileError::none) return refuse(block.error);
  if (says("rsa")) return refuse(FileError::rsa);
  const Blob blob = decode_base64(block.body);
  const KeyRecord key = read_der(blob, options);
  const bool is_damaged =
      is_key(key) ? !blob.is_whole() : key.refusal.error == FileError::truncated && blob.foreign;
  return !is_known(key) || is_damaged ? refuse(FileError::malformed_key) : key;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
