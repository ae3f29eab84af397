// Parses the command line.
#include "arguments.hpp"

#include <getopt.h>

#include <algorithm>
#include <utility>

#include "unusable.hpp"

namespace command {

const char* const help_text = R"(Usage: halfscalar-verify --key KEY --signature SIG FILE
       halfscalar-verify --key KEY FILE...

Verifies Ed25519 and Ed448 signatures. The key decides the curve. Without
--signature, each FILE is checked against FILE.sig. A name of - is standard input.

  -k, --key KEY        the public key: raw, hex, base64, DER, PEM, OpenSSH or JWK
  -s, --signature SIG  the signature: raw, hex or base64
  -r, --rules RULES    standard (the default), rfc8032, zip215, libsodium, openssl
                       or dalek_strict
  -c, --context TEXT   the signer's context; with an Ed25519 key, means Ed25519ctx
  -p, --prehash        the signature is Ed25519ph or Ed448ph; FILE is the message
  -q, --quiet          print only failures, on standard error
  -h, --help           show this help
  -V, --version        show the version

Exit status: 0 if all are valid, 1 if any is invalid, 2 for unusable input or usage.
)";

namespace {

using halfscalar::Rules;

Rules parse_rules(std::string name) {
  constexpr std::pair<std::string_view, Rules> known[] = {
      {"standard", Rules::standard},   {"rfc8032", Rules::rfc8032}, {"zip215", Rules::zip215},
      {"libsodium", Rules::libsodium}, {"openssl", Rules::openssl}, {"dalek_strict", Rules::dalek_strict}};
  const std::string option = "--rules " + name;
  std::ranges::replace(name, '-', '_');
  std::string choices;
  for (const auto& [known_name, rules] : known) {
    if (name == known_name) return rules;
    choices += (choices.empty() ? "" : ", ") + std::string(known_name);
  }
  throw Unusable(option, "There is no such rule set. Choose from " + choices + ".");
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
  const option options[] = {{"key", required_argument, nullptr, 'k'},
                            {"signature", required_argument, nullptr, 's'},
                            {"rules", required_argument, nullptr, 'r'},
                            {"context", required_argument, nullptr, 'c'},
                            {"prehash", no_argument, nullptr, 'p'},
                            {"quiet", no_argument, nullptr, 'q'},
                            {"help", no_argument, nullptr, 'h'},
                            {"version", no_argument, nullptr, 'V'},
                            {}};
  Arguments arguments;
  std::optional<std::string> key, rules;
  for (int letter = 0; (letter = getopt_long(argc, argv, ":k:s:r:c:pqhV", options, nullptr)) != -1;) {
    switch (letter) {
      case 'k': set_once(key, "--key"); break;
      case 's': set_once(arguments.signature, "--signature"); break;
      case 'r': set_once(rules, "--rules"); break;
      case 'c': set_once(arguments.context, "--context"); break;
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
  if (rules) arguments.rules = parse_rules(*rules);
  arguments.files.assign(argv + optind, argv + argc);
  check_files(arguments);
  return arguments;
}

}  // namespace command
