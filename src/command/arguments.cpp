// Parses the command line.
#include "arguments.hpp"

#include <getopt.h>

#include <algorithm>
#include <cctype>
#include <list>
#include <utility>

#include "unusable.hpp"

namespace command {

const char* const help_text = R"(Usage: halfscalar-verify --key KEY --signature SIG FILE
       halfscalar-verify --key KEY FILE...

Verifies Ed25519, Ed448, ECDSA and BIP-340 signatures, and those of ssh-keygen -Y,
minisign and signify. The key decides the algorithm. Without --signature, each FILE
is checked against FILE.sig, or else FILE.minisig. A name of - is standard input.

  -k, --key KEY        one or more public keys: raw, hex, base64, DER, PEM, OpenSSH,
                       JWK, minisign or signify
  -s, --signature SIG  the signature: raw, hex, base64, SSH, minisign or signify
  -i, --key-id ID      use the key with this kid, comment or number
  -a, --algorithm NAME what the key must be, and what a bare key is: ed25519, ed448,
                       p256, p384, p521, secp256k1 or bip340
      --certificate    use a certificate's key; its chain is not checked
      --key-encoding NAME, --signature-encoding NAME
                       the file is one value: raw, hex, base64 or base58
  -n, --namespace TEXT ask for an SSH signature in this namespace; the default is file
      --legacy         accept minisign's old form, which signs the file, not its digest
      --hash NAME      for ECDSA: sha256, sha384 or sha512, if not the curve's usual one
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
using halfscalar::KeyKind;
using halfscalar::Rules;

template <class Value>
using Choice = std::pair<std::string_view, Value>;

constexpr Choice<Rules> rule_sets[] = {
    {"standard", Rules::standard},        {"rfc8032", Rules::rfc8032}, {"zip215", Rules::zip215},
    {"libsodium", Rules::libsodium},      {"openssl", Rules::openssl}, {"dalek_strict", Rules::dalek_strict},
    {"libsecp256k1", Rules::libsecp256k1}};
constexpr Choice<KeyKind> algorithms[] = {{"ed25519", KeyKind::ed25519}, {"ed448", KeyKind::ed448},
                                          {"p256", KeyKind::p256},       {"p384", KeyKind::p384},
                                          {"p521", KeyKind::p521},       {"secp256k1", KeyKind::secp256k1},
                                          {"bip340", KeyKind::bip340}};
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

template <class Value, std::size_t Count>
std::optional<Value> choose(const char* option, const std::optional<std::string>& name,
                            const Choice<Value> (&known)[Count]) {
  if (!name) return {};
  std::string names;
  for (const auto& [known_name, value] : known) {
    if (simplified(*name) == simplified(known_name)) return value;
    names += (names.empty() ? "" : ", ") + std::string(known_name);
  }
  throw Unusable(option + (" " + *name), "There is no such choice. Choose from " + names + ".");
}

/// Options with no letter of their own.
enum LongOption {
  certificate_option = 256,
  key_encoding_option,
  signature_encoding_option,
  legacy_option,
  hash_option
};

constexpr option long_options[] = {
    {"key", required_argument, nullptr, 'k'},
    {"signature", required_argument, nullptr, 's'},
    {"rules", required_argument, nullptr, 'r'},
    {"context", required_argument, nullptr, 'c'},
    {"prehash", no_argument, nullptr, 'p'},
    {"quiet", no_argument, nullptr, 'q'},
    {"help", no_argument, nullptr, 'h'},
    {"version", no_argument, nullptr, 'V'},
    {"key-id", required_argument, nullptr, 'i'},
    {"algorithm", required_argument, nullptr, 'a'},
    {"namespace", required_argument, nullptr, 'n'},
    {"certificate", no_argument, nullptr, certificate_option},
    {"key-encoding", required_argument, nullptr, key_encoding_option},
    {"signature-encoding", required_argument, nullptr, signature_encoding_option},
    {"legacy", no_argument, nullptr, legacy_option},
    {"hash", required_argument, nullptr, hash_option}};

/// The options, and every start of each name. Where two start alike, as --sig does, it means the earlier.
std::vector<option> with_abbreviations(std::list<std::string>& names) {
  std::vector<option> all;
  for (option entry : long_options) {
    for (std::string name = entry.name; !name.empty(); name.pop_back()) {
      if (std::ranges::find(names, name) != names.end()) break;
      entry.name = names.emplace_back(name).c_str();
      all.push_back(entry);
    }
  }
  all.push_back({});
  return all;
}

/// Which of two values the caller meant is not ours to guess.
void set_once(std::optional<std::string>& value, const char* option) {
  if (value) throw Unusable(option, "This option may be given only once.");
  value = optarg;
}

void check_files(const Arguments& arguments) {
  const auto& files = arguments.files;
  if (files.empty()) throw Unusable("FILE", "No file to verify was named. Try --help.");
  if (arguments.signature && files.size() > 1) {
    throw Unusable("--signature",
                   "It goes with one FILE. Without it, each FILE is checked against FILE.sig.");
  }
  const auto from_input = std::ranges::count(files, "-");
  if (from_input > 0 && !arguments.signature) throw Unusable("-", "Standard input needs --signature.");
  if (from_input + (arguments.key == "-" ? 1 : 0) + (arguments.signature == "-" ? 1 : 0) > 1) {
    throw Unusable("-", "Standard input can be read only once.");
  }
}

}  // namespace

Arguments parse_arguments(int argc, char** argv) {
  std::list<std::string> names;
  const std::vector<option> known = with_abbreviations(names);
  Arguments arguments;
  std::optional<std::string> key, rules, algorithm, hash_name, key_text, signature_text;
  for (int letter = 0;
       (letter = getopt_long(argc, argv, ":k:s:r:c:i:a:n:pqhV", known.data(), nullptr)) != -1;) {
    switch (letter) {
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
      case 'p': arguments.prehash = true; break;
      case 'q': arguments.quiet = true; break;
      case 'h': arguments.help = true; break;
      case 'V': arguments.version = true; break;
      case ':': throw Unusable(argv[optind - 1], "This option needs a value.");
      default: {
        const std::string word = argv[optind - 1];
        const bool is_long = optopt == 0 || (word.starts_with("--") && word.find('=') != std::string::npos);
        throw Unusable(is_long ? word : std::string{'-', static_cast<char>(optopt)},
                       "There is no such option. Try --help.");
      }
    }
  }
  if (arguments.help || arguments.version) return arguments;

  if (!key) throw Unusable("--key", "A public key is required. Try --help.");
  arguments.key = *key;
  if (arguments.key_id == "") throw Unusable("--key-id", "It must not be empty.");
  if (arguments.ssh_namespace == "") throw Unusable("--namespace", "It must not be empty.");
  arguments.rules = choose("--rules", rules, rule_sets).value_or(Rules::standard);
  arguments.key_options.bare_kind = choose("--algorithm", algorithm, algorithms).value_or(KeyKind::none);
  arguments.key_options.encoding =
      choose("--key-encoding", key_text, encodings).value_or(FileEncoding::automatic);
  arguments.signature_encoding =
      choose("--signature-encoding", signature_text, encodings).value_or(FileEncoding::automatic);
  arguments.hash = choose("--hash", hash_name, hash_names);
  arguments.files.assign(argv + optind, argv + argc);
  check_files(arguments);
  return arguments;
}

}  // namespace command
