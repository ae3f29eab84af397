// DNS records in their text form: DNSKEY holds a key, and DS and SSHFP a digest of one (RFC 4034 and 4255).
#pragma once

#include <halfscalar/keyfile/scan.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

inline KeyRecord curve_needed() noexcept {
  return refuse(FileError::ecdsa,
                "The file seems to hold an ECDSA key, in a form that is read only if its curve is named.");
}

inline KeyRecord read_dnskey(const Word& algorithm, const Blob& blob,
                             const KeyFileOptions& options) noexcept {
  for (const Kind& kind : kinds) {
    if (kind.dnssec.empty() || !algorithm.is(kind.dnssec)) continue;
    const string_view bytes = blob.start();
    if (kind.is_ecdsa && options.bare_kind != kind.kind) return curve_needed();
    if (!blob.is_whole() || bytes.size() < kind.width) return refuse(FileError::malformed_key);
    return kind.is_ecdsa ? make_key(kind, KeyForm::dns, bytes.substr(0, kind.width), bytes.substr(kind.width))
                         : make_key(kind, KeyForm::dns, bytes);
  }
  const bool is_rsa = algorithm.is("5") || algorithm.is("7") || algorithm.is("8") || algorithm.is("10");
  return refuse(is_rsa ? FileError::rsa : FileError::other_algorithm);
}

/// A record is its type, some numbers and a value.
inline bool read_dns_record(Scan& scan, const Word& word) {
  const bool holds_key = word.is("dnskey") || word.is("cdnskey");
  if (!holds_key && !word.is("ds") && !word.is("cds") && !word.is("sshfp")) return false;
  Word number = word;
  for (int field = word.is("sshfp") ? 2 : 3; field > 0; --field) {
    number = number.next();
    if (!is_digit(*number.begin) || !number.is_hex || number.length > 5) return false;
  }
  Cursor at = number.end;
  at.skip(" \n(");
  const Word first(at, false);
  if (first.length < shortest_value) return false;
  const auto read = [&](const Blob& blob) {
    return holds_key
               ? read_dnskey(number, blob, scan.options)
               : refuse(FileError::no_key, "A DS or SSHFP record holds the digest of a key, not the key.");
  };
  scan.next = read_value(
      first, [&](const Blob& blob) { return is_key(read(blob)); },
      [&](const Value& value) {
        const KeyRecord key = read(value.blob);
        scan.report(key, is_key(key) ? Standing::described : Standing::misfit);
      });
  return true;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
