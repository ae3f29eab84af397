// The bulk calls give the verdicts of verify: the property, for any scheme that can supply signatures.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "fuzz/properties.hpp"

namespace halfscalar::trust {

/// A scheme, and where its signatures come from.
struct Source {
  static constexpr std::size_t signers = 256, messages_each = 4, samples = signers * messages_each;

  const Subject* subject;
  /// For a number below `samples`: a signature by signer number / messages_each that all rules accept.
  Sample (*honest)(std::size_t number);
  /// A signature on which rule sets or verifiers may disagree.
  Sample (*forged)(Random& random);
  /// The lowest byte of a number that the equation multiplies by the base point, and that no challenge
  /// covers.
  std::uint8_t& (*low_byte)(Sample& sample);
};

/// `raised` and `lowered` move an honest sample's low byte by one. The two errors cancel if their
/// coefficients are equal.
enum class Kind { honest, forged, raised, lowered, flipped, resized };

/// Makes each sample, prepared key and single verdict once, when it is first asked for. None depends on what
/// was asked before, so an input that fails does so again by itself.
class Stock {
 public:
  explicit Stock(const Source& source);

  const Subject& subject() const { return *source_.subject; }
  const Entries& entries() const { return *entries_; }

  /// Returns an index into entries(). Requires: number < Source::samples.
  std::size_t entry(Kind kind, std::size_t number, KeyForm form);
  /// That of verify, on the portable target.
  Verdict verdict(std::size_t index, Rules rules);

 private:
  static constexpr std::size_t kinds = 6, forms = 3, rule_sets = 7;

  Sample make(Kind kind, std::size_t number) const;

  Source source_;
  std::unique_ptr<Entries> entries_;
  std::deque<Sample> samples_;
  std::vector<std::optional<std::size_t>> indices_;
  std::map<std::pair<Buffer, KeyForm>, std::size_t> first_with_key_;
  std::vector<std::optional<Verdict>> verdicts_;
};

/// One input in `medium` has enough entries for several tasks, several chunks or a search, and one in `large`
/// enough for the torsion test.
struct Rarity {
  std::size_t medium, large;
};

/// Property::check and Property::generate. An input is of the good kind if all its entries are valid.
bool check_bulk(Bytes input, std::span<Stock> stocks, Rarity rarity);
Buffer generate_bulk(Random& random);

}  // namespace halfscalar::trust
