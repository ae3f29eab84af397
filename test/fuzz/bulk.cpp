// An input is a recipe: the options, a batch of honest entries, and edits that put others in their places.
#include "fuzz/bulk.hpp"

#include <algorithm>

namespace halfscalar::trust {
namespace {

using std::size_t;

constexpr Rules rule_choices[] = {Rules::standard, Rules::rfc8032,      Rules::zip215,      Rules::libsodium,
                                  Rules::openssl,  Rules::dalek_strict, Rules::libsecp256k1};
constexpr KeyForm key_forms[] = {KeyForm::raw, KeyForm::raw, KeyForm::compact, KeyForm::fastest};
/// With 0 there is no workspace, and the call allocates.
constexpr size_t workspace_parts[] = {0, 0, 0, 1, 1, 1, 2, 4};
constexpr size_t signer_counts[] = {1, 2, 5, 20, Source::signers, Source::signers};
/// Of eight honest entries, how many draw the form of their key. The others' keys are raw.
constexpr size_t drawn_forms[] = {0, 0, 1, 8};
/// One bad entry hides another, so most recipes have few edits.
constexpr size_t edit_counts[] = {0, 1, 1, 1, 2, 2, 3, 10};
constexpr Kind edit_kinds[] = {Kind::honest, Kind::forged, Kind::forged,  Kind::forged,
                               Kind::raised, Kind::raised, Kind::flipped, Kind::resized};
constexpr size_t copy_counts[] = {1, 1, 1, 2, 2, 2, 3, 8, 40, 300};
/// Large batches are few, so they lean toward the torsion test: cofactorless rules, and forged entries.
constexpr size_t fewest_large = 500;
constexpr Rules large_rule_choices[] = {Rules::zip215, Rules::libsodium, Rules::openssl, Rules::openssl,
                                        Rules::dalek_strict};
constexpr Kind large_edit_kinds[] = {Kind::forged, Kind::forged, Kind::forged,
                                     Kind::forged, Kind::raised, Kind::flipped};
/// The options, and ten edits.
constexpr size_t recipe_size = 14 + 10 * 8;

/// The class of size comes from a hash of the input. If a byte chose it, the fuzzer would favour the large
/// batches, which reach the most code, and spend all its time on them.
size_t read_count(Bytes input, Tape& tape, Rarity rarity) {
  std::uint64_t hash = 0;
  for (const std::uint8_t byte : input) hash = (hash ^ hash >> 32 ^ byte) * 0x9e3779b97f4a7c15 + 1;
  const size_t drawn = tape.two_bytes();
  if ((hash >> 48) % rarity.large == rarity.large - 1)
    return fewest_large + drawn % (drawn % 4 == 0 ? 1200 : 200);
  if ((hash >> 32) % rarity.medium == 0) return 24 + drawn % 200;
  return 1 + drawn % (drawn % 4 == 0 ? 20 : 5);
}

Picks read_picks(Stock& stock, Tape& tape, size_t count) {
  const size_t in_use = tape.one_of(signer_counts) * Source::messages_each, drawn = tape.one_of(drawn_forms);
  std::minstd_rand random(1U + tape.byte());
  Picks picks(count);
  for (size_t& pick : picks) {
    const KeyForm form = random() % 8 < drawn ? key_forms[random() % 4] : KeyForm::raw;
    pick = stock.entry(Kind::honest, random() % in_use, form);
  }
  for (size_t edits = tape.one_of(edit_counts); edits > 0; --edits) {
    const Kind kind = count < fewest_large ? tape.one_of(edit_kinds) : tape.one_of(large_edit_kinds);
    const KeyForm form = tape.one_of(key_forms);
    const size_t number = tape.two_bytes() % (kind == Kind::raised ? in_use : Source::samples);
    const size_t first = tape.two_bytes(), copies = tape.one_of(copy_counts), spread = tape.byte();
    // Copies of one sample become neighbours when a chunk is ordered by key. Different samples stay apart.
    const size_t stride = 1 + spread / 2 % 32, step = kind == Kind::raised ? 0 : spread % 2;
    for (size_t i = 0; i < std::min(copies, count / 2 + 1); ++i) {
      const bool cancels = kind == Kind::raised && i % 2 == 1;
      picks[(first + i * stride) % count] =
          stock.entry(cancels ? Kind::lowered : kind, (number + i * step) % Source::samples, form);
    }
  }
  return picks;
}

/// What one part of the batch needs, or sometimes less.
size_t read_workspace_size(const Subject& subject, Tape& tape, size_t count, size_t threads) {
  const size_t parts = tape.one_of(workspace_parts), missing = tape.byte();
  if (parts == 0) return 0;
  const size_t size = subject.workspace_size((count + parts - 1) / parts, threads);
  return missing < 224 ? size : size - size / 32 * (missing - 224) - 1;
}

/// Calls verify_batch with output, and then either verify_each or the form without. Returns the first
/// failure.
Verdict require_agreement(Stock& stock, const Picks& picks, const Options& options, bool calls_each) {
  std::vector<Verdict> expected(picks.size()), each(picks.size()), batch(picks.size());
  Verdict first{Reason::valid}, first_malformed{Reason::valid};
  for (size_t i = 0; i < picks.size(); ++i) {
    expected[i] = stock.verdict(picks[i], options.rules);
    if (first) first = expected[i];
    if (first_malformed && expected[i].reason() != Reason::mismatch) first_malformed = expected[i];
  }
  const Entries& entries = stock.entries();
  require(entries.verify_batch(picks, batch, options) == first && batch == expected, "verify_batch agrees");
  if (calls_each) {
    require(entries.verify_each(picks, each, options) == first && each == expected, "verify_each agrees");
  } else {
    require(entries.verify_batch(picks, options) == (first_malformed ? first : first_malformed),
            "verify_batch without output agrees");
  }
  return first;
}

}  // namespace

Stock::Stock(const Source& source)
    : source_(source),
      entries_(source.subject->entries()),
      indices_(kinds * forms * Source::samples),
      verdicts_(indices_.size() * rule_sets) {}

size_t Stock::entry(Kind kind, size_t number, KeyForm form) {
  auto& index = indices_.at((number * kinds + static_cast<size_t>(kind)) * forms + static_cast<size_t>(form));
  if (!index) {
    const Sample& sample = samples_.emplace_back(make(kind, number));
    const auto [known, is_new] = first_with_key_.try_emplace({sample.key, form});
    if (is_new) known->second = entries_->add(sample, form);
    index = is_new ? known->second : entries_->add_beside(known->second, sample.message, sample.signature);
    if (kind == Kind::honest)
      require(static_cast<bool>(verdict(*index, Rules::standard)), "an honest entry is valid");
  }
  return *index;
}

Verdict Stock::verdict(size_t index, Rules rules) {
  auto& known = verdicts_.at(static_cast<size_t>(rules) * indices_.size() + index);
  if (!known) known = entries_->verify(index, {.rules = rules, .target = Target::portable});
  return *known;
}

Sample Stock::make(Kind kind, size_t number) const {
  Random random(number);
  Sample sample = kind == Kind::forged ? source_.forged(random) : source_.honest(number);
  Buffer& part = random() % 2 == 0 ? sample.key : sample.signature;
  const size_t bit = random() % (8 * part.size());
  if (kind == Kind::raised) ++source_.low_byte(sample);
  if (kind == Kind::lowered) --source_.low_byte(sample);
  if (kind == Kind::flipped) part[bit / 8] ^= static_cast<std::uint8_t>(1 << bit % 8);
  if (kind == Kind::resized) part.resize(bit / 4);
  return sample;
}

bool check_bulk(Bytes input, std::span<Stock> stocks, Rarity rarity) {
  static const std::vector<Target> targets = supported_targets();
  const auto backwards = [](size_t count, Task task) {
    while (count > 0) task(--count);
  };
  Tape tape(input);
  Stock& stock = stocks[tape.byte() % stocks.size()];
  const size_t count = read_count(input, tape, rarity);
  const Rules rules = count < fewest_large ? tape.one_of(rule_choices) : tape.one_of(large_rule_choices);
  const bool has_rules = static_cast<bool>(stock.verdict(stock.entry(Kind::honest, 0, KeyForm::raw), rules));
  const size_t choice = tape.byte() % (targets.size() + 1);
  const Target target = choice < targets.size() ? targets[choice] : Target::automatic;
  const size_t threads = tape.byte() % 5U;
  const size_t workspace_size = read_workspace_size(stock.subject(), tape, count, threads);
  // It ends where its allocation ends, and begins at any alignment.
  const size_t offset = tape.byte() % 64U;
  const auto memory = std::make_unique_for_overwrite<std::byte[]>(offset + workspace_size);

  Options options{
      .rules = has_rules ? rules : Rules::standard, .target = target, .executor = {backwards, threads}};
  options.workspace = {memory.get() + offset, workspace_size};
  const bool calls_each = tape.byte() % 2 == 0 && count < fewest_large;
  return static_cast<bool>(require_agreement(stock, read_picks(stock, tape, count), options, calls_each));
}

Buffer generate_bulk(Random& random) { return random_buffer(random, recipe_size); }

}  // namespace halfscalar::trust
