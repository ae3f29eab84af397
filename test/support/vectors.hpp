// Reads the tables of signatures: ours under test/data/edge, and the published ones outside the repository.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <halfscalar/core/options.hpp>

namespace halfscalar::test {

using Buffer = std::vector<std::uint8_t>;

/// "-" is the empty string. Throws on anything but lower-case hex.
Buffer from_hex(std::string_view hex);
std::string to_hex(Bytes bytes);

inline constexpr Rules all_rules[] = {Rules::standard,  Rules::rfc8032, Rules::zip215,
                                      Rules::libsodium, Rules::openssl, Rules::dalek_strict};

/// A scheme is named ed25519, ed25519ctx, ed25519ph, ed448, ed448ph or bip340.
bool scheme_has_rules(std::string_view scheme, Rules rules);

/// `message` is the whole message, before any prehash.
struct SignedMessage {
  Buffer key, message, signature, context;
};

struct Row : SignedMessage {
  /// `kind` is the table's column `kind` or `batch`, if it has one. `where` is for failure messages.
  std::string scheme, kind, where;
  /// Whether the row is valid, under each rule set for which the table says.
  std::map<Rules, bool> valid;
  /// Whether the key by itself is accepted, if the table says.
  std::optional<bool> key_decodes = std::nullopt;
};

/// The rows of test/data/edge/NAME.tsv.
std::vector<Row> edge_rows(const std::string& name);

/// The rows of every published table. Without the tables it is empty, and the caller should skip; if CI is
/// set it throws instead.
std::optional<std::vector<Row>> published_rows();
/// The same for one table.
std::optional<std::vector<Row>> published_rows(const std::string& name);

}  // namespace halfscalar::test
