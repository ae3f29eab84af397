// JSON Web Keys (RFC 7517, 7518 and 8037), alone or inside other JSON such as a key set.
//
// JSON is also taken as Python and JavaScript print it, with single quotes or bare names, and from inside a
// quoted string.
#pragma once

#include <halfscalar/keyfile/scan.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// Takes the string that opens here, and returns its content. It closes at a quote as deeply escaped.
inline Cursor take_json_string(Cursor& at) noexcept {
  const char quote = *at;
  const size_t depth = at.backslashes();
  const Cursor begin = (++at).with(depth == 0 ? Escapes::once : Escapes::any);
  Cursor end = begin;
  while (!end.done() && (*end != quote || end.backslashes() != depth)) ++end;
  at = end.with(Escapes::any);
  ++at;
  return begin.until(end);
}

inline bool opens_array(Cursor colon) noexcept {
  colon.skip(": \n");
  return *colon == '[';
}

/// The string members of an object that matter in a key. One that is absent is empty.
struct JwkMembers {
  Cursor kty, crv, x, y, d, kid, use;
  bool repeated = false, has_operations = false, may_verify = false;

  void set(const Cursor& name, const Cursor& value) noexcept {
    const auto set_if = [&](string_view wanted, Cursor& member) {
      if (!name.equals(wanted)) return;
      repeated = repeated || !member.done();
      member = value;
    };
    set_if("kty", kty), set_if("crv", crv), set_if("x", x), set_if("y", y), set_if("d", d);
    set_if("kid", kid), set_if("use", use);
    if (name.equals("key_ops")) has_operations = true, may_verify = may_verify || value.equals("verify");
  }
};

HALFSCALAR_NOINLINE KeyRecord read_jwk(const JwkMembers& jwk, bool closed) noexcept {
  if (!jwk.d.done() || jwk.kty.equals("oct")) return refuse(FileError::private_key);
  if (!closed) return refuse(FileError::truncated);
  if (jwk.repeated || jwk.kty.done()) return refuse(FileError::malformed_key);
  if (jwk.kty.equals("rsa")) return refuse(FileError::rsa);
  const bool is_ecdsa = jwk.kty.equals("ec");
  if (!is_ecdsa && !jwk.kty.equals("okp")) return refuse(FileError::other_algorithm);
  if (jwk.crv.done()) return refuse(FileError::malformed_key);
  if (jwk.crv.equals("x25519")) return refuse(FileError::x25519);
  if (jwk.crv.equals("x448")) return refuse(FileError::x448);

  for (const Kind& kind : kinds) {
    if (kind.jwk.empty() || !jwk.crv.equals(kind.jwk)) continue;
    const Blob x = decode_base64(jwk.x), y = decode_base64(is_ecdsa ? jwk.y : Cursor{});
    if (kind.is_ecdsa != is_ecdsa || !x.is_whole() || !y.is_whole()) return refuse(FileError::malformed_key);
    return is_ecdsa ? make_key(kind, KeyForm::jwk, x.start(), y.start())
                    : make_key(kind, KeyForm::jwk, x.start());
  }
  return is_ecdsa ? other_curve() : refuse(FileError::other_algorithm);
}

HALFSCALAR_NOINLINE void report_jwk(Scan& scan, const JwkMembers& jwk, bool closed) {
  KeyRecord key = read_jwk(jwk, closed);
  key.form = KeyForm::jwk;
  key.restricted = (!jwk.use.done() && !jwk.use.equals("sig")) || (jwk.has_operations && !jwk.may_verify);
  set_id(key, jwk.kid);
  scan.report(key);
}

/// Passes the object that opens here, reports each JWK in it, and returns whether there was any.
inline bool read_json_object(Scan& scan, Cursor& at, int depth) {
  constexpr int deepest = 16;
  JwkMembers members;
  Cursor name;
  bool any = false, is_set = false, in_array = false;
  for (++at; !at.done() && *at != '}';) {
    const char c = *at;
    const bool is_string = c == '"' || c == '\'';
    if (is_string || is_letter(c)) {
      const Cursor begin = at;
      while (!is_string && (is_letter(*at) || is_digit(*at) || *at == '_')) ++at;
      const Cursor token = is_string ? take_json_string(at) : begin.until(at);
      at.skip(" \n");
      if (*at == ':') {
        name = token, is_set = is_set || name.equals("keys");
        members.has_operations = members.has_operations || (name.equals("key_ops") && opens_array(at));
      } else if (is_string && !name.done()) {
        members.set(name, token);
        if (!in_array) name = {};
      }
    } else if (c == '{' && depth < deepest) {
      any = read_json_object(scan, at, depth + 1) || any;
    } else {
      if (c == '[' || c == ']') in_array = c == '[';
      ++at;
    }
  }
  const bool closed = !at.done(), is_jwk = !members.kty.done() || !members.crv.done();
  ++at;
  if (is_jwk || (is_set && any && !closed)) report_jwk(scan, members, closed);
  return any || is_jwk;
}

/// An object with no JWK is left to be searched as text, for its strings may hold a key, or more JSON.
inline bool read_json(Scan& scan, const Word& word) {
  if (word.is("kty")) scan.report(refuse(FileError::malformed_key, "The file holds a JWK that is not JSON."));
  // Without a limit, nested braces would take quadratic time.
  if (*word.begin != '{' || scan.json_walked > 2 * scan.text.size() + 8192) return false;
  scan.next = word.begin;
  const bool any = read_json_object(scan, scan.next, 0);
  scan.json_walked += scan.next.position() - word.begin.position();
  return any;
}

}  // namespace HALFSCALAR_DETAIL::keyfile
