// The readers of key and signature files give a value or a cause, and a value reads back as itself.
#include <algorithm>

#include <halfscalar/api/key_file.hpp>

#include "../../src/command/causes.hpp"
#include "../../src/command/checksums.hpp"
#include "../../src/command/cose.hpp"
#include "../../src/command/envelope.hpp"
#include "../../src/command/signers.hpp"
#include "../../src/command/unusable.hpp"
#include "fuzz/properties.hpp"
#include "keyfile/spellings.hpp"
#include "keyfile/work.hpp"

namespace halfscalar::trust {
namespace {

using spellings::bytes_of;

KeyKind some_kind(Bytes input) { return static_cast<KeyKind>(input.size() % 9); }
halfscalar::KeyForm some_form(Bytes input) { return static_cast<halfscalar::KeyForm>(input.size() / 9 % 9); }

template <class Value>
bool is_a_value(const Value& value) {
  require(static_cast<bool>(value) == (value.size() != 0), "there is a value or else a cause");
  require(static_cast<bool>(value) == (value.kind() != KeyKind::none), "a value has a kind");
  return static_cast<bool>(value);
}

/// A fuzzer's inputs are too short to show quadratic work, so one in sixteen is also repeated.
void check_work(Bytes input) {
  std::string file = spellings::bytes_of(input);
  while (input.size() % 16 == 5 && file.size() < 1 << 14) file += file;
  require(spellings::is_read_in_linear_time(file), "the work is in proportion to the size");
  require(spellings::is_read_in_linear_time(file, some_form(input)), "so it is for a named form");
  const detail::keyfile::Text text(file);
  try {
    static_cast<void>(command::read_envelope("", text, true));
  } catch (const command::Unusable&) {  // NOLINT(bugprone-empty-catch): a refusal's work counts too.
  }
  require(text.reads <= 160 * file.size() + (1 << 16), "so it is for an envelope");
}

bool check_keys(Bytes input) {
  bool any = is_a_value(read_public_key(input));
  for (const KeyFileOptions& options : {KeyFileOptions{some_kind(input), FileEncoding::automatic, true},
                                        {some_kind(input), FileEncoding::base58},
                                        {.form = some_form(input)}}) {
    std::size_t entries = 0;
    const auto check_key = [&](const ListedKey& key) {
      ++entries;
      if (!is_a_value(key)) return;
      any = true;
      require(read_public_key(key, {key.kind(), FileEncoding::raw, false, halfscalar::KeyForm::bare}) == key,
              "a key reads back");
    };
    const KeyListing listing = list_keys(input, check_key, options);
    require(static_cast<bool>(listing) == (entries != 0), "there are entries or else a cause");
  }
  return any;
}

/// No text before or after a revocation lifts it.
void check_revocation(const std::string& text) {
  if (detail::keyfile::Text(text).is_utf16()) return;
  const std::string line = spellings::fixture("ssh-ed25519.pub");
  const std::string revoked = bytes_of(read_public_key(line));
  const std::string file = "* " + line + text + "\n@revoked * " + line + text;
  static_cast<void>(list_keys(file, [&](const ListedKey& key) {
    require(bytes_of(key) != revoked, "a revoked key is not offered");
  }));
}

bool check_signature(Bytes input) {
  const DetachedSignature signature = read_signature(input, some_kind(input));
  if (is_a_value(signature)) {
    require(read_signature(signature, signature.kind(), FileEncoding::raw) == signature,
            "a signature reads back");
  } else if (some_kind(input) != KeyKind::none) {
    require(
        command::why_no_signature(bytes_of(input), some_kind(input), FileEncoding::automatic).ends_with('.'),
        "a cause is a sentence");
  }
  return static_cast<bool>(signature);
}

/// Those that only the command has. Each takes a byte in each step, but for the matcher, which counts its
/// steps.
bool check_parsers_of_the_command(const std::string& text) {
  require(command::why_no_key(text, {some_kind(text)}, "No key.").ends_with('.'), "a cause is a sentence");
  const std::string tidy = command::tidied(text);
  require(tidy.size() <= text.size() + 1 && command::tidied(tidy) == tidy, "a tidy list stays as it is");
  require(!command::is_checksum_list(text) || !command::is_untagged_list(text), "a list has one form");
  try {
    command::PatternMatcher matcher("");
    const std::string_view patterns = command::patterns_of(text);
    const bool is_plain =
        !text.empty() && text.size() < 1023 && text.find_first_of(",!\"") == std::string::npos;
    require(matcher.matches_somebody(patterns) || !is_plain, "a pattern matches somebody");
    require(!matcher.matches("name", "!*," + text), "a negation outranks every pattern");
    require(command::objection_of_options(text + ",valid-before=\"20200101\"", "file", 2'000'000'000, matcher)
                .has_value(),
            "no option lifts an expiry");
    for (const command::Checksum& checksum : command::checksums_of("file", text, ""))
      require(checksum.digest.size() == (checksum.hash == command::HashName::sha256 ? 32 : 64),
              "a digest has its size");
  } catch (const command::Unusable& refusal) {
    require(std::string_view(refusal.what()).ends_with('.'), "a cause is a sentence");
  }
  return is_a_value(ListedKey{command::read_cose_key(text)});
}

bool check_envelope(Bytes input) {
  try {
    const auto envelope = command::read_envelope("", detail::keyfile::Text(input), true);
    if (!envelope) return false;
    require(!read_signature(input), "an envelope is no bare signature");
    require(static_cast<bool>(read_signature(envelope->signature, envelope->signer.kind, FileEncoding::raw)),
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
  check_revocation(bytes_of(input));
  const bool read[] = {check_keys(input), check_signature(input), check_envelope(input),
                       check_parsers_of_the_command(bytes_of(input))};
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
                                   "../misread/dnskey-13.key",
                                   "../misread/cose.key",
                                   "../ordinary/signers-mixed.key",
                                   "../ordinary/signers-rsa.key",
                                   "../ordinary/ssh-sk.key",
                                   "../ordinary/ssh-sk.sig",
                                   "../ordinary/signify-list.sig",
                                   "../ordinary/jwk-azure.key"};
  const std::string file = spellings::fixture(files[random() % std::size(files)]);
  const std::string x = spellings::base64url(file.substr(0, 32));
  const std::string jwk = random() % 2 == 0 ? R"({"kty":"OKP","crv":"Ed25519","x":")" + x + "\"}"
                                            : R"({"keys":[{"kty":"EC","crv":"P-256","kid":"\u00e9","x":")" +
                                                  x + R"(","y":")" + x + "\"}]}";
  const std::string piece =
      random() % 2 == 0 ? R"(namespaces="f*,!g?t",valid-after="20200229Z")" : "SHA256 (file) = " + x + "\n";
  const std::string spellings[] = {file,
                                   file,
                                   file,
                                   jwk,
                                   piece,
                                   spellings::hex(file),
                                   spellings::base64(file),
                                   spellings::utf16(file, true)};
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
