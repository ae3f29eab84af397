// The table of the forms of a key, and the pass over a text that tries them at each word.
#pragma once

#include <halfscalar/keyfile/der.hpp>
#include <halfscalar/keyfile/dns.hpp>
#include <halfscalar/keyfile/jwk.hpp>
#include <halfscalar/keyfile/minisign.hpp>
#include <halfscalar/keyfile/openpgp.hpp>
#include <halfscalar/keyfile/ssh.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// A form knows itself by its syntax in text, in bytes, or both. Bytes may be raw, hex or base64.
struct Form {
  /// Returns true if it has taken the text from this word to scan.next.
  bool (*in_text)(Scan& scan, const Word& word);
  /// Gives not_mine() for other bytes.
  KeyRecord (*in_bytes)(const Blob& blob, const KeyFileOptions& options) noexcept;
};

inline constexpr Form forms[] = {
    {read_ssh_line, read_ssh_key}, {read_pem, read_der},
    {read_json, nullptr},          {read_minisign_comment, read_minisign_key},
    {read_dns_record, nullptr},    {read_putty, nullptr},
};

inline KeyRecord read_described(const Blob& blob, const KeyFileOptions& options) noexcept {
  for (const Form& form : forms) {
    if (form.in_bytes == nullptr) continue;
    const KeyRecord key = form.in_bytes(blob, options);
    if (is_known(key)) return is_key(key) && !blob.is_whole() ? refuse(FileError::malformed_key) : key;
  }
  return not_mine();
}

inline constexpr const char* of_64_bytes =
    "The file holds 64 bare bytes, which may be a signature, an ECDSA key's x and y, or a private key.";

/// Takes bytes that do not describe themselves for a key of the kind that was named, or that their size
/// gives. Of other bytes it says only what they may be.
inline KeyRecord read_bare(const Blob& blob, const KeyFileOptions& options) noexcept {
  if (!blob.is_whole()) return not_mine();
  const string_view bytes = blob.start();
  const bool by_size = options.bare_kind == KeyKind::none;
  const Kind* const kind = find_kind(!by_size             ? options.bare_kind
                                     : bytes.size() == 57 ? KeyKind::ed448
                                                          : KeyKind::ed25519);
  if (kind != nullptr && (is_key_of(*kind, bytes) || (kind->is_ecdsa && bytes.size() == 2 * kind->width))) {
    KeyRecord key = is_key_of(*kind, bytes) ? make_key(*kind, KeyForm::bare, bytes)
                                            : make_key(*kind, KeyForm::bare, bytes.substr(0, kind->width),
                                                       bytes.substr(kind->width));
    key.may_be_base58 = blob.may_be_base58 && options.encoding == FileEncoding::automatic;
    return key;
  }

  if (bytes.size() == 64) return refuse(FileError::no_key, of_64_bytes);
  for (const Kind& other : kinds) {
    if (by_size && other.is_ecdsa && is_key_of(other, bytes) && !blob.may_be_base58) return curve_needed();
  }
  const Packet packet = first_openpgp_packet(blob);
  if (packet == Packet::secret_key) return refuse(FileError::private_key);
  return packet == Packet::public_key ? openpgp_key() : not_mine();
}

inline KeyRecord read_bytes(const Blob& blob, const KeyFileOptions& options) noexcept {
  const KeyRecord key = read_described(blob, options);
  return is_known(key) ? key : read_bare(blob, options);
}

inline void scan_for_keys(Scan& scan);

/// A whole file may have been encoded again. Only the forms that describe themselves count in it.
inline bool read_encoded_file(const Scan& outer, const Blob& blob) {
  return !outer.is_inner && read_inner_text(outer.text, blob, [&](const Text& text) {
    bool any = false;
    const auto pass_on = [&](KeyRecord key, Standing standing) {
      if (standing != Standing::described && key.id_size == 0) return;
      key.restricted = key.restricted || outer.word_is_restricted;
      any = true, outer.sink(key, standing);
    };
    Scan inner{text, outer.options, Sink(&pass_on), true};
    scan_for_keys(inner);
    return any;
  });
}

/// Reports a hex or base64 value, and returns whether it is a key of any kind.
inline bool report_value(Scan& scan, const Value& value) {
  if (value.alone) scan.word_is_restricted = false;  // A list may go on below a comment.
  KeyRecord key = read_described(value.blob, scan.options);
  if (is_known(key)) {
    if (key.form == KeyForm::openssh) read_ssh_comment(scan, key, value.end);
    const bool is_minisign = key.form == KeyForm::minisign_or_signify;
    if (is_minisign) key.form = scan.commented_by, scan.commented_by = KeyForm::minisign_or_signify;
    // Two letters are all that describes a minisign key, so it does not outrank a bare one.
    scan.report(key, is_minisign ? Standing::alone : Standing::described);
    return true;
  }
  if (read_encoded_file(scan, value.blob)) return true;

  key = read_bare(value.blob, scan.options);
  const Caption& caption = scan.caption;
  if (!is_key(key) && !(caption.says_secret() && value.blob.size == 64)) {
    scan.report(key, Standing::misfit);
    return false;
  }
  if (caption.says_digest()) return true;
  if (caption.other_curve() != FileError::none) key = refuse(caption.other_curve());
  if (caption.says_secret()) key = refuse(FileError::private_key);

  scan.report(key, value.alone ? Standing::alone : Standing::in_text);
  return true;
}

inline void scan_for_keys(Scan& scan) {
  for_each_word(scan.text, [&](const Word& word) {
    scan.word_is_restricted = word.begin.position() < scan.restricted_until;
    for (const Form& form : forms) {
      if (form.in_text(scan, word)) return scan.next;
    }
    bool is_prose = true;
    const Cursor end = read_value(
        word, [&](const Blob& blob) { return is_key(read_bytes(blob, scan.options)); },
        [&](const Value& value) { is_prose = !report_value(scan, value) && is_prose; });
    // An option that limits a key may have passed for the end of a value: no-port-forwarding,expiry-time=
    for (Word inner = word; !word.is_hex && inner.end.position() < end.position();) {
      inner = inner.next();
      read_ssh_line(scan, inner);
    }
    if (is_prose)
      scan.caption.note(word);
    else
      scan.caption.used();
    return end;
  });
}

}  // namespace HALFSCALAR_DETAIL::keyfile
