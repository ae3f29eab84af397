// Reads the edge tables with the standard library alone, as a build for another machine must.
#pragma once

#include "trust/subject.hpp"

namespace halfscalar::trust {

struct Row {
  std::string kind;
  Sample sample;
  /// One for each of the table's rule sets.
  std::vector<bool> accepted;
};

struct Table {
  std::vector<Rules> rules;
  std::vector<Row> rows;
  /// That of every row.
  Buffer context = {};
};

/// "-" is the empty string.
Buffer from_hex(const std::string& text);

/// The column that has the verdicts of a rule set.
struct Column {
  const char* name;
  Rules rules;
};

struct Filter {
  const char *column, *value;
};

/// The lines that pass all the filters. Like the functions below, it ends the program if the file is missing.
Table read_table(const std::string& file, const char* kind, const std::vector<Column>& columns,
                 const std::vector<Filter>& filters = {});

/// Its first row is an honest signature.
Table edge_table(const Subject& subject);

/// Signatures whose challenges are hard to halve. It is empty for BIP-340.
Table rare_challenges(const Subject& subject);

/// Ed25519 batches of four rows each.
Table edge_batches();

}  // namespace halfscalar::trust
