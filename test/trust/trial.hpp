// Compares every call with verify, on entries from a table. A wrong verdict ends the program.
#pragma once

#include <cstdio>
#include <cstdlib>

#include "trust/tables.hpp"

namespace halfscalar::trust {

using std::size_t;
using Verdicts = std::vector<Verdict>;

/// Above 1, the checks take that share of the rows and no large batches.
inline size_t stride = 1;

inline void require(bool holds, const std::string& what, Verdict verdict = {}) {
  if (holds) return;
  std::printf("WRONG: %s: %s\n", what.c_str(), verdict.message());
  std::exit(1);
}

/// Entries under one set of options, and what verify said of each.
struct Trial {
  const Subject& subject;
  const Entries& entries;
  const std::vector<std::string>& names;
  Options options;
  Verdicts singles = {};

  void require(bool holds, const char* call, size_t index, Verdict verdict) const {
    if (holds) return;
    std::printf("WRONG: %s %s, rules %d, target %d, entry %s: %s\n", subject.name, call,
                static_cast<int>(options.rules), static_cast<int>(options.target), names[index].c_str(),
                verdict.message());
    std::exit(1);
  }

  void verify_singly() {
    for (size_t i = 0; i < names.size(); ++i) singles.push_back(entries.verify(i, options));
  }

  void check_stream(size_t i) const {
    const Verdict verdict = entries.stream(i, options, 1);
    require(verdict == singles[i], "Stream", i, verdict);
  }

  /// With `out` filled by the call, which returned `overall`.
  void check_bulk(const char* call, const Picks& picks, const Verdicts& out, Verdict overall) const {
    size_t first = picks[0];
    for (size_t i = 0; i < picks.size(); ++i) {
      require(out[i] == singles[picks[i]], call, picks[i], out[i]);
      if (singles[first]) first = picks[i];
    }
    require(overall == singles[first], call, first, overall);
  }

  void check_each(const Picks& picks) const {
    Verdicts out(picks.size());
    check_bulk("verify_each", picks, out, entries.verify_each(picks, out, options));
  }

  void check_batch(const Picks& picks) const {
    Verdicts out(picks.size());
    check_bulk("verify_batch", picks, out, entries.verify_batch(picks, out, options));
  }

  /// Requires: the picks that fail do so for one reason.
  void check_all_or_nothing(const Picks& picks) const {
    size_t culprit = picks[0];
    for (const size_t i : picks) culprit = singles[i] ? culprit : i;
    const Verdict verdict = entries.verify_batch(picks, options);
    require(verdict == singles[culprit], "verify_batch without output", culprit, verdict);
  }

  /// The picks, and copies of `filler` until the batch is large enough to be combined.
  Picks padded(Picks picks, size_t filler) const {
    const bool cofactorless = &subject == &ed25519 && options.rules >= Rules::libsodium;
    const size_t size = cofactorless && stride == 1 ? 520 : 48;
    if (picks.size() < size) picks.resize(size, filler);
    return picks;
  }
};

/// A table's rows with raw keys, and some of them again with prepared ones.
struct Loaded {
  std::unique_ptr<Entries> entries;
  std::vector<std::string> names = {};
  std::vector<const Row*> rows = {};

  void add(const Row& row, KeyForm form) {
    entries->add(row.sample, form);
    names.push_back(std::to_string(names.size()) + " " + row.kind +
                    (form == KeyForm::raw ? "" : ", prepared"));
    rows.push_back(&row);
  }

  Trial trial(const Subject& subject, const Table& table, size_t column, Target target) const {
    Trial result{
        subject, *entries, names, {.rules = table.rules[column], .context = table.context, .target = target}};
    result.verify_singly();
    for (size_t i = 0; i < rows.size(); ++i) {
      const Verdict verdict = result.singles[i];
      result.require(static_cast<bool>(verdict) == rows[i]->accepted[column], "verify", i, verdict);
    }
    return result;
  }
};

}  // namespace halfscalar::trust
