// What each format signs, and what must agree before its signature counts.
#include "check_file.hpp"

#include <algorithm>

#include <halfscalar/api/key_file.hpp>

#include "causes.hpp"
#include "checksums.hpp"
#include "envelope.hpp"
#include "input.hpp"
#include "schemes.hpp"
#include "system_files.hpp"
#include "unusable.hpp"

namespace command {
namespace {

using Format = Envelope::Format;
using halfscalar::FileEncoding;
using halfscalar::FileError;
using halfscalar::KeyForm;
using halfscalar::KeyKind;
using halfscalar::Verdict;

std::string signature_beside(const std::string& file, const KeyRing& keys) {
  std::string first = file + ".sig", second = file + ".minisig";
  if (keys.may_be_minisigns()) first.swap(second);
  if (!is_absent(first)) return first;
  if (!is_absent(second)) return second;
  throw Unusable(first, "No such file, and no " + printable(second) + ".");
}

Outcome outcome_of(Verdict verdict) { return verdict ? Outcome{} : Outcome{verdict.message()}; }

/// XML writes a CR in wrapped base64 as a reference.
std::string without_xml_returns(const std::string& text) {
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const bool is_return =
        rest.starts_with("&#13;") || rest.starts_with("&#xD;") || rest.starts_with("&#xd;");
    plain += is_return ? '\r' : rest[0];
    rest.remove_prefix(is_return ? 5 : 1);
  }
  return plain;
}

/// Whether it has the shape of UTF-8, which may be cut off at the end. 64 random bytes have, once in 2^48.
bool is_utf8(std::string_view text) {
  int awaited = 0;  // Continuation bytes.
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if ((byte >> 6 == 2) != (awaited > 0) || byte >= 0xf5) return false;
    awaited = awaited > 0 ? awaited - 1 : byte < 0xc0 ? 0 : byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3;
  }
  return true;
}

/// So much of a file is kept, to tell what it is.
constexpr std::size_t glimpse_size = 1 << 16;

class FileCheck {
 public:
  FileCheck(const std::string& file, const KeyRing& keys, const Arguments& arguments,
            const std::optional<std::string>& shared_list)
      : keys_(keys),
        arguments_(arguments),
        name_(file),
        input_(file),
        signature_name_(arguments.signature ? *arguments.signature : signature_beside(file, keys)),
        content_(shared_list ? *shared_list : Input(signature_name_).read_small()) {}

  Outcome run() {
    std::optional<Envelope> envelope;
    if (arguments_.signature_encoding == FileEncoding::automatic)
      envelope = read_envelope(signature_name_, keyfile::Text(content_), arguments_.key_options.certificates);
    const bool is_ssh = envelope && envelope->format == Format::ssh;
    // Whoever names a namespace relies on it, and no other format has one.
    if (arguments_.ssh_namespace && !is_ssh)
      refuse("It is not an SSH signature, which --namespace asks for.");
    if (envelope && (arguments_.context || arguments_.prehash || arguments_.hash))
      refuse("Its format fixes what is signed: leave out --context, --prehash and --hash.");
    Outcome outcome = !envelope ? check_bare()
                      : is_ssh  ? check_ssh(*envelope)
                                : check_minisign_or_signify(*envelope);
    if (outcome.failure && envelope) refuse_own_signature();
    return outcome;
  }

 private:
  [[noreturn]] void refuse(const std::string& cause) const { throw Unusable(signature_name_, cause); }

  Message the_file() {
    return [this](const Consume& consume) {
      const auto note_and_consume = [&](halfscalar::Bytes piece) {
        start_.append(piece.begin(), piece.begin() + std::min(piece.size(), glimpse_size - start_.size()));
        consume(piece);
      };
      input_.stream(note_and_consume, !arguments_.quiet);
    };
  }

  Verdict verify_bytes(const Key& key, std::string_view bytes, const std::string& signature) const {
    return verify(key, message_of(bytes), signature, arguments_).verdict;
  }

  /// Nothing can sign itself, so a mismatch would say nothing about such a file.
  void refuse_own_signature() const {
    const std::string& start = start_;
    if ((start.starts_with("tree ") || start.starts_with("object ")) &&
        start.find("-----BEGIN SSH SIGNATURE-----") != std::string::npos)
      throw Unusable(
          name_, "It is a git object that holds its own signature: use git verify-commit or git verify-tag.");
    if (!start.empty() && start == content_.substr(0, glimpse_size))
      throw Unusable(name_, "It is the signature file itself, not what was signed.");
  }

  Outcome check_bare() {
    const auto any = halfscalar::read_signature(content_);
    if (any.error() == FileError::signature_container || any.error() == FileError::empty ||
        any.error() == FileError::too_large)
      refuse(any.message());
    if (!any && is_openpgp_signature(content_))
      refuse(why_no_signature(content_, KeyKind::ed25519, FileEncoding::automatic));
    const Key* const key = keys_.only_key();
    // A bare signature of a digest is easily cut out of a minisign signature of a file.
    if (key == nullptr)
      refuse(
          "It has no line \"untrusted comment:\", and a minisign or signify key checks only their "
          "signatures.");
    // This throws if the options do not suit the key, which comes before any fault of the signature.
    static_cast<void>(verify_bytes(*key, {}, {}));
    auto signature = halfscalar::read_signature(content_, key->kind, arguments_.signature_encoding);
    if (!signature)
      signature =
          halfscalar::read_signature(without_xml_returns(content_), key->kind, arguments_.signature_encoding);
    if (!signature) refuse(why_no_signature(content_, key->kind, arguments_.signature_encoding));

    const Result result = verify(*key, the_file(), signature, arguments_, !key->names_hash);
    if (result.verdict)
      return {.note =
                  result.hashes.empty() ? std::nullopt : std::optional("The hash is " + result.hashes + ".")};
    if (key->may_be_base58)
      throw Unusable(
          arguments_.key,
          "The key may be base64 or base58, and as base64 it fails. Name one with --key-encoding.");
    std::string failure = result.verdict.message();
    if (result.verdict.reason() == halfscalar::Reason::mismatch) {
      if (const std::optional<std::string> cause = why_too_short(signature, key->kind)) refuse(*cause);
      if (!result.hashes.empty()) failure += " That is with " + result.hashes + ": --hash names another.";
      if (key->kind == KeyKind::sr25519 && !arguments_.context)
        failure += " That is with an empty context: --context names the signer's.";
    }
    return {failure};
  }

  Outcome check_ssh(const Envelope& envelope) {
    const std::string wanted = arguments_.ssh_namespace.value_or("file");
    if (envelope.ssh_namespace != wanted) {
      return {"The signature's namespace is \"" + printable(envelope.ssh_namespace) + "\", not \"" +
              printable(wanted) + "\"."};
    }
    if (std::optional<std::string> objection = keys_.objection_to(envelope.signer, wanted))
      return {objection};
    const std::string digest =
        digest_of(the_file(), envelope.ssh_hash == "sha256" ? HashName::sha256 : HashName::sha512);
    return outcome_of(verify_bytes(envelope.signer, ssh_signed_bytes(envelope, digest), envelope.signature));
  }

  /// The tag that says whether the file or its digest was signed is not itself signed. Change it, and the 64
  /// bytes of the digest pass for the file.
  Outcome check_minisign_or_signify(const Envelope& envelope) {
    if (envelope.format == Format::legacy_minisign && !arguments_.legacy)
      refuse(
          "It is a legacy minisign signature, under which a digest can pass for its file. Pass --legacy to "
          "accept that.");
    const Key* const key = keys_.with_number(envelope.signer.id);
    if (key == nullptr)
      return {"The signature is by the key with the id " + envelope.signer.id + ", which is not " +
              keys_.where_keys_are() + "."};
    if (key->kind != KeyKind::ed25519)
      refuse("The signature's algorithm is Ed25519, but the key is " + name_of(key->kind) + ".");
    if (envelope.format == Format::signify) return check_signify(envelope, *key);

    const Verdict verdict =
        envelope.format == Format::minisign
            ? verify_bytes(*key, digest_of(the_file(), HashName::blake2b), envelope.signature)
            : verify(*key, the_file(), envelope.signature, arguments_).verdict;
    if (!verdict) return outcome_of(verdict);
    if (!verify_bytes(*key, envelope.signature + envelope.trusted_comment, envelope.comment_signature)) {
      const bool ends_blank =
          envelope.trusted_comment.ends_with(' ') || envelope.trusted_comment.ends_with('\t');
      return {std::string("The trusted comment does not match its signature.") +
              (ends_blank ? " It ends in white space, which counts." : "")};
    }
    return {.trusted_comment = envelope.trusted_comment};
  }

  /// Either signature of a minisign file looks like signify's once it stands alone. The first signs a digest,
  /// and the second signs the first followed by the trusted comment.
  Outcome check_signify(const Envelope& envelope, const Key& key) {
    if (key.form == KeyForm::minisign) refuse(no_trusted_comment);
    if (is_checksum_list(envelope.embedded)) return check_listed(envelope, key);
    const Verdict verdict = verify(key, the_file(), envelope.signature, arguments_).verdict;
    if (!verdict && is_untagged_list(envelope.embedded) && !is_named_as_signed())
      refuse("Its list of checksums is not in the form of sha256sum --tag, which signify -C needs too.");
    if (!verdict || key.form == KeyForm::signify || arguments_.legacy) return outcome_of(verdict);
    if (start_.size() == 64)
      refuse(
          "The file has 64 bytes, so it may be the digest of one that minisign signed. If the key is "
          "signify's, pass --legacy.");
    if (is_signature_and_comment(start_, key))
      refuse(
          "The file is a signature and a text, as minisign signs for its trusted comment. If the key is "
          "signify's, pass --legacy.");
    return {};
  }

  /// A signature that minisign made is well formed, is no text, and has an s above 2^192. Its comment has no
  /// NUL.
  bool is_signature_and_comment(const std::string& bytes, const Key& key) const {
    if (bytes.size() < 64 || bytes.find('\0', 64) != std::string::npos) return false;
    const std::string signature = bytes.substr(0, 64);
    const Verdict verdict = verify_bytes(key, {}, signature);
    return (verdict || verdict.reason() == halfscalar::Reason::mismatch) && !is_utf8(signature) &&
           signature.find_first_not_of('\0', 56) != std::string::npos;
  }

  /// As SHA256 is to SHA256.sig, in whatever folder. The file may then be the list itself.
  bool is_named_as_signed() const {
    const auto last_part = [](const std::string& path) { return path.substr(path.find_last_of("/\\") + 1); };
    return last_part(name_) + ".sig" == last_part(signature_name_);
  }

  Outcome check_listed(const Envelope& envelope, const Key& key) {
    // Whichever of the two the key has signed is the list.
    const std::string list = verify_bytes(key, envelope.embedded, envelope.signature)
                                 ? envelope.embedded
                                 : tidied(envelope.embedded);
    if (const Verdict verdict = verify_bytes(key, list, envelope.signature); !verdict)
      return {std::string("The list of checksums fails: ") + verdict.message()};
    std::vector<Checksum> checksums = checksums_of(name_, list, signature_name_);
    if (checksums.empty() && is_named_as_signed())
      checksums.push_back({HashName::sha512, digest_of(message_of(list), HashName::sha512)});
    if (checksums.empty()) return {"The signed list of checksums does not name the file."};
    std::set<HashName> hashes;
    for (const Checksum& checksum : checksums) hashes.insert(checksum.hash);
    const auto digests = digests_of(the_file(), hashes);
    if (std::ranges::any_of(checksums, [&](const Checksum& c) { return digests.at(c.hash) == c.digest; }))
      return {};
    return {"The file does not match its checksum in the signed list."};
  }

  const KeyRing& keys_;
  const Arguments& arguments_;
  std::string name_;
  Input input_;
  std::string signature_name_, content_;
  std::string start_;  // Of the file, once it has been read.
};

}  // namespace

Checker::Checker(const KeyRing& keys, const Arguments& arguments) : keys_(keys), arguments_(arguments) {
  if (!arguments.signature || arguments.files.size() == 1) return;
  shared_list_ = Input(*arguments.signature).read_small();
  const std::optional<Envelope> envelope =
      read_envelope(*arguments.signature, keyfile::Text(*shared_list_), true);
  if (!envelope || !is_checksum_list(envelope->embedded)) {
    throw Unusable(
        "--signature",
        "It goes with one FILE, unless it is signify's list of checksums. Without it, each FILE is "
        "checked against FILE.sig.");
  }
}

Outcome Checker::check(const std::string& file) const {
  return FileCheck(file, keys_, arguments_, shared_list_).run();
}

}  // namespace command
