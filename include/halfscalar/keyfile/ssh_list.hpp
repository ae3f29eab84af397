// OpenSSH's lists, line by line: authorized_keys and known_hosts (sshd(8)), and allowed_signers
// (ssh-keygen(1)).
//
//   [options] type base64 [comment]
//   [@marker] hosts type base64 [comment]
//   principals [options] type base64 [comment]
//
// Only LF ends a line, and nothing is unescaped.
#pragma once

#include <halfscalar/keyfile/ssh.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

inline bool opens_ssh_type(const Cursor& at) noexcept {
  return at.starts_with("ssh-") || at.starts_with("ecdsa-") || at.starts_with("sk-");
}

/// Takes what stands before the first of these separators outside quotes, and then the separators.
inline Cursor take_field(Cursor& at, string_view ends = " \t") noexcept {
  const auto is_end = [&](unsigned c) { return c < 0x80 && is_one_of(static_cast<char>(c), ends); };
  bool quoted = false, escaped = false;
  const Cursor field = at.take_while([&](unsigned c) {
    quoted = quoted != (c == '"' && !escaped), escaped = c == '\\';
    return quoted || !is_end(c);
  });
  at.take_while(is_end);
  return field;
}

/// What the field before a key is, as options of authorized_keys.
enum class SshOptions : u8 { not_options, harmless, limiting, unknown };

inline SshOptions judge_options(const Cursor& field) noexcept {
  bool any_known = false, any_unknown = false, limits = false;
  for (Cursor rest = field; !rest.done();) {
    Cursor value = take_field(rest, ",");
    Cursor name = value.take_while([](unsigned c) { return c != '='; });
    const bool is_limit = name.is_among({"cert-authority", "verify-required", "expiry-time"});
    const bool takes_value =
        value.starts_with("=\"") &&
        name.is_among({"command", "environment", "from", "permitlisten", "permitopen", "tunnel"});
    const bool is_flag =
        value.done() &&
        (name.equals("restrict") ||
         (name.take("no-"), name.is_among({"agent-forwarding", "port-forwarding", "pty", "touch-required",
                                           "user-rc", "verify-required", "x11-forwarding"})));
    (is_limit || takes_value || is_flag ? any_known : any_unknown) = true;
    limits = limits || is_limit;
  }
  if (!any_unknown) return limits ? SshOptions::limiting : SshOptions::harmless;
  // An address, a quoted name and a hashed host may have these signs too.
  const bool is_name = field.contains("@") || is_one_of(*field, "\"|");
  const bool has_signs =
      field.contains("=\"") || (!is_name && (field.starts_with("no-") || field.contains("=")));
  return any_known || has_signs ? SshOptions::unknown : SshOptions::not_options;
}

/// Whether an option that limits a key opens here.
inline bool opens_limit(const Cursor& at) noexcept {
  for (const string_view option :
       {"cert-authority"sv, "expiry-time="sv, "namespaces="sv, "valid-after="sv, "valid-before="sv}) {
    if (at.starts_with(option)) return true;
  }
  return false;
}

/// A mark counts even behind what is not ASCII, such as the byte-order mark of a file that was appended.
inline bool opens_mark(Cursor at, string_view mark) noexcept { return at.skip(" \n"), at.starts_with(mark); }

/// One line that is not a comment.
struct SshLine {
  KeyRecord key{};         // not_mine() if the line has no type and base64.
  bool is_whole = false;   // The type and the base64 are well formed, and agree.
  bool has_names = false;  // It is of allowed_signers or known_hosts.
  bool revokes = false;

  SshLine(const Text& text, const Cursor& line, bool is_first, const KeyFileOptions& options) noexcept
      : revokes(opens_mark(line, "@revoked")) {
    Cursor rest = line, before[2], type = take_field(rest);
    size_t count = 0;
    for (; !rest.done() && !(opens_ssh_type(type) && rest.starts_with("aaaa")); type = take_field(rest)) {
      if (count++ < 2) before[count - 1] = type;
    }
    if (rest.done()) {
      // The key may have been wrapped onto the next line, which must then not pass for a whole one.
      for (Cursor at = line; !at.done() && !has_names; ++at) has_names = opens_limit(at);
      return;
    }
    read_key(type, take_field(rest), options);
    revokes = revokes || line.until(type).contains("@revoked");
    const SshOptions as_options = count == 0 ? SshOptions::harmless : judge_options(before[0]);
    has_names = as_options == SshOptions::not_options;
    // no-reply is a principal, and no-ptyy a misspelt option. Only the user can tell.
    const bool may_have_names =
        has_names || (as_options == SshOptions::unknown && !before[0].contains("=\""));
    set_id(key, may_have_names ? before[0] : rest);

    Cursor start = line.until(type);
    start.take_while([](unsigned c) { return c >= ' ' || c == '\t'; });
    if (line.starts_with("@cert-authority") || as_options == SshOptions::limiting) {
      restrict_key(
          key, "The key's line has cert-authority, expiry-time or verify-required, which are not evaluated.");
    } else if (count > (may_have_names ? 2 : 1) || (as_options == SshOptions::unknown && !may_have_names) ||
               !start.done()) {
      restrict_key(key, "The key's line has an unknown option, or other text before the key.");
    } else if (may_have_names && (text.is_utf16() || (text.has_byte_order_mark() && is_first))) {
      restrict_key(
          key,
          "OpenSSH reads no principal after a byte-order mark or in UTF-16: save the file as plain UTF-8.");
    } else if (may_have_names && is_key(key)) {
      key.principals = text.bytes_between(before[0].position(), before[0].end());
      key.options = text.bytes_between(before[1].position(), before[1].end());
    }
  }

 private:
  HALFSCALAR_NOINLINE void read_key(const Cursor& type, Cursor base64,
                                    const KeyFileOptions& options) noexcept {
    const Blob blob = decode_base64(base64);
    base64.take_while([](unsigned c) { return c > ' ' && c <= '~' && c != '\\'; });
    SshFields name{SshFields{blob.start()}.string()};
    is_whole = base64.done() && blob.canonical && !blob.foreign;
    type.spell([&](char c) { is_whole = is_whole && name.take(1) == string_view(&c, 1); });
    key = read_ssh_key(blob, options);
    is_whole = is_whole && name.rest.empty() && is_known(key) && key.refusal.error != FileError::truncated;
    if (!is_whole)
      key = refuse(FileError::malformed_key, "An OpenSSH key is damaged, or is not of the type before it.");
    if (key.form == KeyForm::bare) key.form = KeyForm::openssh;
  }
};

/// Calls found(const SshLine&) for each line that is not blank or a comment.
template <class Found>
void for_each_ssh_line(const Text& text, const KeyFileOptions& options, Found found) {
  const auto is_blank = [](unsigned c) { return c == ' ' || c == '\t' || c == '\r'; };
  for (Cursor at(text, Escapes::none); !at.done(); ++at) {
    const bool is_first = at.position() == 0;
    at.take_while([](unsigned c) { return c == ' ' || c == '\t'; });
    const Cursor begin = at;
    Cursor end = at;
    while (!at.done() && at.code() != '\n') {
      at.take_while([&](unsigned c) { return !is_blank(c) && c != '\n'; });
      end = at;
      at.take_while(is_blank);
    }
    const Cursor line = begin.until(end);
    if (!line.done() && !opens_mark(line, "#") && !opens_mark(line, ";") && !opens_mark(line, "//"))
      found(SshLine(text, line, is_first, options));
  }
}

/// A file has one grammar. Where some lines have names and others do not, it is in doubt which.
struct SshGrammar {
  bool any_with_names = false, any_without = false;

  void note(const SshLine& line) noexcept {
    any_with_names = any_with_names || line.has_names;
    any_without = any_without || (is_known(line.key) && !line.has_names);
  }

  /// The line's key, marked with what the whole file shows.
  KeyRecord key_of(const SshLine& line) const noexcept {
    KeyRecord key = line.key;
    const string_view names = key.principals;
    if (any_with_names && !line.has_names && names.empty())
      restrict_key(key, "The key's line has no principals, though other lines have.");
    if (names.empty() || !is_key(key)) return key;
    key.needs_name = !line.has_names || (any_without && names.find_first_of("@.*") == string_view::npos);
    // OpenSSH matches nobody by a list in which one pattern has 1,023 bytes.
    const bool are_plain =
        names.find_first_of("!\"") == string_view::npos && names[0] != ',' && names.size() < 1023;
    if (!are_plain || !key.options.empty() || key.needs_name) {
      restrict_key(
          key, "The key's line has options or principals that must be evaluated, as halfscalar-verify does.");
      key.is_conditional = true;
    }
    return key;
  }
};

}  // namespace HALFSCALAR_DETAIL::keyfile
