// Each cause is something that the file shows: a size, or a structure that parses.
#include "causes.hpp"

#include <optional>

#include <halfscalar/api/key_file.hpp>

#include "key.hpp"

namespace command {
namespace {

using halfscalar::FileEncoding;
using halfscalar::FileError;
using halfscalar::KeyKind;

const char* const saved_as_utf16 =
    "The file seems to be binary data that was saved as UTF-16 text, as by > in Windows PowerShell: that "
    "loses it.";

enum class Packet : std::uint8_t { none = 0, signature = 2, secret_key = 5, public_key = 6 };

/// By RFC 9580, section 4.2. Few bits decide this, so ask only about bytes that are nothing else.
Packet first_openpgp_packet(std::string_view bytes) {
  const auto at = [&](std::size_t i) -> std::size_t { return static_cast<unsigned char>(bytes[i]); };
  if (bytes.size() < 40 || at(0) < 0x80) return Packet::none;
  const bool is_legacy = at(0) < 0xc0;
  std::size_t header = 2, length = at(1);
  if (is_legacy && at(0) % 4 == 1) {
    header = 3, length = at(1) << 8 | at(2);
  } else if (!is_legacy && at(1) >= 192) {
    header = 3, length = ((at(1) - 192) << 8) + at(2) + 192;
  }
  const auto packet = static_cast<Packet>(is_legacy ? at(0) >> 2 & 15 : at(0) & 63);
  const bool has_version = at(header) >= 3 && at(header) <= 6;
  // The file ends with the packet, or another follows.
  const std::size_t end = header + length;
  const bool is_framed = end == bytes.size() || (end < bytes.size() && at(end) >= 0x80);
  return has_version && length >= 38 && is_framed ? packet : Packet::none;
}

bool is_binary_saved_as_utf16(const std::string& file) {
  const keyfile::Text text(file);
  return text.is_utf16() && text.has_byte_order_mark() && !text.is_plain();
}

/// The file as one value.
struct WholeValue {
  std::string start;
  std::size_t size;
  std::string encoding;

  std::string described() const { return std::to_string(size) + (size == 1 ? " byte" : " bytes") + encoding; }
};

std::optional<WholeValue> whole_value(const std::string& file, FileEncoding encoding) {
  const keyfile::Text text(file);
  if (encoding == FileEncoding::automatic) {
    const bool is_hex = !keyfile::decode_hex(keyfile::Cursor(text)).foreign;
    // Words with spaces between them are prose.
    if (text.is_plain() && !is_hex &&
        file.find(' ', file.find_first_not_of(' ')) < file.find_last_not_of(" \r\n"))
      return {};
    encoding = !text.is_plain() ? FileEncoding::raw : is_hex ? FileEncoding::hex : FileEncoding::base64;
  }
  const keyfile::Blob blob = keyfile::decode_file(text, encoding);
  constexpr const char* names[] = {"", "", " in hex", " in base64", " in base58"};
  if (!blob.is_whole()) return {};
  return WholeValue{std::string(blob.start()), blob.size, names[static_cast<std::size_t>(encoding)]};
}

/// What is wrong with bytes that begin as an ECDSA signature in DER does, or nothing for other bytes.
std::optional<std::string> why_not_der(std::string_view bytes, KeyKind kind) {
  using keyfile::DerElement;
  std::string_view rest = bytes;
  const DerElement pair = keyfile::take_der(rest);
  std::string_view numbers = pair.content;
  const DerElement r = keyfile::take_der(numbers), s = keyfile::take_der(numbers);
  if (pair.tag != DerElement::sequence || r.tag != DerElement::integer || pair.size > 141) return {};
  if (!keyfile::find_kind(kind)->is_ecdsa) {
    if (s.tag != DerElement::integer) return {};
    return "The file holds an ECDSA signature in DER, but the key is " + name_of(kind) + ".";
  }
  if (pair.size == bytes.size() && numbers.empty()) {
    if (!halfscalar::detail::is_der_signature(bytes))
      return "The signature is not strict DER: a length, r or s is negative, or is not in the fewest bytes.";
    return "The signature's r or s is longer than the " + std::to_string(keyfile::find_kind(kind)->width) +
           " bytes of " + name_of(kind) + ".";
  }
  if (pair.size == bytes.size()) return "The signature has extra bytes after its s.";
  return std::string("The signature ") + (pair.size > bytes.size() ? "is cut short" : "has extra bytes") +
         ": its DER has a header for " + std::to_string(pair.size) + " bytes, and there are " +
         std::to_string(bytes.size()) + ".";
}

}  // namespace

std::string why_no_key(const std::string& file, const halfscalar::KeyFileOptions& options,
                       const std::string& cause) {
  if (is_binary_saved_as_utf16(file)) return saved_as_utf16;
  const Packet packet = first_openpgp_packet(file);
  if (packet == Packet::secret_key) return halfscalar::detail::Refusal{FileError::private_key}.message();
  if (packet == Packet::public_key) return "The file holds an OpenPGP key, and OpenPGP is not supported.";
  const std::optional<WholeValue> value = whole_value(file, options.encoding);
  if (!value) return cause;
  const keyfile::Kind* const kind = keyfile::find_kind(options.bare_kind);
  const auto size = [&](std::size_t halves, std::size_t more) {
    return std::to_string(halves * kind->width + more);
  };
  const std::string expected = kind == nullptr ? "Ed25519 key has 32, and an Ed448 key 57"
                               : kind->is_ecdsa
                                   ? name_of(kind->kind) + " key has " + size(2, 0) + ", or " + size(1, 1) +
                                         " that start with 02 or 03, or " + size(2, 1) + " that start with 04"
                                   : name_of(kind->kind) + " key has " + size(1, 0);
  return cause + " It has " + value->described() + ", where a bare " + expected + ".";
}

std::optional<std::string> why_too_short(halfscalar::Bytes signature, KeyKind kind) {
  const keyfile::Kind& known = *keyfile::find_kind(kind);
  if (!known.is_ecdsa) return {};
  std::size_t zeros = 0;
  while (zeros < known.width && signature.data()[zeros] == 0 && signature.data()[known.width + zeros] == 0)
    ++zeros;
  // An honest r and s both begin with four zeros less than once in 2^48.
  if (zeros < 4) return {};
  return "The signature's r and s have at most " + std::to_string(known.width - zeros) +
         " bytes each, but those of " + name_of(kind) + " have " + std::to_string(known.width) + ".";
}

bool is_openpgp_signature(const std::string& file) {
  return file.find("-----BEGIN PGP ") != std::string::npos || first_openpgp_packet(file) == Packet::signature;
}

std::string why_no_signature(const std::string& file, KeyKind kind, FileEncoding encoding) {
  const halfscalar::DetachedSignature refused = halfscalar::read_signature(file, kind, encoding);
  if (file.find("vnd.dev.sigstore.bundle") != std::string::npos)
    return "The file is a Sigstore bundle, which is not read: pass the signature of its messageSignature "
           "alone.";
  if (refused.error() != FileError::no_signature) return refused.message();
  if (is_binary_saved_as_utf16(file)) return saved_as_utf16;
  if (is_openpgp_signature(file)) return "The file holds an OpenPGP signature, and OpenPGP is not supported.";

  std::optional<WholeValue> value = whole_value(file, encoding);
  if (const std::optional<std::string> cause = value ? why_not_der(value->start, kind) : std::nullopt)
    return *cause;
  const keyfile::Kind& known = *keyfile::find_kind(kind);
  const std::string size = std::to_string(2 * known.width);
  const std::string expected = known.is_ecdsa
                                   ? "r and s of " + name_of(kind) + " take " + size + ", and it is not DER"
                                   : "a signature of " + name_of(kind) + " has " + size;
  std::string cause = value ? "The signature has " + value->described() + ", but " + expected + "."
                            : "The file holds no signature for " + name_of(kind) + ": no " +
                                  (known.is_ecdsa ? "DER, and no " : "") + size + " bytes in hex or base64.";
  if (encoding == FileEncoding::automatic && halfscalar::read_signature(file, kind, FileEncoding::base58))
    cause += " As base58 it has the right size: for that, pass --signature-encoding base58.";
  return cause;
}

}  // namespace command
