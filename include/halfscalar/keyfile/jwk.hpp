// JSON Web Keys (RFC 7517 and RFC 8037), alone or inside other JSON such as a key set.
#pragma once

#include <halfscalar/keyfile/binary.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// The members of a JSON object that matter in a key. One that is absent has an empty span.
struct JwkMembers {
  Span kty, crv, x, d;
  bool repeated = false;

  bool is_key() const noexcept { return kty.size() != 0 || crv.size() != 0; }

  void set(const Text& text, Span name, Span value) noexcept {
    const auto set_if = [&](std::string_view wanted, Span& member) {
      if (!text.equals(name, wanted)) return;
      repeated = repeated || member.size() != 0;
      member = value;
    };
    set_if("kty", kty), set_if("crv", crv), set_if("x", x), set_if("d", d);
  }
};

inline PublicKey read_jwk(const Text& text, const JwkMembers& jwk, bool closed) noexcept {
  if (jwk.d.size() != 0 || text.equals(jwk.kty, "oct")) return PublicKey{FileError::private_key};
  if (!closed) return PublicKey{FileError::truncated};
  if (jwk.repeated || jwk.kty.size() == 0) return PublicKey{FileError::malformed_key};
  if (text.equals(jwk.kty, "rsa")) return PublicKey{FileError::rsa};
  if (text.equals(jwk.kty, "ec")) return PublicKey{FileError::ecdsa};
  if (!text.equals(jwk.kty, "okp")) return PublicKey{FileError::other_algorithm};
  if (text.equals(jwk.crv, "x25519")) return PublicKey{FileError::x25519};
  if (text.equals(jwk.crv, "x448")) return PublicKey{FileError::x448};
  if (jwk.crv.size() == 0) return PublicKey{FileError::malformed_key};

  const bool ed25519 = text.equals(jwk.crv, "ed25519");
  if (!ed25519 && !text.equals(jwk.crv, "ed448")) return PublicKey{FileError::other_algorithm};
  const PublicKey key = key_after(decode_base64(text, jwk.x), "", ed25519 ? 32 : 57);
  return key ? key : PublicKey{FileError::malformed_key};
}

/// Walks the object that opens here, calls found(key) for each JWK in it, and returns the object's end.
/// Only strings, colons and braces count, so single quotes and stray commas do no harm.
template <class Found>
size_t read_json_object(const Text& text, size_t position, Found& found, int depth = 0) noexcept {
  constexpr int deepest = 16;
  JwkMembers members;
  Span name;
  size_t i = position + 1;
  while (i < text.size() && text[i] != '}') {
    const char c = text[i];
    if (c == '"' || c == '\'') {
      Span string{i + 1, text.find(i + 1, c)};
      i = string.end + 1;
      // In JSON that is itself quoted, a backslash comes before the closing quote.
      while (string.size() != 0 && text[string.end - 1] == ' ') --string.end;
      const bool is_name = text[text.skip(i, " \n")] == ':';
      if (!is_name) members.set(text, name, string);
      name = is_name ? string : Span{};
    } else if (c == '{' && depth < deepest) {
      i = read_json_object(text, i, found, depth + 1);
    } else {
      ++i;
    }
  }
  if (members.is_key()) found(read_jwk(text, members, i < text.size()));
  return i + 1;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
