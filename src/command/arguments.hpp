// The command line.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <halfscalar/core/options.hpp>

namespace command {

struct Arguments {
  std::string key;
  std::optional<std::string> signature, context;
  std::vector<std::string> files;
  halfscalar::Rules rules = halfscalar::Rules::standard;
  bool prehash = false, quiet = false, help = false, version = false;
};

extern const char* const help_text;

/// Throws Unusable.
Arguments parse_arguments(int argc, char** argv);

}  // namespace command
