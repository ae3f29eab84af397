// A benchmark: what the dearest row of the edge tables costs verify, as a multiple of an honest signature.
// It fails above 3. Run it on an idle machine.
#include <algorithm>
#include <chrono>
#include <cstdio>

#include "ecdsa/oracle.hpp"
#include "support/signers.hpp"
#include "trust/ecdsa.hpp"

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

/// The honest rows, and then those of the tables.
std::vector<Row> schnorr_rows(const Subject& subject) {
  std::vector<Row> rows;
  for (const auto& made : test::sign_many(subject.name, honest_count, honest_count))
    rows.push_back({"honest", {made.key, made.message, made.signature}, {}});
  for (const Table& table : {edge_table(subject), rare_challenges(subject)}) {
    std::ranges::copy_if(table.rows, std::back_inserter(rows),
                         [](const Row& row) { return row.sample.message.size() <= longest_message; });
  }
  return rows;
}

/// The same for ECDSA. The honest keys are uncompressed, which is the cheaper form.
std::vector<Row> ecdsa_rows(const EcdsaSubject& subject, const OpenSslCurve& curve) {
  std::vector<Row> rows;
  for (unsigned i = 0; i < honest_count; ++i) {
    Sample made = curve.sign(2 * i, test::random_bytes(i, 32));
    made.signature = curve.fixed_form(made.signature);
    if (&subject == &secp256k1_v) {
      made.signature.push_back(0);
      const std::unique_ptr<Entries> even = subject.entries();
      made.signature.back() = even->verify(even->add(made), {}) ? 0 : 1;
    }
    rows.push_back({"honest", made, {}});
  }
  std::ranges::copy(ecdsa_table(subject).rows, std::back_inserter(rows));
  return rows;
}

bool check(const Subject& subject, const std::vector<Row>& rows, KeyForm form) {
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
      std::printf("%-12s %-9s %-12s %-13s %.2f  %s\n", subject.name,
                  form == KeyForm::raw ? "raw" : "prepared", target_name(target),
                  rules == Rules::openssl ? "cofactorless" : "cofactored", ratio,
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
  const auto check = [&](const trust::Subject& subject, const std::vector<trust::Row>& rows) {
    for (const auto form : {trust::KeyForm::raw, trust::KeyForm::fastest})
      passed = trust::check(subject, rows, form) && passed;
  };
  for (const trust::Subject* subject : trust::subjects) check(*subject, trust::schnorr_rows(*subject));
  for (const auto& [subject, curve] : {std::pair{&trust::p256, "prime256v1"},
                                       {&trust::p384, "secp384r1"},
                                       {&trust::p521, "secp521r1"},
                                       {&trust::secp256k1, "secp256k1"},
                                       {&trust::secp256k1_v, "secp256k1"}}) {
    check(*subject, trust::ecdsa_rows(*subject, trust::OpenSslCurve(curve)));
  }
  return passed ? 0 : 1;
}
