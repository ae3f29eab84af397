// Checks one file against its signature, in whatever format.
#pragma once

#include <optional>
#include <string>

#include "arguments.hpp"
#include "keys.hpp"

namespace command {

struct Outcome {
  std::optional<std::string> failure = {};
  /// minisign's, and only if there is no failure.
  std::optional<std::string> trusted_comment = {};
};

/// Throws Unusable.
Outcome check_file(const std::string& file, const KeyRing& keys, const Arguments& arguments);

}  // namespace command
