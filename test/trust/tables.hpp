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
};

/// Its first row is an honest signature. Like the others, it ends the program if the file is missing.
Table edge_table(const Subject& subject);

/// Signatures whose challenges are hard to halve. It is empty for BIP-340.
Table rare_challenges(const Subject& subject);

/// Ed25519 batches of four rows each.
Table edge_batches();

}  // namespace halfscalar::trust
