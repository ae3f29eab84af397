// The readers of tables.hpp.
#include "trust/tables.hpp"

#include <cstdio>
#include <cstdlib>

namespace halfscalar::trust {
namespace {

using Line = std::vector<std::string>;

[[noreturn]] void give_up(const std::string& what) {
  std::fprintf(stderr, "Cannot find %s\n", what.c_str());
  std::exit(2);
}

std::vector<Line> read_lines(const std::string& path) {
  std::FILE* const file = std::fopen(path.c_str(), "r");
  if (file == nullptr) give_up(path);
  std::vector<Line> lines;
  Line line(1);
  for (int c = std::getc(file); c != EOF; c = std::getc(file)) {
    if (c == '\n') {
      lines.push_back(line);
      line = Line(1);
    } else if (c == '\t') {
      line.emplace_back();
    } else {
      line.back() += static_cast<char>(c);
    }
  }
  std::fclose(file);
  return lines;
}

}  // namespace

Buffer from_hex(const std::string& text) {
  Buffer bytes(text.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<std::uint8_t>(std::strtoul(text.substr(2 * i, 2).c_str(), nullptr, 16));
  return bytes;
}

Table read_table(const std::string& file, const char* kind, const std::vector<Column>& columns,
                 const std::vector<Filter>& filters) {
  const std::vector<Line> lines = read_lines(file);
  Table table;
  for (const Column& column : columns) table.rules.push_back(column.rules);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const auto cell = [&](const char* name) -> const std::string& {
      for (std::size_t j = 0; j < lines[0].size() && j < lines[i].size(); ++j) {
        if (lines[0][j] == name) return lines[i][j];
      }
      give_up(std::string("the column ") + name + " in " + file);
    };
    bool wanted = true;
    for (const Filter& filter : filters) wanted = wanted && cell(filter.column) == filter.value;
    if (!wanted) continue;
    const char* const message = lines[0][1] == "digest" ? "digest" : "msg";
    Row row{cell(kind), {from_hex(cell("pk")), from_hex(cell(message)), from_hex(cell("sig"))}, {}};
    for (const Column& column : columns) row.accepted.push_back(cell(column.name) == "1");
    table.rows.push_back(row);
  }
  return table;
}

Table edge_table(const Subject& subject) {
  if (&subject == &bip340)
    return read_table(HALFSCALAR_TEST_DATA "/../trust/bip340.tsv", "kind",
                      {{"libsecp256k1", Rules::standard}});
  if (&subject == &sr25519) {
    const char* const substrate = "737562737472617465";
    Table table = read_table(HALFSCALAR_TEST_DATA "/edge/sr25519.tsv", "kind", {{"expect", Rules::standard}},
                             {{"ctx", substrate}});
    table.context = from_hex(substrate);
    return table;
  }
  if (&subject == &ed448) {
    return read_table(HALFSCALAR_TEST_DATA "/edge/ed448.tsv", "kind",
                      {{"standard_model", Rules::standard},
                       {"rfc8032_model", Rules::rfc8032},
                       {"openssl", Rules::openssl}});
  }
  return read_table(HALFSCALAR_TEST_DATA "/edge/ed25519.tsv", "kind",
                    {{"standard_model", Rules::standard},
                     {"rfc8032_model", Rules::rfc8032},
                     {"zip215", Rules::zip215},
                     {"libsodium", Rules::libsodium},
                     {"openssl", Rules::openssl},
                     {"dalek_strict", Rules::dalek_strict}});
}

Table rare_challenges(const Subject& subject) {
  return read_table(HALFSCALAR_TEST_DATA "/edge/rare_challenges.tsv", "kind",
                    {{"expect", Rules::standard}, {"expect", Rules::openssl}}, {{"scheme", subject.name}});
}

Table edge_batches() {
  return read_table(HALFSCALAR_TEST_DATA "/edge/ed25519_batches.tsv", "batch",
                    {{"standard_model", Rules::standard}, {"libsodium", Rules::libsodium}});
}

}  // namespace halfscalar::trust
