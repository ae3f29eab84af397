// The readers of key and signature files give a value or a cause, and a value reads back as itself.
#include <algorithm>

#include <halfscalar/api/key_file.hpp>

#include "../../src/command/envelope.hpp"
#include "../../src/command/unusable.hpp"
#include "fuzz/properties.hpp"
#include "keyfile/spellings.hpp"
#include "keyfile/work.hpp"

namespace halfscalar::trust {
namespace {

/// In hex, and empty for a signature. A bare key may not read back: it can look like DER that is cut short.
std::string der_header(std::size_t size) {
  return size == 32 ? "302a300506032b6570032100" : size == 57 ? "3043300506032b6571033a00" : "";
}

template <class Value>
bool check_reader(Value (*read)(Bytes) noexcept, Bytes input) {
  const Value value = read(input);
  require(static_cast<bool>(value) == (value.error() == FileError::none), "there is a value or else a cause");
  require(value ? Value::fits(value.size()) : value.size() == 0, "the size is that of a curve");
  if (!value) return false;
  const std::string hex = der_header(value.size()) + spellings::hex(spellings::bytes_of(value));
  require(read(hex) == value, "the value reads back from hex");
  return true;
}

/// A fuzzer's inputs are too short to show quadratic work, so one in sixteen is also repeated.
void check_work(Bytes input) {
  std::string file = spellings::bytes_of(input);
  while (input.size() % 16 == 5 && file.size() < 1 << 14) file += file;
  require(spellings::is_read_in_linear_time(file), "the work is in proportion to the size");
}

/// Bare values and ECDSA signatures are read for a kind that the input's size picks.
bool check_any_kind(Bytes input) {
  const auto kind = static_cast<KeyKind>(input.size() % 8);
  bool any = false;
  std::size_t entries = 0;
  const auto check_key = [&](const ListedKey& key) {
    ++entries, any = any || key;
    require(static_cast<bool>(key) == (key.size() != 0), "there is a key or else a cause");
    if (!key) return;
    std::string again;
    const KeyListing from_hex = list_keys(spellings::hex(spellings::bytes_of(key)),
                                          [&](const ListedKey& read) { again = spellings::bytes_of(read); },
                                          {key.kind(), FileEncoding::hex});
    // A bare Edwards key may look like DER that is cut short.
    require((!from_hex && key.size() != 33 && key.size() < 65) || again == spellings::bytes_of(key),
            "a key reads back from hex");
  };
  for (const auto encoding : {FileEncoding::automatic, FileEncoding::base58}) {
    entries = 0;
    const KeyListing listing = list_keys(input, check_key, {kind, encoding, true});
    require(static_cast<bool>(listing) == (entries != 0), "there are entries or else a cause");
  }
  const BareSignature signature = read_signature_for(kind, input);
  require(!signature || read_signature_for(kind, signature, FileEncoding::raw) == signature,
          "a signature reads back");
  return any || signature;
}

bool check_envelope(Bytes input) {
  try {
    const auto envelope = command::read_envelope("", input, true);
    if (!envelope) return false;
    require(!read_signature(input), "an envelope is no bare signature");
    require(
        static_cast<bool>(read_signature_for(envelope->signer.kind, envelope->signature, FileEncoding::raw)),
        "the signature suits its key");
    const bool has_comment = envelope->format == command::Envelope::Format::minisign ||
                             envelope->format == command::Envelope::Format::legacy_minisign;
    require(envelope->comment_signature.size() == (has_comment ? 64 : 0),
            "minisign's comment has a signature");
    return true;
  } catch (const command::Unusable&) {
    return false;
  }
}

bool check(Bytes input) {
  check_work(input);
  const bool read[] = {check_reader(read_public_key, input), check_reader(read_signature, input),
                       check_any_kind(input), check_envelope(input)};
  return std::ranges::count(read, true) != 0;
}

/// A real file or a JWK, perhaps in another spelling, with up to two bytes changed and perhaps cut short.
Buffer generate(Random& random) {
  constexpr const char* files[] = {"openssl-ed25519.pub.pem",
                                   "openssl-ed25519.pub.der",
                                   "openssl-ed448.pub.pem",
                                   "openssl-ed448.sig",
                                   "openssl-ed25519.sig",
                                   "ssh-ed25519.pub",
                                   "../signatures/p256.cert.der",
                                   "../signatures/p256.sig",
                                   "../signatures/ssh-p256-cert.pub",
                                   "../signatures/ssh-p256.sig",
                                   "../signatures/ssh-sha512.sig",
                                   "../signatures/minisign.pub",
                                   "../signatures/minisign-prehashed.minisig",
                                   "../signatures/signify.sig",
                                   "../misread/dnskey-13.key"};
  const std::string file = spellings::fixture(files[random() % std::size(files)]);
  const std::string x = spellings::base64url(file.substr(0, 32));
  const std::string jwk = random() % 2 == 0 ? R"({"kty":"OKP","crv":"Ed25519","x":")" + x + "\"}"
                                            : R"({"keys":[{"kty":"EC","crv":"P-256","kid":"\u00e9","x":")" +
                                                  x + R"(","y":")" + x + "\"}]}";
  const std::string spellings[] = {
      file, file, jwk, spellings::hex(file), spellings::base64(file), spellings::utf16(file, true)};
  const std::string& text = spellings[random() % std::size(spellings)];
  Buffer input(text.begin(), text.end());
  for (auto changes = random() % 3; changes > 0; --changes) {
    const std::size_t where = random() % input.size();
    input[where] = static_cast<std::uint8_t>(random());
  }
  if (random() % 4 == 0) input.resize(random() % input.size());
  return input;
}

}  // namespace

constinit const Property readers{"readers", check, generate};

}  // namespace halfscalar::trust
