// Checks files against their signatures, in whatever format.
#pragma once

#include <optional>
#include <string>

#include "arguments.hpp"
#include "keys.hpp"

namespace command {

struct Outcome {
  std::optional<std::string> failure = {};
  /// Only if there is no failure: minisign's comment, and which of two hashes ECDSA had.
  std::optional<std::string> trusted_comment = {}, note = {};
};

/// The members throw Unusable.
class Checker {
 public:
  Checker(const KeyRing& keys, const Arguments& arguments);

  Outcome check(const std::string& file) const;

 private:
  const KeyRing& keys_;
  const Arguments& arguments_;
  std::optional<std::string> shared_list_;  // What --signature holds, if it serves several files.
};

}  // namespace command
