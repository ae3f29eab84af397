// What the checks share: the verifiers under test, signatures with their expected reasons, and a watch on
// the heap. With HALFSCALAR_FULL_SWEEPS set in the environment, no sweep is thinned.
#pragma once

#include <ostream>

#include <gtest/gtest.h>

#include "support/signers.hpp"
#include "support/targets.hpp"
#include "verify/any_verifier.hpp"

namespace halfscalar {

void PrintTo(Reason reason, std::ostream* out);

}  // namespace halfscalar

namespace halfscalar::test {

/// A verifier on one target.
struct Subject : Listing {
  Target target;
  /// It is given one in this many rows of the tables: every row, for an optimised default plan.
  std::size_t table_stride;

  const AnyVerifier* operator->() const { return verifier; }
  /// With the target, and with the context of `honest`.
  Options options(Rules rules = Rules::standard) const;
  std::vector<Rules> rule_sets() const;
  /// One rule set for each equation that the scheme has, the cofactored one first.
  std::vector<Rules> equations() const;
  bool is_eddsa() const { return scheme != "bip340"; }
  bool is_prehashed() const { return scheme.ends_with("ph"); }
  bool takes_context() const { return scheme.ends_with("ctx") || is_prehashed() || scheme == "ed448"; }

  /// It asks the verifier, whose file may drop targets.
  bool supports(Target other) const;

  /// Whether a sweep takes this step. Thinning starts once it exceeds `slack`, and step 0 is always taken.
  bool takes(std::size_t step, std::size_t slack = 1) const;
  /// Whether it has the time for calls on this many signatures.
  bool affords(std::size_t signatures) const;
  /// The smallest batch that it combines, found by when it asks for memory; 0 for none.
  std::size_t fewest_combined(Rules rules) const;
};

std::ostream& operator<<(std::ostream& out, const Subject& subject);

struct Machine {
  std::string name;
  Target target;
  bool emulated;
};

inline void PrintTo(const Machine& machine, std::ostream* out) { *out << machine.name; }

/// Runs a test on each target, and skips those that the CPU lacks.
class Verify : public testing::TestWithParam<Machine> {
 protected:
  void SetUp() override;
  static std::vector<Subject> subjects();
  /// For what no plan has a part in.
  static std::vector<Subject> default_plans();
};

inline Input input_of(const SignedMessage& whole) { return {whole.key, whole.message, whole.signature}; }

/// Valid signatures, which repeat after `honest_period`. The first half have distinct signers, and the rest
/// share three of those.
inline constexpr std::size_t honest_period = 256;
const SignedMessage& honest(const std::string& scheme, std::size_t index);

/// Every pairing of a good or bad key with a good or bad signature, and a signature with torsion.
const std::vector<Row>& crafted_rows(const std::string& scheme);
/// Those, and the scheme's rows in test/data/edge.
const std::vector<Row>& awkward_rows(const std::string& scheme);

/// The model's refusal, or else valid or mismatch as `valid` says. Throws if it refuses a valid signature.
Reason expected_reason(const std::string& scheme, const SignedMessage& whole, Rules rules, bool valid);
/// Remembers its answer by the row's address, so the row must be in static storage.
Reason expected_reason(const Row& row, Rules rules);

/// Entries, and the reason that each should get.
struct Batch {
  std::vector<Input> inputs;
  std::vector<Reason> reasons;

  std::size_t size() const { return inputs.size(); }
  void add(const Input& input, Reason reason);
  void set(std::size_t index, const Input& input, Reason reason);
  /// Appends honest signatures up to this size.
  void pad(const Subject& subject, std::size_t to);
  /// Gives an entry another message.
  void spoil(std::size_t index);
};

Batch honest_batch(const Subject& subject, std::size_t size);

enum Call : unsigned { singly = 1, each = 2, batch_with_verdicts = 4, all_or_nothing = 8 };
inline constexpr unsigned both_batches = batch_with_verdicts | all_or_nothing, in_bulk = each | both_batches,
                          every_call = singly | in_bulk;

/// Whether these calls give each entry its reason, and return what they promise.
testing::AssertionResult agrees(const Subject& subject, const Batch& batch, const Options& options,
                                unsigned calls);

/// Feeds a stream the message in two pieces.
Verdict stream_in_two(const Subject& subject, const Input& input, std::size_t cut, const Options& options);

/// The input by every call, and in bulk both alone and among copies that fill a vector.
testing::AssertionResult gets_everywhere(const Subject& subject, const Input& input, const Options& options,
                                         Reason reason);

/// Leaves out those whose bulk code is another's: plans that differ in their single method alone, and, where
/// time is short, the variants of a scheme.
std::vector<Subject> distinct(std::vector<Subject> subjects);

struct Combining {
  Rules rules;
  std::size_t fewest;
};

/// Each equation for which the subject combines entries, and has the time to.
std::vector<Combining> combinings(const Subject& subject);

/// Faults of every kind, a few to each hundred entries.
Batch with_faults(const Subject& subject, std::size_t size, Rules rules);

/// Counts what operator new is asked for, on any thread, while it lives.
class HeapWatch {
 public:
  enum class Mode { granting, refusing };
  explicit HeapWatch(Mode mode = Mode::granting);
  ~HeapWatch();

  static std::size_t requests();
  static std::size_t bytes();
};

}  // namespace halfscalar::test
