// One entry of a key file, as the command keeps it.
#pragma once

#include <optional>
#include <string>

#include <halfscalar/keyfile/minisign.hpp>

namespace command {

namespace keyfile = halfscalar::detail::keyfile;

/// Owns what a record borrows. One that its file restricts keeps its kind and bytes.
struct Key {
  Key() = default;
  explicit Key(const halfscalar::detail::KeyRecord& record)
      : refusal(record.refusal),
        kind(record.kind),
        form(record.form),
        bytes(keyfile::bytes_of(record)),
        id(record.id, record.id_size),
        principals(record.principals),
        options(record.options),
        is_openssh(record.is_openssh),
        names_hash(record.names_hash),
        may_be_base58(record.may_be_base58),
        is_conditional(record.is_conditional),
        needs_name(record.needs_name) {
    if (record.is_security_key) application.emplace(record.bytes + record.size, record.application_size);
  }

  /// Whether it can be used, perhaps under the conditions of its line.
  bool is_offered() const { return refusal.error == halfscalar::FileError::none || is_conditional; }
  bool is_numbered() const { return keyfile::is_minisign_or_signify(form); }

  halfscalar::detail::Refusal refusal;
  halfscalar::KeyKind kind = halfscalar::KeyKind::none;
  halfscalar::KeyForm form = halfscalar::KeyForm::bare;
  std::string bytes, id, principals, options;
  std::optional<std::string> application;  // Only a security key has one.
  bool is_openssh = false, names_hash = false, may_be_base58 = false, is_conditional = false,
       needs_name = false;
};

/// Requires: the kind is not `none`.
inline std::string name_of(halfscalar::KeyKind kind) {
  const keyfile::Kind& known = *keyfile::find_kind(kind);
  return (known.is_ecdsa ? "ECDSA " : "") + std::string(known.name);
}

}  // namespace command
