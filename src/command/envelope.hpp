// The signature files of ssh-keygen, minisign and signify, which hold more than a signature.
#pragma once

#include <optional>
#include <string>

#include "key.hpp"

namespace command {

/// Nothing in it is to be trusted before it has been verified.
struct Envelope {
  enum class Format { ssh, minisign, legacy_minisign, signify };

  Format format = Format::ssh;
  std::string signature = {};  // R || s, or r || s.
  Key signer = {};             // SSH gives its bytes, and the others only its id.
  std::string ssh_namespace = {}, ssh_hash = {};
  std::string flags_and_counter = {};  // Of a security key.
  std::string trusted_comment = {}, comment_signature = {};
  std::string embedded = {};  // What follows the two lines of signify.
};

inline constexpr const char* no_trusted_comment =
    "The minisign signature is cut short: it has no trusted comment.";

/// Empty unless the file is one of those three. Throws Unusable, about `name`, if it is but is malformed.
/// With `certificates`, an SSH signature may hold a certificate in place of a key.
std::optional<Envelope> read_envelope(const std::string& name, const keyfile::Text& text, bool certificates);

/// What the key of an SSH signature signs.
std::string ssh_signed_bytes(const Envelope& envelope, const std::string& digest);

}  // namespace command
