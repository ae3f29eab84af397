// Parses the tables of signatures, and maps their columns to rule sets.
#include "support/vectors.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <utility>

namespace halfscalar::test {
namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";

std::vector<std::string> split_at_tabs(const std::string& line) {
  std::vector<std::string> fields;
  std::istringstream stream(line);
  for (std::string field; std::getline(stream, field, '\t');) fields.push_back(field);
  return fields;
}

/// Whether a column of the table `name` holds the verdicts of these rules.
bool gives_verdict(const std::string& name, const std::string& column, Rules rules) {
  if (column == "expect") return name != "zip215" || rules == Rules::zip215;
  switch (rules) {
    case Rules::standard: return column == "standard_model";
    case Rules::rfc8032: return column == "rfc8032_model";
    case Rules::zip215: return column == "zip215";
    case Rules::libsodium: return column == "libsodium";
    case Rules::openssl: return column == "openssl";
    case Rules::dalek_strict: return column == "dalek_strict";
    case Rules::libsecp256k1: return false;
  }
  return false;
}

void set_field(Row& row, const std::string& name, const std::string& column, const std::string& field) {
  if (column == "scheme") row.scheme = field;
  if (column == "kind" || column == "batch") row.kind = field;
  if (column == "pk") row.key = from_hex(field);
  if (column == "sig") row.signature = from_hex(field);
  if (column == "msg") row.message = from_hex(field);
  if (column == "ctx") row.context = from_hex(field);
  if (column == "key_decodes") row.key_decodes = field == "1";
  for (const Rules rules : all_rules) {
    if (gives_verdict(name, column, rules) && scheme_has_rules(row.scheme, rules))
      row.valid[rules] = field == "1";
  }
}

void append_table(std::vector<Row>& rows, const std::string& folder, const std::string& name) {
  const std::string path = folder + "/" + name + ".tsv";
  std::ifstream file(path);
  std::string line;
  if (!std::getline(file, line)) throw std::runtime_error("cannot read " + path);
  const std::vector<std::string> columns = split_at_tabs(line);
  for (int number = 2; std::getline(file, line); ++number) {
    const std::vector<std::string> fields = split_at_tabs(line);
    Row row;
    row.scheme = name.substr(0, name.find('_'));  // Unless the first column names it.
    row.where = name + ".tsv:" + std::to_string(number);
    if (fields.size() != columns.size()) throw std::runtime_error("wrong number of fields at " + row.where);
    for (std::size_t i = 0; i < fields.size(); ++i) set_field(row, name, columns[i], fields[i]);
    if (row.valid.empty()) throw std::runtime_error("no verdict at " + row.where);
    if (!row.kind.empty()) row.where += " (" + row.kind + ")";
    rows.push_back(std::move(row));
  }
}

}  // namespace

Buffer from_hex(std::string_view hex) {
  if (hex == "-") return {};
  if (hex.size() % 2 != 0 || hex.find_first_not_of(hex_digits) != std::string_view::npos)
    throw std::invalid_argument("not hex: " + std::string(hex));
  Buffer bytes(hex.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<std::uint8_t>(16 * hex_digits.find(hex[2 * i]) + hex_digits.find(hex[2 * i + 1]));
  return bytes;
}

std::string to_hex(Bytes bytes) {
  std::string hex;
  for (const std::uint8_t byte : bytes) hex += {hex_digits[byte / 16U], hex_digits[byte % 16U]};
  return hex;
}

bool scheme_has_rules(std::string_view scheme, Rules rules) {
  if (scheme.starts_with("ed25519") || rules == Rules::standard) return true;
  return scheme.starts_with("ed448") && (rules == Rules::rfc8032 || rules == Rules::openssl);
}

std::vector<Row> edge_rows(const std::string& name) {
  std::vector<Row> rows;
  append_table(rows, HALFSCALAR_TEST_DATA "/edge", name);
  return rows;
}

std::optional<std::vector<Row>> published_rows(const std::string& name) {
  const std::string folder = HALFSCALAR_PUBLISHED_VECTORS;
  if (!std::ifstream(folder + "/rfc8032.tsv") && std::getenv("CI") == nullptr) return std::nullopt;
  std::vector<Row> rows;
  append_table(rows, folder, name);
  return rows;
}

std::optional<std::vector<Row>> published_rows() {
  std::optional<std::vector<Row>> rows = published_rows("rfc8032");
  for (const char* name : {"sign_input", "zip215", "bip340", "rfc_protocols", "acvp_sigver", "acvp_siggen"}) {
    if (rows) append_table(*rows, HALFSCALAR_PUBLISHED_VECTORS, name);
  }
  return rows;
}

}  // namespace halfscalar::test
