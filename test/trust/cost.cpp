// A benchmark: what the dearest row of the edge tables costs verify, as a multiple of an honest signature.
// It fails above 3. Run it on an idle machine.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "support/signers.hpp"
#include "trust/tables.hpp"

namespace halfscalar::trust {
namespace {

using std::size_t;

constexpr size_t honest_count = 256, rounds = 5, longest_message = 71;

/// Each entry's least time. A round visits them all, so that the branch predictor cannot learn one.
std::vector<double> least_times(const Entries& entries, size_t count, const Options& options) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> times(count, 1e9);
  for (size_t i = 0; i < rounds * count; ++i) {
    const Clock::time_point start = Clock::now();
    static_cast<void>(entries.verify(i % count, options));
    times[i % count] =
        std::min(times[i % count], std::chrono::duration<double>(Clock::now() - start).count());
  }
  return times;
}

bool check(const Subject& subject, KeyForm form) {
  std::vector<Row> rows;
  for (const auto& made : test::sign_many(subject.name, honest_count, honest_count))
    rows.push_back({"honest", {made.key, made.message, made.signature}, {}});
  for (const Table& table : {edge_table(subject), rare_challenges(subject)}) {
    std::ranges::copy_if(table.rows, std::back_inserter(rows),
                         [](const Row& row) { return row.sample.message.size() <= longest_message; });
  }
  const std::unique_ptr<Entries> entries = subject.entries();
  for (const Row& row : rows) entries->add(row.sample, form);

  // One rule set for each equation: the one that lets the most inputs reach it.
  std::vector<Rules> rule_sets{&subject == &ed448 ? Rules::rfc8032 : Rules::standard};
  if (&subject == &ed25519) rule_sets = {Rules::zip215, Rules::openssl};
  bool passed = true;
  for (const Target target : supported_targets()) {
    for (const Rules rules : rule_sets) {
      std::vector<double> times = least_times(*entries, rows.size(), {.rules = rules, .target = target});
      std::sort(times.begin(), times.begin() + honest_count);
      const auto dearest = std::max_element(times.begin() + honest_count, times.end());
      const double ratio = *dearest / times[honest_count / 2];
      std::printf("%-8s %-9s %-12s %-13s %.2f  %s\n", subject.name, form == KeyForm::raw ? "raw" : "prepared",
                  target_name(target), rules == Rules::openssl ? "cofactorless" : "cofactored", ratio,
                  rows[static_cast<size_t>(dearest - times.begin())].kind.c_str());
      passed = passed && ratio <= 3;
    }
  }
  return passed;
}

}  // namespace
}  // namespace halfscalar::trust

int main() {
  namespace trust = halfscalar::trust;
  bool passed = true;
  for (const trust::Subject* subject : trust::subjects) {
    for (const auto form : {trust::KeyForm::raw, trust::KeyForm::fastest})
      passed = trust::check(*subject, form) && passed;
  }
  return passed ? 0 : 1;
}
