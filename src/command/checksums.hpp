// The lists of checksums that signify -C checks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "digests.hpp"

namespace command {

struct Checksum {
  HashName hash;
  std::string digest;
};

/// The list as the tools write it, if an editor has changed its line ends, blank lines or margins.
std::string tidied(std::string_view list);

/// Whether the text, once tidied, begins as such a list does.
bool is_checksum_list(std::string_view text);

/// Whether the text begins as sha256sum and sha512sum write without --tag: `DIGEST  NAME`. signify -C refuses
/// that.
bool is_untagged_list(std::string_view text);

/// Those of the lines with exactly this file's name. Throws Unusable, about `list_name`, unless each line is
/// `ALGORITHM (NAME) = DIGEST`, and the file's have a SHA256 or a SHA512 in hex or base64.
std::vector<Checksum> checksums_of(std::string_view file, std::string_view list,
                                   const std::string& list_name);

}  // namespace command
