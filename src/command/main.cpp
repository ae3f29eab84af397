// halfscalar-verify: checks files against Ed25519 and Ed448 signatures. See docs/command.md.
#include <algorithm>
#include <cstdio>
#include <new>
#include <string>

#include <ed25519/ed25519.hpp>
#include <ed448/ed448.hpp>
#include <halfscalar/api/key_file.hpp>

#include "arguments.hpp"
#include "input.hpp"
#include "unusable.hpp"

namespace command {
namespace {

using halfscalar::KeyType;
using halfscalar::PublicKey;
using halfscalar::Reason;

/// Exit statuses. The worst of all the files counts.
enum Status { valid = 0, invalid = 1, unusable = 2 };

Status complain(const std::exception& error) {
  std::fprintf(stderr, "halfscalar-verify: %s\n", error.what());
  return unusable;
}

/// Reads a key or a signature. One byte past the limit is enough for it to be refused.
template <class Value>
Value load(const std::string& name, Value (*read)(halfscalar::Bytes) noexcept) {
  const Value value = read(Input(name).read(halfscalar::max_key_file_size + 1));
  if (!value) throw Unusable(name, value.message());
  return value;
}

std::string curve_name(KeyType type) { return type == KeyType::ed25519 ? "Ed25519" : "Ed448"; }

template <class Verifier>
Status check_file(const std::string& file, const PublicKey& key, const halfscalar::Options& options,
                  const Arguments& arguments) {
  Input input(file);
  const std::string signature_file = arguments.signature.value_or(file + ".sig");
  const auto signature = load(signature_file, halfscalar::read_signature);
  if (signature.type() != key.type()) {
    throw Unusable(signature_file, "The signature has the size of an " + curve_name(signature.type()) +
                                       " one, but the key is " + curve_name(key.type()) + ".");
  }

  typename Verifier::Stream stream{key, signature, options};
  input.stream([&](halfscalar::Bytes piece) { stream.update(piece); }, !arguments.quiet);
  const halfscalar::Verdict verdict = stream.finish();

  if (!verdict) {
    std::fprintf(arguments.quiet ? stderr : stdout, "%s: FAILED: %s\n", printable(file).c_str(),
                 verdict.message());
  } else if (!arguments.quiet) {
    std::printf("%s: OK\n", printable(file).c_str());
  }
  std::fflush(stdout);
  return verdict ? valid : invalid;
}

template <class Verifier>
Status check_files(const PublicKey& key, const Arguments& arguments) {
  halfscalar::Options options{.rules = arguments.rules};
  if (arguments.context) options.context = *arguments.context;

  // Options are judged first, so a call with nothing else tells whether they suit the scheme.
  const halfscalar::Verdict trial = Verifier::verify(halfscalar::Bytes{}, {}, {}, options);
  if (trial.reason() != Reason::key_size) {
    throw Unusable(
        trial.reason() == Reason::unsupported_rules ? "--rules" : "--context",
        trial.message() + (" " + printable(arguments.key)) + " is an " + curve_name(key.type()) + " key.");
  }

  Status worst = valid;
  for (const std::string& file : arguments.files) {
    try {
      worst = std::max(worst, check_file<Verifier>(file, key, options, arguments));
    } catch (const Unusable& error) {
      worst = complain(error);
    }
  }
  return worst;
}

Status run(const Arguments& arguments) {
  if (arguments.help || arguments.version) {
    std::fputs(arguments.help ? help_text : "halfscalar-verify " HALFSCALAR_VERSION "\n", stdout);
    return valid;
  }
  const PublicKey key = load(arguments.key, halfscalar::read_public_key);
  if (key.type() == KeyType::ed448) {
    return arguments.prehash ? check_files<halfscalar::Ed448ph>(key, arguments)
                             : check_files<halfscalar::Ed448>(key, arguments);
  }
  if (arguments.prehash) return check_files<halfscalar::Ed25519ph>(key, arguments);
  return arguments.context ? check_files<halfscalar::Ed25519ctx>(key, arguments)
                           : check_files<halfscalar::Ed25519>(key, arguments);
}

}  // namespace
}  // namespace command

int main(int argc, char** argv) {
  try {
    command::reserve_standard_descriptors();
    const command::Status status = command::run(command::parse_arguments(argc, argv));
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw command::Unusable("standard output", "It cannot be written.");
    }
    return status;
  } catch (const std::bad_alloc&) {
    std::fputs("halfscalar-verify: There is not enough memory.\n", stderr);
    return command::unusable;
  } catch (const std::exception& error) {
    return command::complain(error);
  }
}
