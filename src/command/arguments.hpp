// The command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <halfscalar/core/options.hpp>
#include <halfscalar/keyfile/listed_key.hpp>

#include "digests.hpp"

namespace command {

struct Arguments {
  std::string key;
  std::optional<std::string> signature, context, key_id, ssh_namespace;
  std::vector<std::string> files;
  halfscalar::Rules rules = halfscalar::Rules::standard;
  halfscalar::KeyFileOptions key_options;
  halfscalar::FileEncoding signature_encoding = halfscalar::FileEncoding::automatic;
  std::optional<HashName> hash;
  bool prehash = false, legacy = false, bare = false, quiet = false, help = false, version = false;
};

extern const char* const help_text;

/// Throws Unusable.
Arguments parse_arguments(int argc, char** argv);

}  // namespace command
