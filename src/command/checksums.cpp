// The lines are those of sha256(1) on the BSDs, and of sha256sum --tag.
#include "checksums.hpp"

#include <algorithm>
#include <optional>

#include "key.hpp"
#include "unusable.hpp"

namespace command {
namespace {

struct ChecksumLine {
  std::string_view algorithm, name, digest;
};

std::optional<ChecksumLine> take_checksum_line(std::string_view& list) {
  const std::string_view line = list.substr(0, list.find('\n'));
  list.remove_prefix(std::min(list.size(), line.size() + 1));
  const std::size_t opening = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-/b"),
                    closing = line.rfind(") = ");
  if (closing == std::string_view::npos || opening == 0 || opening > closing ||
      line.substr(opening, 2) != " (")
    return {};
  return ChecksumLine{line.substr(0, opening), line.substr(opening + 2, closing - opening - 2),
                      line.substr(closing + 4)};
}

}  // namespace

std::string tidied(std::string_view list) {
  std::string tidy;
  for (std::size_t begin = 0; (begin = list.find_first_not_of(" \t\r\n", begin)) != std::string_view::npos;) {
    const std::string_view line = list.substr(begin, list.find_first_of("\r\n", begin) - begin);
    tidy.append(line.substr(0, line.find_last_not_of(" \t") + 1)).append("\n");
    begin += line.size();
  }
  return tidy;
}

bool is_checksum_list(std::string_view text) {
  const std::string tidy = tidied(text);
  std::string_view rest = tidy;
  return take_checksum_line(rest).has_value();
}

bool is_untagged_list(std::string_view text) {
  const std::size_t digits = text.find_first_not_of("0123456789abcdef");
  return (digits == 64 || digits == 128) &&
         (text.substr(digits, 2) == "  " || text.substr(digits, 2) == " *");
}

std::vector<Checksum> checksums_of(std::string_view file, std::string_view list,
                                   const std::string& list_name) {
  std::vector<Checksum> checksums;
  for (std::size_t number = 1; !list.empty(); ++number) {
    const std::optional<ChecksumLine> line = take_checksum_line(list);
    const auto refuse = [&](const char* cause) {
      throw Unusable(list_name, "Line " + std::to_string(number) + " of its list " + cause);
    };
    if (!line) refuse("is not ALGORITHM (NAME) = DIGEST.");
    if (!line || line->name != file) continue;
    if (line->algorithm != "SHA256" && line->algorithm != "SHA512") refuse("has neither SHA256 nor SHA512.");
    const std::size_t size = line->algorithm == "SHA256" ? 32 : 64;
    const keyfile::Blob digest =
        keyfile::decode_file(keyfile::Text(line->digest), halfscalar::FileEncoding::automatic);
    if (!digest.is_whole() || digest.size != size)
      refuse("has no digest of its algorithm's size, in hex or base64.");
    checksums.push_back({size == 32 ? HashName::sha256 : HashName::sha512, std::string(digest.start())});
  }
  return checksums;
}

}  // namespace command
