// OpenSSH's keys: the wire format (RFC 4251, 5656 and 8709), and the lines of authorized_keys (sshd(8)).
#pragma once

#include <halfscalar/keyfile/scan.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// Takes fields off the front. Once one is cut short, all are empty.
struct SshFields {
  string_view rest;
  bool is_cut = false;

  string_view take(size_t size) noexcept {
    if (size > rest.size()) is_cut = true, rest = {};
    const string_view field = rest.substr(0, size);
    rest.remove_prefix(field.size());
    return field;
  }

  u32 number() noexcept {
    u32 value = 0;
    for (const char c : take(4)) value = value << 8 | static_cast<u8>(c);
    return value;
  }

  string_view string() noexcept { return take(number()); }
};

inline KeyRecord read_ssh_fields(string_view bytes, bool is_all, const KeyFileOptions& options) noexcept {
  if (bytes.starts_with("openssh-key-v1")) return refuse(FileError::private_key);
  const auto is = [&](string_view name) {
    return bytes.size() > 4 && bytes.starts_with("\0\0\0"sv) && bytes.substr(4).starts_with(name);
  };
  if (!is("ssh-") && !is("ecdsa-") && !is("sk-")) return not_mine();

  constexpr string_view certified = "-cert-v01@openssh.com";
  SshFields fields{bytes};
  string_view name = fields.string();
  if (fields.is_cut) return refuse(FileError::truncated);
  const bool is_certificate = name.ends_with(certified);
  if (is_certificate) {
    if (!options.certificates) return refuse(FileError::certificate);
    name.remove_suffix(certified.size());
    fields.string();  // A nonce.
  }
  const Kind* const kind = find_kind(&Kind::ssh, name);
  if (kind == nullptr) {
    if (is("sk-"))
      return refuse(FileError::other_algorithm,
                    "The file holds an OpenSSH security key, which is not supported.");
    if (is("ssh-ed25519") || is("ssh-ed448")) return refuse(FileError::malformed_key);
    return is("ecdsa-") ? other_curve() : refuse(is("ssh-rsa") ? FileError::rsa : FileError::other_algorithm);
  }

  const bool curve_agrees = !kind->is_ecdsa || fields.string() == name.substr(name.rfind('-') + 1);
  const string_view key = fields.string();
  if (is_certificate) {
    // By PROTOCOL.certkeys: serial and type; id and principals; dates; options, issuer and signature.
    fields.take(12), fields.string(), fields.string(), fields.take(16);
    for (int field = 0; field < 5; ++field) fields.string();
  }
  if (fields.is_cut && is_all) return refuse(FileError::truncated);
  if (!curve_agrees || !fields.rest.empty() || (!is_all && !is_certificate))
    return refuse(FileError::malformed_key);
  return make_key(*kind, is_certificate ? KeyForm::certificate : KeyForm::openssh, key);
}

inline KeyRecord read_ssh_key(const Blob& blob, const KeyFileOptions& options) noexcept {
  KeyRecord key = read_ssh_fields(blob.start(), blob.size <= Blob::capacity, options);
  if (key.form == KeyForm::bare) key.form = KeyForm::openssh;
  return key;
}

/// Notes what stands before the key on its line. The key itself is read as any value is.
inline bool read_ssh_line(Scan& scan, const Word& word) {
  const Cursor& at = word.begin;
  if (word.opens_line) scan.line_is_quoted = false;
  if (word.length == 0) {
    if (word.opens_line && (*at == '#' || at.starts_with("@revoked"))) scan.restrict_line(at);
    if (at.starts_with("\"ssh-") || at.starts_with("\"ecdsa-")) scan.line_is_quoted = true;
    return false;
  }
  // We cannot honour these limits on a key, which authorized_keys, known_hosts and allowed_signers may set.
  for (const string_view option :
       {"cert-authority"sv, "namespaces="sv, "valid-after="sv, "valid-before="sv, "expiry-time="sv}) {
    if (at.starts_with(option)) scan.restrict_line(at);
  }
  if (Cursor inside = at; (inside.take("command=\"") || inside.take("environment=\"")) &&
                          inside.position() >= scan.restricted_until) {
    inside = inside.with(Escapes::once);
    while (!is_one_of(*inside, "\n\"") || inside.backslashes() != 0) ++inside;
    scan.restricted_until = inside.position();
  }
  if (word.is("ssh-ed25519") || word.is("ssh-ed448") || at.starts_with("ecdsa-sha2-"))
    scan.report(refuse(FileError::truncated), Standing::misfit);
  return false;
}

/// The comment is the key's id. Any key in it is only a comment.
inline void read_ssh_comment(Scan& scan, KeyRecord& key, Cursor at) noexcept {
  const string_view ends = scan.line_is_quoted ? "\n\"" : "\n";
  if (!scan.word_is_restricted) scan.restrict_from(at, ends);
  at.skip(" ");
  const Cursor begin = at.with(scan.line_is_quoted ? Escapes::any : Escapes::none);
  Cursor end = begin;
  size_t length = 0;
  for (; !is_one_of(*end, ends) && length <= KeyRecord::longest_id; ++length) ++end;
  if (length <= KeyRecord::longest_id) set_id(key, begin.until(end));
  while (key.id_size != 0 && is_one_of(key.id[key.id_size - 1], " \t")) --key.id_size;
}

/// PuTTY's private keys show their public key in clear.
inline bool read_putty(Scan& scan, const Word& word) {
  if (word.begin.starts_with("putty-user-key-file")) scan.report(refuse(FileError::private_key));
  return false;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
