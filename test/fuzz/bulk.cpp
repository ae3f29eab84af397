// The bulk calls give the verdicts of verify. An input is a recipe: the options, and then entries, each a
// forged signature, a change to it, the form of its key and a number of copies.
#include <algorithm>
#include <deque>

#include "fuzz/properties.hpp"
#include "support/signers.hpp"

namespace halfscalar::trust {
namespace {

using std::size_t;

/// The larger counts pass the sizes from which a batch is combined, tested for torsion, or searched in parts.
constexpr size_t copy_counts[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 3, 8, 40, 40, 520};
constexpr size_t most_entries = 24, most_picks = 1100;

/// A recipe that repeats a signature with s + 1 and s - 1 has errors that cancel under equal coefficients.
Sample read_sample(const Subject& subject, Tape& tape) {
  Random random(tape.byte());
  Sample sample = forge(subject, random);
  const std::uint8_t change = tape.byte(), where = tape.byte();
  Buffer& part = where % 2 == 0 ? sample.key : sample.signature;
  if (change % 16 == 1 || change % 16 == 2) {
    sample.signature =
        test::with_s_shifted(subject.name, {{}, {}, sample.signature, {}}, change % 16 == 1 ? 1 : -1)
            .signature;
  }
  if (change % 16 == 3) part[where / 2U % part.size()] ^= static_cast<std::uint8_t>(1 << change / 32);
  if (change % 16 == 4) part.resize(where);
  return sample;
}

void require_agreement(const Entries& entries, const Picks& picks, const std::vector<Verdict>& singles,
                       const Options& options) {
  std::vector<Verdict> expected, each(picks.size()), batch(picks.size());
  Verdict first{Reason::valid}, first_malformed{Reason::valid};
  for (const size_t i : picks) {
    expected.push_back(singles[i]);
    if (first) first = singles[i];
    if (first_malformed && singles[i].reason() != Reason::mismatch) first_malformed = singles[i];
  }
  if (picks.size() < 100)
    require(entries.verify_each(picks, each, options) == first && each == expected, "verify_each agrees");
  require(entries.verify_batch(picks, batch, options) == first && batch == expected, "verify_batch agrees");
  require(entries.verify_batch(picks, options) == (first_malformed ? first : first_malformed),
          "verify_batch without output agrees");
}

bool check(Bytes input) {
  Tape tape(input);
  const Subject& subject = *tape.one_of(subjects);
  const Rules rules = tape.one_of(test::all_rules);
  const auto backwards = [](size_t count, Task task) {
    while (count > 0) task(--count);
  };
  Options options{.rules = test::scheme_has_rules(subject.name, rules) ? rules : Rules::standard,
                  .target = tape.one_of(supported_targets()),
                  .executor = {backwards, tape.byte() % 4U}};
  const size_t workspace_size = tape.byte();
  std::vector<std::byte> workspace(workspace_size < 128 ? 0 : (workspace_size - 127) * 9001);
  options.workspace = workspace;
  // One bad entry hides another, so most recipes leave out all but one.
  size_t bad_entries_left = tape.one_of(std::vector<size_t>{0, 1, 2, most_entries});

  const std::unique_ptr<Entries> entries = subject.entries();
  std::deque<Sample> samples;
  std::vector<Verdict> singles;
  Picks picks;
  bool all_valid = true;
  while (tape.left() > 0 && samples.size() < most_entries) {
    const Sample& sample = samples.emplace_back(read_sample(subject, tape));
    const std::uint8_t form = tape.byte() % 16;
    const size_t index = entries->add(sample, form < 12   ? KeyForm::raw
                                              : form < 15 ? KeyForm::compact
                                                          : KeyForm::fastest);
    const size_t copies = std::min(tape.one_of(copy_counts), most_picks - picks.size());
    singles.push_back(entries->verify(index, options));
    if (copies == 0 || (!singles[index] && bad_entries_left == 0)) continue;
    if (!singles[index]) --bad_entries_left, all_valid = false;
    picks.insert(picks.end(), copies, index);
  }
  if (picks.empty()) return false;
  require_agreement(*entries, picks, singles, options);
  return all_valid;
}

Buffer generate(Random& random) { return random_buffer(random, 6 + 5 * (1 + random() % 12)); }

}  // namespace

constinit const Property bulk{"bulk", check, generate};

}  // namespace halfscalar::trust
