// Takes envelopes apart. The formats are those of OpenSSH's PROTOCOL.sshsig and PROTOCOL.u2f, and of
// minisign.
#include "envelope.hpp"

#include <halfscalar/api/key_file.hpp>

#include "digests.hpp"
#include "unusable.hpp"

namespace command {
namespace {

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
    read_ssh_signature(signature, envelope);
    return envelope;
  }

  Key read_ssh_signer(std::string_view bytes) const {
    using halfscalar::FileError;
    Key key(keyfile::read_ssh_key(keyfile::blob_of(bytes), {.certificates = certificates_}));
    const FileError error = key.refusal.error;
    require(
        error != FileError::certificate,
        "The signature names its key by a certificate: pass --certificate to compare only the key in it.");
    require(error != FileError::rsa, "The signature's algorithm is RSA, which is not supported.");
    require(error != FileError::other_algorithm && error != FileError::ecdsa,
            "The signature's algorithm is not supported: only Ed25519 and ECDSA are.");
    require(error == FileError::none, "The key inside the signature is malformed.");
    return key;
  }

  /// Two strings: the algorithm, and R || s or the numbers r and s. A security key adds a byte of flags and a
  /// counter, which are signed. ssh-keygen -Y verify asks for no flag.
  void read_ssh_signature(std::string_view bytes, Envelope& envelope) const {
    const keyfile::Kind& kind = *keyfile::find_kind(envelope.signer.kind);
    const bool is_security_key = envelope.signer.application.has_value();
    keyfile::SshFields fields{bytes};
    const std::string_view algorithm = fields.string();
    keyfile::SshFields value{fields.string()};
    const auto half = [&] { return kind.is_ecdsa ? value.string() : value.take(kind.width); };
    const std::string_view r = half(), s = half();
    envelope.flags_and_counter = fields.take(is_security_key ? 5 : 0);
    require_all_there(!fields.is_cut);
    require(!algorithm.starts_with("webauthn-"),
            "The signature was made through WebAuthn, which is not supported.");
    const std::string plain(kind.ssh);
    require(algorithm == (is_security_key ? "sk-" + plain + "@openssh.com" : plain),
            "The signature's algorithm is not that of its key.");
    require_all_there(!value.is_cut);
    require_no_more(fields.rest.empty() && value.rest.empty());
    envelope.signature =
        kind.is_ecdsa ? fixed_width(r, kind) + fixed_width(s, kind) : std::string(r).append(s);
  }

  /// From an mpint: big-endian, signed, and in the fewest bytes.
  std::string fixed_width(std::string_view number, const keyfile::Kind& kind) const {
    const auto is_high = [&](std::size_t i) {
      return i < number.size() && static_cast<unsigned char>(number[i]) >= 0x80;
    };
    const bool has_sign_byte = number.starts_with('\0');
    require(!is_high(0) && (!has_sign_byte || is_high(1)),
            "The signature's r or s is negative, or is not written in the fewest bytes.");
    number.remove_prefix(has_sign_byte ? 1 : 0);
    require(number.size() <= kind.width, "The signature's r or s is too long for the key's curve.");
    return std::string(kind.width - number.size(), '\0').append(number);
  }

  /// A comment; a tag, a key number and a signature; and for minisign a comment and its signature.
  Envelope read_minisign(const Cursor& start) const {
    Cursor at = start.with(keyfile::Escapes::none);
    Cursor line_end;
    const auto take_line = [&] {
      const Cursor begin = at;
      at.skip_to("\n");
      line_end = at;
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
    signer.kind = halfscalar::KeyKind::ed25519;
    Envelope envelope{Format::signify, bytes.substr(keyfile::minisign_header), Key(signer)};
    if (!at.take("trusted comment: ")) {
      require(!is_prehashed, no_trusted_comment);
      if (line_end.code() == '\r') ++line_end;
      if (line_end.code() == '\n') ++line_end;
      line_end.spell([&](char c) { envelope.embedded += c; });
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

std::optional<Envelope> read_envelope(const std::string& name, const keyfile::Text& text, bool certificates) {
  const keyfile::Blob start = keyfile::blob_of(text.file());
  if (start.start().starts_with("\x1f\x8b") && start.start().find("untrusted comment:") == 10)
    throw Unusable(name,
                   "The signature is in a gzip header, as signify -z writes it, which is not supported.");
  const auto bare =
      keyfile::find_signature(text, halfscalar::KeyKind::none, halfscalar::FileEncoding::automatic);
  if (bare.error() != halfscalar::FileError::signature_container) return {};
  const EnvelopeReader reader(name, certificates);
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
  if (!envelope.signer.application) return bytes;
  return digest_of(message_of(*envelope.signer.application), HashName::sha256) + envelope.flags_and_counter +
         digest_of(message_of(bytes), HashName::sha256);
}

}  // namespace command
