// A file as a list of OpenSSH's lines or of DNS records. A key that one entry revokes is revoked in all.
#pragma once

#include <halfscalar/keyfile/dns.hpp>
#include <halfscalar/keyfile/ssh_list.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

inline constexpr const char* lone_returns = "The file's lines end in CR alone, and a list's must end in LF.";

/// An editor shows such an entry on a line of its own. Taken for a comment, it would revoke nothing.
inline bool has_entry_after_lone_return(const Text& text) noexcept {
  if (text.line_end() != '\r') return false;
  Cursor at(text, Escapes::none);
  at.skip(" \n"), at.skip_to("\n");
  return at.contains(" aaaa") || at.contains("dnskey");
}

class KeyList {
 public:
  /// The file is a list if one entry parses. It borrows both arguments.
  KeyList(const Text& text, const KeyFileOptions& options) noexcept : text_(text), options_(options) {
    for_each_ssh_line(text, options, [&](const SshLine& line) {
      if (line.is_whole || line.revokes) form = KeyForm::openssh;
      if (line.revokes) revoke(line.key);
      grammar_.note(line);
    });
    for_each_dnskey(text, [&](const KeyRecord& key, bool is_revoked) {
      if (form == KeyForm::any) form = KeyForm::dns;
      if (is_revoked) revoke(key);
    });
    if (form != KeyForm::any && has_entry_after_lone_return(text))
      refusal = {FileError::malformed_key, lone_returns};
  }

  /// Requires: there is no refusal. Calls found(KeyRecord&).
  template <class Found>
  void for_each_key(const Found& found) const {
    const auto give = [&](KeyRecord key) {
      const u64 hash = hash_of(key);
      for (size_t i = 0; i < count_ && key.size != 0; ++i) {
        if (revoked_[i] == hash)
          key.refusal = {FileError::restricted_key, revoked}, key.is_conditional = false;
      }
      if (is_known(key)) found(key);
    };
    if (form == KeyForm::dns) return for_each_dnskey(text_, [&](const KeyRecord& key, bool) { give(key); });
    for_each_ssh_line(text_, options_, [&](const SshLine& line) { give(grammar_.key_of(line)); });
  }

  KeyForm form = KeyForm::any;  // Unless it is a list.
  Refusal refusal;

 private:
  static constexpr size_t capacity = 512;

  /// By FNV-1a. A collision can only refuse a key.
  static u64 hash_of(const KeyRecord& key) noexcept {
    u64 hash = 0xcbf29ce484222325;
    for (const char c : bytes_of(key)) hash = (hash ^ static_cast<u8>(c)) * 0x100000001b3;
    return hash;
  }

  void revoke(const KeyRecord& key) noexcept {
    if (key.size != 0 && count_ < capacity) {
      revoked_[count_++] = hash_of(key);
    } else if (key.size != 0) {
      refusal = {FileError::too_large, "The file revokes more than 512 keys."};
    } else if (key.refusal.error < FileError::x25519) {
      refusal = {FileError::malformed_key, "The file revokes a key that cannot be read."};
    }
  }

  const Text& text_;
  const KeyFileOptions& options_;
  SshGrammar grammar_;
  u64 revoked_[capacity];
  size_t count_ = 0;
};

}  // namespace HALFSCALAR_DETAIL::keyfile
