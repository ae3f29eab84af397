// What each format signs, and what must agree before its signature counts.
#include "check_file.hpp"

#include <sys/stat.h>

#include <cerrno>

#include <halfscalar/api/key_file.hpp>

#include "envelope.hpp"
#include "input.hpp"
#include "schemes.hpp"
#include "unusable.hpp"

namespace command {
namespace {

using Format = Envelope::Format;
using halfscalar::FileEncoding;
using halfscalar::FileError;
using halfscalar::KeyForm;
using halfscalar::Verdict;

bool is_absent(const std::string& name) {
  struct stat status{};
  return stat(name.c_str(), &status) != 0 && errno == ENOENT;
}

std::string signature_beside(const std::string& file) {
  if (!is_absent(file + ".sig")) return file + ".sig";
  if (!is_absent(file + ".minisig")) return file + ".minisig";
  throw Unusable(file + ".sig", "No such file, and no " + printable(file) + ".minisig.");
}

Outcome outcome_of(Verdict verdict) { return verdict ? Outcome{} : Outcome{verdict.message()}; }

class FileCheck {
 public:
  FileCheck(const std::string& file, const KeyRing& keys, const Arguments& arguments)
      : keys_(keys),
        arguments_(arguments),
        input_(file),
        signature_name_(arguments.signature ? *arguments.signature : signature_beside(file)) {}

  Outcome run() {
    const std::string content = Input(signature_name_).read_small();
    std::optional<Envelope> envelope;
    if (arguments_.signature_encoding == FileEncoding::automatic)
      envelope = read_envelope(signature_name_, content, arguments_.key_options.certificates);
    const bool is_ssh = envelope && envelope->format == Format::ssh;
    // Whoever names a namespace relies on it, and no other format has one.
    if (arguments_.ssh_namespace && !is_ssh)
      throw Unusable(signature_name_, "It is not an SSH signature, which --namespace asks for.");
    if (!envelope) return check_bare(content);
    if (arguments_.context || arguments_.prehash || arguments_.hash)
      throw Unusable(signature_name_,
                     "Its format fixes what is signed: leave out --context, --prehash and --hash.");
    return is_ssh ? check_ssh(*envelope) : check_minisign_or_signify(*envelope);
  }

 private:
  Message the_file() {
    return [this](const Consume& consume) { size_ = input_.stream(consume, !arguments_.quiet); };
  }

  Verdict verify_bytes(const Key& key, const std::string& bytes, const std::string& signature) const {
    return verify(key, [&](const Consume& consume) { consume(bytes); }, signature, arguments_);
  }

  Outcome check_bare(const std::string& content) {
    const auto any = halfscalar::read_signature(content);
    if (any.error() == FileError::signature_container || any.error() == FileError::empty ||
        any.error() == FileError::too_large)
      throw Unusable(signature_name_, any.message());
    const Key& key = keys_.only_key();
    // This throws if the options do not suit the key, which comes before any fault of the signature.
    static_cast<void>(verify_bytes(key, {}, {}));
    const auto signature = halfscalar::read_signature_for(key.kind, content, arguments_.signature_encoding);
    if (!signature) {
      std::string cause = signature.message();
      if (any && signature.error() == FileError::no_signature &&
          arguments_.signature_encoding == FileEncoding::automatic) {
        cause = std::string("The signature has the size of an ") + (any.size() == 64 ? "Ed25519" : "Ed448") +
                " one, but the key is " + name_of(key.kind) + ".";
      } else if (halfscalar::read_signature_for(key.kind, content, FileEncoding::base58)) {
        cause += " If it is base58, pass --signature-encoding base58.";
      }
      throw Unusable(signature_name_, cause);
    }
    Outcome outcome = outcome_of(verify(key, the_file(), signature, arguments_));
    if (outcome.failure && key.may_be_base58)
      *outcome.failure += " The key was read as base64: if it is base58, pass --key-encoding base58.";
    return outcome;
  }

  Outcome check_ssh(const Envelope& envelope) {
    const Key* const key = keys_.equal_to(envelope.signer);
    if (key == nullptr)
      return {"The signature is by an " + name_of(envelope.signer.kind) + " key that is not " +
              where_keys_are() + "."};
    const std::string wanted = arguments_.ssh_namespace.value_or("file");
    if (envelope.ssh_namespace != wanted) {
      return {"The signature's namespace is \"" + printable(envelope.ssh_namespace) + "\", not \"" +
              printable(wanted) + "\"."};
    }
    const std::string digest =
        digest_of(the_file(), envelope.ssh_hash == "sha256" ? HashName::sha256 : HashName::sha512);
    return outcome_of(verify_bytes(*key, ssh_signed_bytes(envelope, digest), envelope.signature));
  }

  /// The tag that says whether the file or its digest was signed is not itself signed. Change it, and the 64
  /// bytes of the digest pass for the file. Drop the trusted comment too, and the signature looks like
  /// signify's.
  Outcome check_minisign_or_signify(const Envelope& envelope) {
    if (envelope.format == Format::legacy_minisign && !arguments_.legacy) {
      throw Unusable(signature_name_,
                     "It is a legacy minisign signature, under which a digest can pass for its file. Pass "
                     "--legacy to accept that.");
    }
    const Key* const key = keys_.with_number(envelope.signer.id);
    if (key == nullptr)
      return {"The signature is by the key with the id " + envelope.signer.id + ", which is not " +
              where_keys_are() + "."};
    if (key->kind != halfscalar::KeyKind::ed25519)
      throw Unusable(signature_name_,
                     "The signature's algorithm is Ed25519, but the key is " + name_of(key->kind) + ".");

    if (envelope.format == Format::signify) {
      if (key->form == KeyForm::minisign) throw Unusable(signature_name_, no_trusted_comment);
      const Verdict verdict = verify(*key, the_file(), envelope.signature, arguments_);
      if (verdict && size_ == 64 && key->form != KeyForm::signify && !arguments_.legacy) {
        throw Unusable(signature_name_,
                       "The file has 64 bytes, so it may be the digest of one that minisign signed. If the "
                       "key is signify's, pass --legacy.");
      }
      return outcome_of(verdict);
    }
    const Verdict verdict =
        envelope.format == Format::minisign
            ? verify_bytes(*key, digest_of(the_file(), HashName::blake2b), envelope.signature)
            : verify(*key, the_file(), envelope.signature, arguments_);
    if (!verdict) return outcome_of(verdict);
    if (!verify_bytes(*key, envelope.signature + envelope.trusted_comment, envelope.comment_signature)) {
      const bool ends_blank =
          envelope.trusted_comment.ends_with(' ') || envelope.trusted_comment.ends_with('\t');
      return {std::string("The trusted comment does not match its signature.") +
              (ends_blank ? " It ends in white space, which counts." : "")};
    }
    return {.trusted_comment = envelope.trusted_comment};
  }

  std::string where_keys_are() const {
    return arguments_.key_id ? "the one that --key-id names" : "trusted by " + printable(arguments_.key);
  }

  const KeyRing& keys_;
  const Arguments& arguments_;
  Input input_;
  std::string signature_name_;
  std::uint64_t size_ = 0;  // Of the file, once it has been read.
};

}  // namespace

Outcome check_file(const std::string& file, const KeyRing& keys, const Arguments& arguments) {
  return FileCheck(file, keys, arguments).run();
}

}  // namespace command
