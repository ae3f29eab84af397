// Parses the command line.
#include "arguments.hpp"

#include <algorithm>
#include <cctype>

#include "key.hpp"
#include "option_scanner.hpp"
#include "unusable.hpp"

namespace command {

const char* const help_text = R"(Usage: halfscalar-verify --key KEY --signature SIG FILE
       halfscalar-verify --key KEY FILE...

Verifies Ed25519, Ed448, ECDSA, BIP-340 and sr25519 signatures, and those of
ssh-keygen -Y, minisign and signify. The key decides the algorithm. Without
--signature, each FILE is checked against FILE.sig or FILE.minisig. A name of - is
standard input.

  -k, --key KEY        one or more public keys: raw, hex, base64, DER, PEM, OpenSSH,
                       allowed_signers, JWK, COSE, DNSKEY, minisign or signify
  -s, --signature SIG  the signature: raw, hex, base64, SSH, minisign or signify; a
                       list of checksums that signify signed serves several FILEs
  -i, --key-id ID      use the key with this principal, kid, comment or number
  -a, --algorithm NAME what the key must be, and what a bare key is: ed25519, ed448,
                       p256, p384, p521, secp256k1, bip340 or sr25519
      --certificate    use a certificate's key; its chain is not checked
      --key-encoding NAME, --signature-encoding NAME
                       the file is one value: raw, hex, base64 or base58
  -n, --namespace TEXT ask for an SSH signature in this namespace; the default is file
      --bare           let an OpenSSH key check a signature that is not SSH's
      --legacy         accept minisign's old form, which signs the file, not its digest
      --hash NAME      for ECDSA: sha256, sha384 or sha512; without it, sha256 or
                       the curve's usual one
  -r, --rules RULES    standard (the default), rfc8032, zip215, libsodium, openssl,
                       dalek_strict or libsecp256k1
  -c, --context TEXT   the signer's context; with an Ed25519 key, means Ed25519ctx
  -p, --prehash        the signature is Ed25519ph or Ed448ph; FILE is the message
  -q, --quiet          print only failures, on standard error
  -h, --help           show this help
  -V, --version        show the version

Exit status: 0 if all are valid, 1 if any is invalid, 2 for unusable input or usage.
)";

namespace {

using halfscalar::FileEncoding;
using halfscalar::Rules;

template <class Value>
struct Choice {
  std::string_view name;
  Value value;
};

constexpr Choice<Rules> rule_sets[] = {
    {"standard", Rules::standard},        {"rfc8032", Rules::rfc8032}, {"zip215", Rules::zip215},
    {"libsodium", Rules::libsodium},      {"openssl", Rules::openssl}, {"dalek_strict", Rules::dalek_strict},
    {"libsecp256k1", Rules::libsecp256k1}};
constexpr Choice<FileEncoding> encodings[] = {{"raw", FileEncoding::raw},
                                              {"hex", FileEncoding::hex},
                                              {"base64", FileEncoding::base64},
                                              {"base58", FileEncoding::base58}};
constexpr Choice<HashName> hash_names[] = {
    {"sha256", HashName::sha256}, {"sha384", HashName::sha384}, {"sha512", HashName::sha512}};

/// P-256 and p256 are one name.
std::string simplified(std::string_view name) {
  std::string simple;
  for (const char c : name) {
    if (c != '-' && c != '_') simple += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return simple;
}

/// The entry of a table that has this name, or null without a name.
template <class Entry, std::size_t Count>
const Entry* choose(const char* option, const std::optional<std::string>& name, const Entry (&known)[Count]) {
  if (!name) return nullptr;
  std::string names;
  for (const Entry& entry : known) {
    if (simplified(*name) == simplified(entry.name)) return &entry;
    names += (names.empty() ? "" : ", ") + std::string(entry.name);
  }
  throw Unusable(option + (" " + *name), "There is no such choice. Choose from " + names + ".");
}

/// Options with no letter of their own.
enum LongOption {
  certificate_option = 256,
  key_encoding_option,
  signature_encoding_option,
  legacy_option,
  bare_option,
  hash_option
};

constexpr Option known_options[] = {{"key", true, 'k'},
                                    {"signature", true, 's'},
                                    {"rules", true, 'r'},
                                    {"context", true, 'c'},
                                    {"prehash", false, 'p'},
                                    {"quiet", false, 'q'},
                                    {"help", false, 'h'},
                                    {"version", false, 'V'},
                                    {"key-id", true, 'i'},
                                    {"algorithm", true, 'a'},
                                    {"namespace", true, 'n'},
                                    {"certificate", false, certificate_option},
                                    {"key-encoding", true, key_encoding_option},
                                    {"signature-encoding", true, signature_encoding_option},
                                    {"legacy", false, legacy_option},
                                    {"bare", false, bare_option},
                                    {"hash", true, hash_option}};

void check_files(const Arguments& arguments) {
  const auto& files = arguments.files;
  if (files.empty()) throw Unusable("FILE", "No file to verify was named. Try --help.");
  const auto from_input = std::ranges::count(files, "-");
  if (from_input > 0 && !arguments.signature) throw Unusable("-", "Standard input needs --signature.");
  if (from_input + (arguments.key == "-" ? 1 : 0) + (arguments.signature == "-" ? 1 : 0) > 1) {
    throw Unusable("-", "Standard input can be read only once.");
  }
}

}  // namespace

Arguments parse_arguments(int argc, char** argv) {
  Arguments arguments;
  std::optional<std::string> key, rules, algorithm, hash_name, key_text, signature_text;
  const CommandLine line =
      scan_options(std::span(argv, argv + argc).subspan(argc > 0 ? 1 : 0), known_options);
  for (const CommandLine::Given& given : line.options) {
    // Which of two values the caller meant is not ours to guess.
    const auto set_once = [&](std::optional<std::string>& value, const char* option) {
      if (value) throw Unusable(option, "This option may be given only once.");
      value = given.value;
    };
    switch (given.id) {
      case 'k': set_once(key, "--key"); break;
      case 's': set_once(arguments.signature, "--signature"); break;
      case 'r': set_once(rules, "--rules"); break;
      case 'c': set_once(arguments.context, "--context"); break;
      case 'i': set_once(arguments.key_id, "--key-id"); break;
      case 'a': set_once(algorithm, "--algorithm"); break;
      case 'n': set_once(arguments.ssh_namespace, "--namespace"); break;
      case key_encoding_option: set_once(key_text, "--key-encoding"); break;
      case signature_encoding_option: set_once(signature_text, "--signature-encoding"); break;
      case hash_option: set_once(hash_name, "--hash"); break;
      case certificate_option: arguments.key_options.certificates = true; break;
      case legacy_option: arguments.legacy = true; break;
      case bare_option: arguments.bare = true; break;
      case 'p': arguments.prehash = true; break;
      case 'q': arguments.quiet = true; break;
      case 'h': arguments.help = true; break;
      case 'V': arguments.version = true; break;
      default: break;
    }
  }
  if (arguments.help || arguments.version) {
    // Status 0 would pass for a valid signature, and -V means verify to minisign and signify.
    if (key || arguments.signature || !line.operands.empty())
      throw Unusable(arguments.help ? "--help" : "--version",
                     std::string(arguments.help ? "-h" : "-V") +
                         " verifies nothing, so it takes no key or file. To verify, leave it out.");
    return arguments;
  }

  if (!key) throw Unusable("--key", "A public key is required. Try --help.");
  arguments.key = *key;
  if (arguments.key_id == "") throw Unusable("--key-id", "It must not be empty.");
  if (arguments.ssh_namespace == "") throw Unusable("--namespace", "It must not be empty.");
  if (const auto* chosen = choose("--rules", rules, rule_sets)) arguments.rules = chosen->value;
  if (const auto* chosen = choose("--algorithm", algorithm, keyfile::kinds))
    arguments.key_options.bare_kind = chosen->kind;
  if (const auto* chosen = choose("--key-encoding", key_text, encodings))
    arguments.key_options.encoding = chosen->value;
  if (const auto* chosen = choose("--signature-encoding", signature_text, encodings))
    arguments.signature_encoding = chosen->value;
  if (const auto* chosen = choose("--hash", hash_name, hash_names)) arguments.hash = chosen->value;
  arguments.files = line.operands;
  check_files(arguments);
  return arguments;
}

}  // namespace command
