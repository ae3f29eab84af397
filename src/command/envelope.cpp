// Takes envelopes apart. The formats are those of OpenSSH's sshsig.c and of minisign.c.
#include "envelope.hpp"

#include <halfscalar/api/key_file.hpp>

#include "unusable.hpp"

namespace command {
namespace {

namespace keyfile = halfscalar::detail::keyfile;
using Format = Envelope::Format;
using keyfile::Cursor;

class EnvelopeReader {
 public:
  EnvelopeReader(const std::string& name, bool certificates) : name_(name), certificates_(certificates) {}

  /// The first envelope of a text.
  std::optional<Envelope> read(const keyfile::Text& text) const {
    std::optional<Envelope> envelope;
    keyfile::for_each_word(text, [&](const keyfile::Word& word) {
      const keyfile::Container container = envelope ? keyfile::Container::none : keyfile::container_at(word);
      if (container == keyfile::Container::ssh) envelope = read_ssh(word);
      if (container == keyfile::Container::minisign_or_signify) envelope = read_minisign(word.begin);
      return word.end;
    });
    return envelope;
  }

 private:
  void require(bool holds, std::string_view cause) const {
    if (!holds) throw Unusable(name_, std::string(cause));
  }

  void require_all_there(bool holds) const { require(holds, "The signature is cut short."); }
  void require_no_more(bool holds) const { require(holds, "The signature has extra bytes."); }

  std::string decode(const Cursor& text) const {
    const keyfile::Blob blob = keyfile::decode_base64(text);
    require(!blob.foreign && blob.canonical, "The signature's base64 is damaged or cut short.");
    require(blob.size <= keyfile::Blob::capacity, "The signature is longer than 4,096 bytes.");
    return std::string(blob.start());
  }

  /// "SSHSIG", a version, and five strings: key, namespace, reserved, hash and signature.
  Envelope read_ssh(const keyfile::Word& opening) const {
    keyfile::Armour armour(opening);
    armour.read_body();
    require_all_there(armour.error != halfscalar::FileError::truncated);
    require(armour.error == halfscalar::FileError::none && armour.label.equals(" ssh signature"),
            "The signature's armour or base64 is damaged.");
    const std::string bytes = decode(armour.body);
    keyfile::SshFields fields{bytes};
    require(fields.take(6) == "SSHSIG", "The signature does not start with SSHSIG.");
    require(fields.number() <= 1, "The signature's version is later than 1.");
    const std::string_view key = fields.string();
    Envelope envelope{.ssh_namespace = std::string(fields.string())};
    fields.string();  // It is reserved, and signed as if it were empty.
    envelope.ssh_hash = fields.string();
    const std::string_view signature = fields.string();
    require_all_there(!fields.is_cut);
    require_no_more(fields.rest.empty());
    require(envelope.ssh_hash == "sha256" || envelope.ssh_hash == "sha512",
            "The signature's hash algorithm is neither sha256 nor sha512.");
    envelope.signer = read_ssh_signer(key);
    envelope.signature = read_ssh_signature(signature, *keyfile::find_kind(envelope.signer.kind));
    return envelope;
  }

  Key read_ssh_signer(std::string_view bytes) const {
    const halfscalar::ListedKey key{keyfile::read_ssh_fields(bytes, true, {.certificates = certificates_})};
    require(
        key.error() != halfscalar::FileError::certificate,
        "The signature names its key by a certificate: pass --certificate to compare only the key in it.");
    require(key.error() != halfscalar::FileError::rsa,
            "The signature's algorithm is RSA, which is not supported.");
    require(
        key.error() != halfscalar::FileError::other_algorithm && key.error() != halfscalar::FileError::ecdsa,
        "The signature's algorithm is not supported: only plain Ed25519 and ECDSA keys are.");
    require(key && (!keyfile::find_kind(key.kind())->is_ecdsa || key.data()[0] == 4),
            "The key inside the signature is malformed.");
    return {key.kind(), {key.data(), key.data() + key.size()}};
  }

  /// Two strings: the algorithm, and R || s or the numbers r and s.
  std::string read_ssh_signature(std::string_view bytes, const keyfile::Kind& kind) const {
    keyfile::SshFields fields{bytes};
    const std::string_view algorithm = fields.string();
    keyfile::SshFields value{fields.string()};
    const auto half = [&] { return kind.is_ecdsa ? value.string() : value.take(kind.width); };
    const std::string_view r = half(), s = half();
    require_all_there(!fields.is_cut);
    require(algorithm == kind.ssh, "The signature's algorithm is not that of its key.");
    require_all_there(!value.is_cut);
    require_no_more(fields.rest.empty() && value.rest.empty());
    if (!kind.is_ecdsa) return std::string(r).append(s);
    const halfscalar::BareSignature joined = keyfile::join_numbers(kind, r, s);
    require(static_cast<bool>(joined), joined.message());
    return {joined.data(), joined.data() + joined.size()};
  }

  /// A comment; a tag, a key number and a signature; and for minisign a comment and its signature.
  Envelope read_minisign(const Cursor& start) const {
    Cursor at = start.with(keyfile::Escapes::none);
    const auto take_line = [&] {
      const Cursor begin = at;
      at.skip_to("\n");
      const Cursor line = begin.until(at);
      at.skip(" \n");
      return line;
    };
    const auto take_value = [&](std::size_t size) {
      std::string bytes = decode(take_line());
      require(bytes.size() != keyfile::minisign_header + 32,
              "The file holds a public key, or a signature that is cut short.");
      require_all_there(bytes.size() >= size);
      require_no_more(bytes.size() == size);
      return bytes;
    };
    take_line();

    const std::string bytes = take_value(keyfile::minisign_header + 64);
    const bool is_prehashed = bytes.starts_with("ED");
    require(is_prehashed || bytes.starts_with("Ed"), "The signature's algorithm is neither Ed nor ED.");
    halfscalar::detail::KeyRecord signer;
    keyfile::set_minisign_id(signer, bytes);
    Envelope envelope{Format::signify,
                      bytes.substr(keyfile::minisign_header),
                      {.kind = halfscalar::KeyKind::ed25519, .id = {signer.id, signer.id_size}}};
    if (!at.take("trusted comment: ")) {
      require(!is_prehashed, no_trusted_comment);
      return envelope;
    }
    envelope.format = is_prehashed ? Format::minisign : Format::legacy_minisign;
    take_line().spell([&](char c) { envelope.trusted_comment += c; });
    envelope.comment_signature = take_value(64);
    return envelope;
  }

  const std::string& name_;
  bool certificates_;
};

}  // namespace

std::optional<Envelope> read_envelope(const std::string& name, halfscalar::Bytes file, bool certificates) {
  if (halfscalar::read_signature(file).error() != halfscalar::FileError::signature_container) return {};
  const EnvelopeReader reader(name, certificates);
  const keyfile::Text text(file);
  if (std::optional<Envelope> envelope = reader.read(text)) return envelope;
  // Some updaters encode a minisign file again.
  const keyfile::Blob inner = keyfile::decode_base64(Cursor(text));
  return reader.read(keyfile::Text(inner.start()));
}

std::string ssh_signed_bytes(const Envelope& envelope, const std::string& digest) {
  std::string bytes = "SSHSIG";
  for (const std::string& field : {envelope.ssh_namespace, std::string(), envelope.ssh_hash, digest}) {
    for (int shift = 24; shift >= 0; shift -= 8) bytes += static_cast<char>(field.size() >> shift);
    bytes += field;
  }
  return bytes;
}

}  // namespace command
