// OpenSSH's keys on the wire (RFC 4251, 5656 and 8709, and OpenSSH's PROTOCOL.certkeys and PROTOCOL.u2f).
#pragma once

#include <halfscalar/keyfile/kinds.hpp>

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

inline KeyRecord read_ssh_key(const Blob& blob, const KeyFileOptions& options) noexcept {
  const string_view bytes = blob.start();
  if (bytes.starts_with("openssh-key-v1")) return refuse(FileError::private_key);
  const auto is = [&](string_view name) {
    return bytes.size() > 4 && bytes.starts_with("\0\0\0"sv) && bytes.substr(4).starts_with(name);
  };
  if (!is("ssh-") && !is("ecdsa-") && !is("sk-")) return not_mine();

  SshFields fields{bytes};
  string_view name = fields.string();
  if (fields.is_cut) return refuse(FileError::truncated);
  const auto drop = [&](string_view end) {
    return name.ends_with(end) && (name.remove_suffix(end.size()), true);
  };
  const bool is_certificate = drop("-cert-v01@openssh.com"), is_all = blob.size <= Blob::capacity;
  if (is_certificate && !options.certificates) return refuse(FileError::certificate);
  if (is_certificate) fields.string();  // A nonce.
  const bool is_security_key = is("sk-") && (is_certificate || drop("@openssh.com")) &&
                               (name == "sk-ssh-ed25519" || name == "sk-ecdsa-sha2-nistp256");
  const Kind* const kind = find_kind(&Kind::ssh, name.substr(is_security_key ? 3 : 0));
  if (kind == nullptr)
    return refuse(is("ecdsa-")    ? FileError::ecdsa
                  : is("ssh-rsa") ? FileError::rsa
                                  : FileError::other_algorithm);

  const bool curve_agrees = !kind->is_ecdsa || fields.string() == name.substr(name.rfind('-') + 1);
  const string_view point = fields.string(), application = is_security_key ? fields.string() : "";
  if (is_certificate) {
    // Serial and type; id and principals; dates; options, extensions, a spare field, issuer and signature.
    fields.take(12), fields.string(), fields.string(), fields.take(16);
    for (int field = 0; field < 5; ++field) fields.string();
  }
  if (fields.is_cut && is_all) return refuse(FileError::truncated);
  if (!curve_agrees || !fields.rest.empty() || (!is_all && !is_certificate) ||
      (kind->is_ecdsa && !point.starts_with('\4')) ||
      point.size() + application.size() > KeyRecord::capacity || is_one_of('\0', application))
    return refuse(FileError::malformed_key);
  KeyRecord key = make_key(*kind, is_certificate ? KeyForm::certificate : KeyForm::openssh, point);
  key.is_openssh = true, key.is_security_key = is_security_key;
  key.application_size = static_cast<u8>(application.copy(key.bytes + key.size, application.size()));
  return key;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
