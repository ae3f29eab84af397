// JSON Web Keys (RFC 7517, 7518, 8037 and 9864): alone, in a key set, or inside other JSON.
#pragma once

#include <halfscalar/keyfile/kinds.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// The members of an object that matter in a key. One that is null counts as absent.
struct JwkMembers {
  struct Member {
    Cursor text;  // Empty unless it is a string.
    bool is_there = false;
  };
  Member kty, crv, x, y, d, kid, use, alg, key_ops;
  bool repeated = false, may_verify = false;

  void set(const Cursor& name, const Cursor& text) noexcept {
    const auto set_if = [&](string_view wanted, Member& member) {
      if (name.equals(wanted)) repeated = repeated || member.is_there, member = {text, true};
    };
    set_if("kty", kty), set_if("crv", crv), set_if("x", x), set_if("y", y), set_if("d", d);
    set_if("kid", kid), set_if("use", use), set_if("alg", alg), set_if("key_ops", key_ops);
  }

  bool is_jwk() const noexcept { return !kty.text.done() || !crv.text.done(); }
  bool is_private() const noexcept { return is_jwk() && (!d.text.done() || kty.text.starts_with("oct")); }
};

/// Azure Key Vault adds -HSM to a type, and calls secp256k1 P-256K.
HALFSCALAR_NOINLINE KeyRecord read_jwk(const JwkMembers& jwk) noexcept {
  const Cursor &type = jwk.kty.text, &curve = jwk.crv.text;
  if (jwk.repeated || type.done()) return refuse(FileError::malformed_key);
  if (type.is_among({"rsa", "rsa-hsm"})) return refuse(FileError::rsa);
  const bool is_ecdsa = type.is_among({"ec", "ec-hsm"});
  if (!is_ecdsa && !type.is_among({"okp", "okp-hsm"})) return refuse(FileError::other_algorithm);
  if (curve.done()) return refuse(FileError::malformed_key);
  if (curve.is_among({"x25519", "x448"}))
    return refuse(curve.equals("x448") ? FileError::x448 : FileError::x25519);

  for (const Kind& kind : kinds) {
    if (!curve.equals(kind.jwk) && !(kind.kind == KeyKind::secp256k1 && curve.equals("p-256k"))) continue;
    const Blob x = decode_base64(jwk.x.text), y = decode_base64(is_ecdsa ? jwk.y.text : Cursor{});
    if (kind.is_ecdsa != is_ecdsa || !x.is_whole() || !y.is_whole()) return refuse(FileError::malformed_key);
    KeyRecord key = is_ecdsa ? make_key(kind, KeyForm::jwk, x.start(), y.start())
                             : make_key(kind, KeyForm::jwk, x.start());
    key.names_hash = jwk.alg.is_there;
    if (jwk.use.is_there && !jwk.use.text.equals("sig")) restrict_key(key, "The JWK's use is not sig.");
    if (jwk.key_ops.is_there && !jwk.may_verify) restrict_key(key, "The JWK's key_ops lacks verify.");
    if (jwk.alg.is_there && !jwk.alg.text.is_among({kind.jws, is_ecdsa ? "" : "eddsa"}))
      restrict_key(key, "The JWK's alg is not a signature algorithm for its curve.");
    return key;
  }
  return refuse(is_ecdsa ? FileError::ecdsa : FileError::other_algorithm);
}

/// Parses one JSON object whole, and only then gives its JWKs. If it has a member "keys", at any depth, they
/// are the elements of the outermost such member, and no others.
///
/// Unless it is strict it also takes what Python and JavaScript print: single quotes, bare names, and a comma
/// before a closing bracket. It takes no comments.
class JsonObject {
 public:
  JsonObject(const Cursor& begin, bool is_strict) noexcept
      : begin_(begin), at_(begin), is_strict_(is_strict) {
    const auto ignore = [](const KeyRecord&) {};
    if (*at_ != '{' || !take_object(0, {}, ignore) || sets_ > 1)
      error = at_.done() && sets_ < 2 ? FileError::truncated : FileError::malformed_key;
    end = at_, is_parsed_ = true;
  }

  /// Requires: there is no error. Calls found(const KeyRecord&).
  template <class Found>
  void for_each_key(const Found& found) {
    at_ = begin_;
    take_object(0, {}, found);
  }

  bool is_set() const noexcept { return sets_ != 0; }

  Cursor end;  // Or the place of the error.
  FileError error = FileError::none;
  bool has_member = false, has_jwk = false, has_private_key = false;

 private:
  static constexpr int deepest = 16;

  struct Place {
    bool is_in_set = false, is_revoked = false;
  };

  bool take(string_view sign) noexcept { return at_.skip(" \n"), at_.take(sign); }

  /// A string, which closes at a quote as deeply escaped as the first; or a bare word or number.
  bool take_token(Cursor& token, bool& is_string) noexcept {
    at_.skip(" \n");
    const char quote = *at_;
    is_string = quote == '"' || (quote == '\'' && !is_strict_);
    if (!is_string) {
      token = at_.take_while([](unsigned c) {
        return c == '.' || (c < 0x80 && c != '/' && base64_digit(static_cast<char>(c)) >= 0);
      });
      return !token.done();
    }
    const size_t depth = at_.backslashes();
    const Cursor begin = (++at_).with(depth == 0 ? Escapes::once : Escapes::any);
    for (at_ = begin; !at_.done() && (*at_ != quote || at_.backslashes() != depth);) ++at_;
    token = begin.until(at_);
    if (at_.done()) return false;
    at_ = (++at_).with(begin_.escapes());
    return true;
  }

  template <class TakeOne>
  bool take_items(string_view closing, const TakeOne& take_one) {
    ++at_;
    for (bool first = true; (!first && is_strict_) || !take(closing); first = false) {
      if (!take_one()) return false;
      if (!take(",")) return take(closing);
    }
    return true;
  }

  template <class Found>
  bool take_value(int depth, const Cursor& name, Place place, JwkMembers* members, const Found& found) {
    at_.skip(" \n");
    const char opening = *at_;
    Cursor token;
    bool is_string = false;
    if (opening != '{' && opening != '[' && !take_token(token, is_string)) return false;
    if (members != nullptr && (is_string || !token.is_among({"null", "none"})))
      members->set(name, is_string ? token : Cursor{});
    if (opening != '{' && opening != '[') return true;
    if (depth == deepest) return false;
    if (opening == '{')
      return take_object(depth + 1, {place.is_in_set && members == nullptr, place.is_revoked}, found);
    return take_items("]", [&] {
      at_.skip(" \n");
      if (members != nullptr && name.equals("key_ops") &&
          (at_.starts_with("\"verify\"") || at_.starts_with("'verify'")))
        members->may_verify = true;
      return take_value(depth + 1, {}, {place.is_in_set && members != nullptr, place.is_revoked}, nullptr,
                        found);
    });
  }

  template <class Found>
  bool take_object(int depth, Place place, const Found& found) {
    JwkMembers members;
    const bool is_whole = take_items("}", [&] {
      Cursor name;
      bool is_string = false;
      if (!take_token(name, is_string) || (is_strict_ && !is_string) || !take(":")) return false;
      has_member = true;
      const bool opens_set = name.equals("keys") && depth <= set_depth_;
      if (opens_set && !is_parsed_) sets_ = depth < set_depth_ ? 1 : sets_ + 1, set_depth_ = depth;
      return take_value(depth, name, {opens_set, place.is_revoked || name.contains("revoked")}, &members,
                        found);
    });
    has_jwk = has_jwk || members.is_jwk(), has_private_key = has_private_key || members.is_private();
    if (is_parsed_ && members.is_jwk() && (!is_set() || place.is_in_set) &&
        (!is_strict_ || depth == (is_set() ? 2 : 0)))
      give(members, place, found);
    return is_whole;
  }

  template <class Found>
  HALFSCALAR_NOINLINE static void give(const JwkMembers& members, Place place, const Found& found) {
    KeyRecord key = read_jwk(members);
    key.form = KeyForm::jwk;
    set_id(key, members.kid.text);
    if (place.is_revoked) restrict_key(key, revoked);
    found(key);
  }

  Cursor begin_, at_;
  bool is_strict_, is_parsed_ = false;
  int sets_ = 0, set_depth_ = deepest + 1;  // How many members "keys" there are at the least depth with one.
};

}  // namespace HALFSCALAR_DETAIL::keyfile
