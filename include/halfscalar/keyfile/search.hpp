// The lenient search: one pass over a text that is no list, which tries each form of a key at each word.
// The first that applies takes the text:
//
//   read_block      -----BEGIN PUBLIC KEY----- ...
//   read_json       {"kty": "OKP", "crv": "Ed25519", "x": ...}
//   pass_dns_data   DNSKEY 257 3 15 l02W..., which is passed over and never taken for a bare key
//   read_values     hex or base64 (values.hpp), which report_value sorts out
//
// Before those, note_marks remembers whatever restricts a key, and reports what one word settles.
//
// A Cursor reads a backslash and n as a line end, and its starts_with ignores case. A true line ends only at
// a real line end. A record is `known` if it is a key or a refusal.
#pragma once

#include <halfscalar/keyfile/caption.hpp>
#include <halfscalar/keyfile/der.hpp>
#include <halfscalar/keyfile/jwk.hpp>
#include <halfscalar/keyfile/minisign.hpp>
#include <halfscalar/keyfile/ssh_list.hpp>

namespace HALFSCALAR_DETAIL::keyfile {

/// Reads bytes that say what they are.
inline KeyRecord read_described(const Blob& blob, const KeyFileOptions& options) noexcept {
  KeyRecord key = read_ssh_key(blob, options);
  if (!is_known(key)) key = read_der(blob, options);
  if (!is_known(key)) key = read_minisign_key(blob);
  return is_key(key) && !blob.is_whole() ? refuse(FileError::malformed_key) : key;
}

/// Takes other bytes for a key of the kind that was named, or that their size gives.
inline KeyRecord read_bare(const Blob& blob, const KeyFileOptions& options) noexcept {
  if (!blob.is_whole()) return not_mine();
  const string_view bytes = blob.start();
  const bool by_size = options.bare_kind == KeyKind::none;
  const Kind* const kind = find_kind(!by_size             ? options.bare_kind
                                     : bytes.size() == 57 ? KeyKind::ed448
                                                          : KeyKind::ed25519);
  if (kind != nullptr && (is_key_of(*kind, bytes) || (kind->is_ecdsa && bytes.size() == 2 * kind->width))) {
    KeyRecord key = is_key_of(*kind, bytes) ? make_key(*kind, KeyForm::bare, bytes)
                                            : make_key(*kind, KeyForm::bare, bytes.substr(0, kind->width),
                                                       bytes.substr(kind->width));
    key.may_be_base58 = blob.may_be_base58 && options.encoding == FileEncoding::automatic;
    return key;
  }
  if (bytes.size() == 64)
    return refuse(
        FileError::no_key,
        "The file holds 64 bare bytes, which may be a signature, an ECDSA key's x and y, or a private key.");
  for (const Kind& other : kinds) {
    if (by_size && other.is_ecdsa && is_key_of(other, bytes) && !blob.may_be_base58)
      return refuse(FileError::ecdsa,
                    "The file holds bare bytes in the shape of an ECDSA key, whose curve must be named.");
  }
  return not_mine();
}

inline KeyRecord read_bytes(const Blob& blob, const KeyFileOptions& options) noexcept {
  const KeyRecord key = read_described(blob, options);
  return is_known(key) ? key : read_bare(blob, options);
}

/// How sure it is that a finding was meant as a key.
enum class Standing : u8 {
  described,  // Its form says so.
  alone,      // A bare value with its lines to itself.
  in_text,    // A bare value among words. Beside a described key it is a comment, and does not count.
  misfit,     // No key, but the cause to give, should the file hold none.
};

/// These reach every key of a file, and so a second search must be told of them.
struct FileMarks {
  bool has_revocation = false, has_key_set = false;
};

/// Calls reader.found(key, standing, whether it opens a true line) for each finding, and
/// reader.read_inner(text, search) for a value that may be a file encoded again.
template <class Reader>
class Search {
 public:
  Search(const Text& text, const KeyFileOptions& options, Reader& reader, FileMarks marks) noexcept
      : text_(text), options_(options), reader_(reader), line_end_(text.line_end()), marks_(marks) {}

  FileMarks run() {
    for_each_word(text_, [&](const Word& word) {
      start_ = word.begin.position();
      note_marks(word);
      Cursor next;
      const bool is_taken = read_block(word, next) || read_json(word, next) || pass_dns_data(word, next);
      return is_taken ? next : read_values(word);
    });
    return marks_;
  }

  void report(KeyRecord key, Standing standing = Standing::described) {
    // Of a chain of certificates only the first counts: the others are its issuers'.
    if (!is_known(key) || (key.form == KeyForm::certificate && has_certificate_)) return;
    has_certificate_ = has_certificate_ || key.form == KeyForm::certificate;
    if (marks_.has_revocation) restrict_key(key, revoked);
    if (start_ < marked_until_ && standing != Standing::misfit && key.refusal.error != FileError::private_key)
      key.refusal = {FileError::restricted_key, mark_}, key.is_conditional = false;
    reader_.found(key, standing, opens_true_line());
  }

 private:
  /// The last character before the current word that is none of these, or a line end.
  unsigned character_before(string_view skipped) const noexcept {
    for (size_t i = start_; i-- > 0;) {
      const unsigned c = text_.unit(i);
      if (c < 0x80 && !is_one_of(static_cast<char>(c), skipped)) return c;
    }
    return line_end_;
  }

  bool opens_true_line() noexcept {
    if (asked_at_ != start_) asked_at_ = start_, opens_line_ = character_before(" \t") == line_end_;
    return opens_line_;
  }

  /// Whether the word opens a line or a value, as in NAME=word or {"name": "word"}. After other text it may
  /// be on a line of a list that does not parse.
  bool opens_value() noexcept {
    const unsigned sign =
        character_before(is_one_of(static_cast<char>(character_before("")), "\"'") ? " \"'\\" : "");
    return opens_true_line() || sign == line_end_ || is_one_of(static_cast<char>(sign), "=:[(>`");
  }

  /// A mark holds to the true end of its line, and so past the \n of DOMAIN\nick. A null `why` leaves the
  /// error's general message.
  void mark_line(const Cursor& at, const char* why) noexcept {
    if (start_ < marked_until_) return;
    marked_until_ = at.with(Escapes::none).take_while([&](unsigned c) { return c != line_end_; }).end();
    mark_ = why;
  }

  HALFSCALAR_NOINLINE void note_marks(const Word& word) {
    const Cursor& at = word.begin;
    // A comment, as in "# ssh-ed25519 AAAA..." or "old # d75a...".
    if (at.starts_with("# ") || (word.opens_line && (is_one_of(*at, "#;") || at.starts_with("// "))))
      mark_line(at, nullptr);
    // Options of authorized_keys, as in command="backup" ssh-ed25519 AAAA...
    if (opens_limit(at) || at.starts_with("command=\"") || at.starts_with("environment=\""))
      mark_line(at, "The key's line has options, but does not parse as a list's line, which only LF ends."),
          ssh_ = Ssh::misplaced;
    if (at.starts_with("@revoked")) marks_.has_revocation = true;
    // A JWK set, as in {"keys": [...]}.
    if (at.starts_with("keys\":") || at.starts_with("keys':") || at.starts_with("keys: ["))
      marks_.has_key_set = true;
    if (at.starts_with("begin ssh2 public key") && ssh_ != Ssh::misplaced) ssh_ = Ssh::announced;
    if (opens_ssh_type(at)) note_ssh_type(word);
    // PuTTY's private keys show their public key in clear.
    if (at.starts_with("putty-user-key-file")) report(refuse(FileError::private_key));
    if (word.is("kty")) report(refuse(FileError::malformed_key, "The file holds a JWK that is not JSON."));
    // As in "untrusted comment: minisign public key ...".
    if (const KeyForm form = form_by_comment(at); form != KeyForm::any) {
      commented_by_ = form;
      report(refuse(FileError::no_key, "The file is minisign's or signify's, but holds no whole public key."),
             Standing::misfit);
    }
  }

  void note_ssh_type(const Word& word) {
    Cursor after = word.end;
    after.take("@openssh.com");
    if (!is_one_of(*after, " \n=:")) return;
    after.skip(" \n=:");
    if (after.done()) report(refuse(FileError::truncated), Standing::misfit);
    if (after.starts_with("aaa") && ssh_ != Ssh::misplaced)
      ssh_ = opens_value() ? Ssh::announced : Ssh::misplaced;
  }

  bool read_block(const Word& word, Cursor& next) {
    if (!Armour::opens(word)) return false;
    Armour block(word);
    report(read_pem(block, options_));
    if (block.label.contains("signature"))
      report(refuse(FileError::no_key, "The file holds a signature, not a public key."), Standing::misfit);
    next = block.end;
    return true;
  }

  /// An object with no JWK is left to be searched as text, for its strings may hold a key, or more JSON.
  bool read_json(const Word& word, Cursor& next) {
    // Without a limit, nested braces would take quadratic time.
    if (*word.begin != '{' || json_walked_ > 2 * text_.size() + 8192) return false;
    JsonObject object(word.begin, false);
    next = object.end, json_walked_ += next.position() - start_;
    // What is inside an object that does not parse may be a comment, or no member of its set.
    if (object.has_member && json_error_ == FileError::none) json_error_ = object.error;
    if (!object.has_jwk) return false;
    marks_.has_key_set = marks_.has_key_set || object.is_set();
    if (object.has_private_key || json_error_ != FileError::none) {
      report(refuse(object.has_private_key ? FileError::private_key : json_error_));
    } else {
      object.for_each_key([&](KeyRecord key) {
        if (marks_.has_key_set && !object.is_set()) restrict_key(key, beside_set);
        report(key);
      });
    }
    return true;
  }

  /// Passes the value of a DNS record, which follows three numbers, or two after SSHFP.
  HALFSCALAR_NOINLINE bool pass_dns_data(const Word& word, Cursor& next) {
    const bool is_digest = word.is("ds") || word.is("cds") || word.is("sshfp");
    const bool has_type = is_digest || word.is("dnskey") || word.is("cdnskey");
    if (!has_type && !(word.length == 3 && is_digit(*word.begin))) return false;
    next = has_type ? word.end : word.begin;
    for (int field = word.is("sshfp") ? 2 : 3; field > 0; --field) {
      next.skip(has_type ? " \n(" : " ");
      if (next.take_while([](unsigned c) { return c >= '0' && c <= '9'; }).done() || !is_one_of(*next, " \n"))
        return false;
    }
    next.skip(" \n(\"");
    const Word first(next, false);
    if (first.length < shortest_value) return false;
    next = read_value(first, [](const Blob&) { return false; }, [](const Value&) {});
    report(is_digest
               ? refuse(FileError::no_key, "A DS or SSHFP record holds the digest of a key, not the key.")
               : refuse(FileError::restricted_key, "The DNSKEY is in a comment, or is no record of its own."),
           Standing::misfit);
    return true;
  }

  HALFSCALAR_NOINLINE Cursor read_values(const Word& word) {
    bool is_prose = true;
    const Cursor end = read_value(
        word, [&](const Blob& blob) { return is_key(read_bytes(blob, options_)); },
        [&](const Value& value) { is_prose = !report_value(value) && is_prose; });
    is_prose ? caption_.note(word) : caption_.used();
    return end;
  }

  /// Returns whether the value was recognised, as a key, a refusal or a digest, and so uses up the caption.
  bool report_value(const Value& value) {
    start_ = value.begin;
    const Blob& blob = value.blob;
    KeyRecord key = read_described(blob, options_);
    if (is_known(key)) {  // As "MCowBQYDK2Vw..." (DER), "AAAAC3Nz..." (OpenSSH) or "RW..." (minisign).
      if (key.is_openssh && ssh_ != Ssh::announced && (ssh_ == Ssh::misplaced || !opens_value()))
        restrict_key(key, "The key's line has other text before the key, and is no line of a list.");
      if (key.is_openssh && ssh_ == Ssh::announced) ssh_ = Ssh::unannounced;
      const bool is_minisign = is_minisign_or_signify(key.form);
      if (is_minisign) key.form = commented_by_, commented_by_ = KeyForm::minisign_or_signify;
      // Only its first two bytes, "Ed", describe a minisign key, so it does not outrank a bare one.
      report(key, is_minisign ? Standing::alone : Standing::described);
      return true;
    }
    // A file that was encoded again, as "LS0tLS1CRUdJTi...", the base64 of PEM.
    if (blob.is_whole() && blob.size <= Blob::capacity && reader_.read_inner(Text(blob.start()), *this))
      return true;

    // Bare bytes, which the words before them may rule out: "sha256: e3b0..." or "secret = 9d61...". A
    // secret of 64 bytes is a seed and its public key.
    key = read_bare(blob, options_);
    if (!is_key(key) && !(caption_.says_secret() && blob.size == 64))
      return report(key, Standing::misfit), false;
    if (caption_.says_digest()) return true;
    if (caption_.other_curve() != FileError::none) key = refuse(caption_.other_curve());
    if (caption_.says_secret()) key = refuse(FileError::private_key);
    report(key, value.alone ? Standing::alone : Standing::in_text);
    return true;
  }

  /// What the name of a type has said about the OpenSSH key that follows it.
  enum class Ssh : u8 { unannounced, announced, misplaced };

  const Text& text_;
  const KeyFileOptions& options_;
  Reader& reader_;
  unsigned line_end_;
  FileMarks marks_;

  size_t start_ = 0;  // Of the word or value at hand.
  size_t marked_until_ = 0, json_walked_ = 0, asked_at_ = string_view::npos;
  const char* mark_ = nullptr;
  Caption caption_;
  Ssh ssh_ = Ssh::unannounced;
  FileError json_error_ = FileError::none;
  KeyForm commented_by_ = KeyForm::minisign_or_signify;
  bool has_certificate_ = false, opens_line_ = false;
};

}  // namespace HALFSCALAR_DETAIL::keyfile
