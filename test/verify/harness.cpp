// The fixture, the pools of signatures, the comparison of verdicts, and the replaced operator new.
#include "verify/harness.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <map>
#include <new>
#include <stdexcept>

#include "verify/reasons.hpp"

void halfscalar::PrintTo(Reason reason, std::ostream* out) { *out << Verdict{reason}.message(); }

namespace halfscalar::test {
namespace {

std::atomic<bool> watching, refusing;
std::atomic<std::size_t> requests_seen, bytes_seen;

/// Only the form of new that may fail is refused: the other would end a test with an exception.
void* allocate(std::size_t size, bool may_fail) noexcept {
  if (watching && OwnAllocations::depth == 0) {
    ++requests_seen;
    bytes_seen += size;
    if (refusing && may_fail) return nullptr;
  }
  return std::malloc(std::max<std::size_t>(size, 1));
}

// The sanitize preset defines HALFSCALAR_SMALL_CODE for every file.
#if defined(__SANITIZE_ADDRESS__) || defined(HALFSCALAR_SMALL_CODE)
constexpr std::size_t build_slowness = 29;
#else
constexpr std::size_t build_slowness = 1;
#endif

std::vector<Machine> machines() {
  const bool emulates = std::ranges::any_of(listed_verifiers(), &Listing::emulated);
  std::vector<Machine> all;
  std::size_t widest = 1;  // Targets of one width have the same emulation.
  for (const Target target : all_targets()) {
    all.push_back({target_name(target), target, false});
    if (emulates && lanes_of(target) > widest) {
      widest = lanes_of(target);
      all.push_back({"emulated" + std::to_string(widest), target, true});
    }
  }
  return all;
}

Bytes usual_context(const std::string& scheme) {
  return scheme.ends_with("ctx") ? Bytes{std::string_view("a context")} : Bytes{};
}

Buffer joined(Buffer first, const Buffer& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

std::vector<Row> craft_rows(const std::string& scheme) {
  using Named = std::pair<std::string, Buffer>;
  const SignedMessage& good = honest(scheme, 0);
  const std::size_t size = good.key.size();
  const auto middle = good.signature.begin() + static_cast<std::ptrdiff_t>(size);
  const Buffer r(good.signature.begin(), middle), s(middle, good.signature.end());
  const Buffer zeros(size, 0), ones(size, 0xff);
  // Neither Edwards curve has y = 2, and secp256k1 lacks x = 5.
  Buffer off_curve = zeros;
  if (scheme == "bip340") {
    off_curve.back() = 5;
  } else {
    off_curve.front() = 2;
  }

  const Named keys[] = {{"good", good.key},
                        {"another", honest(scheme, 1).key},
                        {"empty", {}},
                        {"long", joined(good.key, {0})},
                        {"off curve", off_curve},
                        {"zeros", zeros},
                        {"ones", ones}};
  const Named signatures[] = {{"good", good.signature},
                              {"s + 1", with_s_shifted(scheme, good, 1).signature},
                              {"s zeros", joined(r, zeros)},
                              {"short", r},
                              {"long", joined(good.signature, {0})},
                              {"s ones", joined(r, ones)},
                              {"R off curve", joined(off_curve, s)},
                              {"R off curve, s ones", joined(off_curve, ones)},
                              {"R zeros", joined(zeros, s)},
                              {"R zeros, s ones", joined(zeros, ones)},
                              {"R ones", joined(ones, s)}};

  std::vector<Row> rows;
  const auto add = [&](const SignedMessage& whole, const std::string& kind, bool cofactored, bool exact) {
    rows.push_back({whole, scheme, kind, kind, {}});
    for (const Rules rules : all_rules) {
      const bool cofactorless = scheme.starts_with("ed25519") && rules >= Rules::libsodium;
      if (scheme_has_rules(scheme, rules)) rows.back().valid[rules] = cofactorless ? exact : cofactored;
    }
  };
  if (scheme != "bip340")
    add(sign_with_torsion(scheme, 0, good.message, good.context), "torsion", true, false);
  for (const auto& [key_name, key] : keys) {
    for (const auto& [signature_name, signature] : signatures) {
      const bool valid = key == good.key && signature == good.signature;
      add({key, good.message, signature, good.context}, "key " + key_name + ", signature " + signature_name,
          valid, valid);
    }
  }
  return rows;
}

/// What a bulk call returns. Without culprits, a malformed entry goes before any mismatch.
Reason overall_reason(const Batch& batch, bool finds_culprits) {
  Reason overall = Reason::valid;
  for (const Reason reason : batch.reasons) {
    if (reason == Reason::valid) continue;
    if (finds_culprits || reason != Reason::mismatch) return reason;
    overall = reason;
  }
  return overall;
}

}  // namespace

Options Subject::options(Rules rules) const {
  return {.rules = rules, .context = usual_context(scheme), .target = target};
}

std::vector<Rules> Subject::rule_sets() const {
  std::vector<Rules> sets;
  for (const Rules rules : all_rules) {
    if (scheme_has_rules(scheme, rules)) sets.push_back(rules);
  }
  return sets;
}

std::vector<Rules> Subject::equations() const {
  if (scheme.starts_with("ed25519")) return {Rules::standard, Rules::libsodium};
  return {Rules::standard};
}

bool Subject::supports(Target other) const {
  return verifier->verify({}, {.target = other}).reason() != Reason::unsupported_target;
}

bool Subject::takes(std::size_t step, std::size_t slack) const {
  // The stride is odd, so that the steps taken do not keep to the same lanes.
  return step % (thinning / slack | 1) == 0;
}

bool Subject::affords(std::size_t signatures) const { return signatures * thinning <= 20'000; }

std::size_t Subject::fewest_combined(Rules rules) const {
  const std::vector<Input> malformed(4096);
  const auto asks_for_memory = [&](std::size_t size) {
    const HeapWatch watch(HeapWatch::Mode::refusing);
    (void)verifier->verify_batch({malformed.data(), size}, options(rules));
    return HeapWatch::requests() > 0;
  };
  std::size_t too_few = 0;
  for (std::size_t step = 1; step <= malformed.size(); step *= 2) {
    if (!asks_for_memory(step)) continue;
    for (step /= 2; step > 0; step /= 2) too_few += asks_for_memory(too_few + step) ? 0 : step;
    // From 512 entries every curve takes the 128 sums. small_cofactorless_test.cpp has the smaller chunks.
    return rules == Rules::standard ? too_few + 1 : std::max<std::size_t>(too_few + 1, 512);
  }
  return 0;
}

std::ostream& operator<<(std::ostream& out, const Subject& subject) {
  return out << subject.scheme << " under the plan " << subject.plan;
}

void Verify::SetUp() {
  ASSERT_FALSE(default_plans().empty());
  if (!default_plans().front().supports(GetParam().target))
    GTEST_SKIP() << "This CPU or build lacks the target " << GetParam().name;
}

std::vector<Subject> Verify::subjects() {
  std::vector<Subject> all;
  for (const Listing& listing : listed_verifiers()) {
    if (listing.emulated != GetParam().emulated) continue;
    Subject& subject = all.emplace_back(Subject{listing, GetParam().target, 1});
    subject.thinning *= build_slowness;
    if (build_slowness > 1 || subject.emulated || subject.plan != "fastest") {
      subject.table_stride = subject.thinning / 2 | 1;
      subject.thinning *= 5;
    }
    // The one-lane targets differ only in their 256-bit fields, which test/field covers, so one gets the long
    // sweeps.
    if (subject.target == Target::portable && subject.supports(Target::mulx)) subject.thinning *= 5;
    if (std::getenv("HALFSCALAR_FULL_SWEEPS") != nullptr) subject.thinning = subject.table_stride = 1;
  }
  return all;
}

std::vector<Subject> Verify::default_plans() {
  std::vector<Subject> all = subjects();
  std::erase_if(all, [](const Subject& subject) { return subject.plan != "fastest"; });
  return all;
}

const SignedMessage& honest(const std::string& scheme, std::size_t index) {
  static std::map<std::string, std::vector<SignedMessage>> pools;
  std::vector<SignedMessage>& pool = pools[scheme];
  pool.resize(honest_period);
  index %= honest_period;
  if (pool[index].key.empty()) {
    pool[index] = sign(scheme, index < honest_period / 2 ? index : index % 3,
                       random_bytes(1000 + index, 8 + index * 37 % 150), usual_context(scheme));
  }
  return pool[index];
}

const std::vector<Row>& crafted_rows(const std::string& scheme) {
  static std::map<std::string, std::vector<Row>> known;
  std::vector<Row>& rows = known[scheme];
  if (rows.empty()) rows = craft_rows(scheme);
  return rows;
}

const std::vector<Row>& awkward_rows(const std::string& scheme) {
  static std::map<std::string, std::vector<Row>> known;
  std::vector<Row>& rows = known[scheme];
  if (!rows.empty()) return rows;
  rows = crafted_rows(scheme);
  if (scheme != "ed25519" && scheme != "ed448") return rows;
  for (const std::string& table : {scheme, std::string("rare_challenges")}) {
    for (const Row& row : edge_rows(table)) {
      if (row.scheme == scheme) rows.push_back(row);
    }
  }
  return rows;
}

Reason expected_reason(const std::string& scheme, const SignedMessage& whole, Rules rules, bool valid) {
  const Reason refusal = model_reason(scheme, whole.key, whole.signature, rules);
  if (refusal == Reason::valid) return valid ? Reason::valid : Reason::mismatch;
  if (valid) throw std::logic_error("the model refuses the valid signature " + to_hex(whole.signature));
  return refusal;
}

Reason expected_reason(const Row& row, Rules rules) {
  static std::map<std::pair<const Row*, Rules>, Reason> known;
  const auto [place, is_new] = known.try_emplace({&row, rules});
  if (is_new) place->second = expected_reason(row.scheme, row, rules, row.valid.at(rules));
  return place->second;
}

void Batch::add(const Input& input, Reason reason) {
  inputs.push_back(input);
  reasons.push_back(reason);
}

void Batch::set(std::size_t index, const Input& input, Reason reason) {
  inputs.at(index) = input;
  reasons.at(index) = reason;
}

void Batch::pad(const Subject& subject, std::size_t to) {
  while (size() < to) add(input_of(honest(subject.scheme, size())), Reason::valid);
}

void Batch::spoil(std::size_t index) {
  inputs.at(index).message = std::string_view("not what was signed");
  reasons.at(index) = Reason::mismatch;
}

Batch honest_batch(const Subject& subject, std::size_t size) {
  Batch batch;
  batch.pad(subject, size);
  return batch;
}

testing::AssertionResult agrees(const Subject& subject, const Batch& batch, const Options& options,
                                unsigned calls) {
  const auto failure = [&](const char* call, Verdict verdict, Reason expected) {
    return testing::AssertionFailure()
           << subject << ", rules " << static_cast<int>(options.rules) << ", " << batch.size()
           << " entries: " << call << " says \"" << verdict.message() << "\", not \""
           << Verdict{expected}.message() << '"';
  };
  std::vector<Verdict> out;
  for (const Call call : {singly, each, batch_with_verdicts}) {
    if ((calls & call) == 0) continue;
    const char* const name = call == singly ? "verify" : call == each ? "verify_each" : "verify_batch";
    {
      const OwnAllocations own;
      out.assign(batch.size(), Verdict{Reason::out_of_memory});
    }
    const Reason expected = overall_reason(batch, true);
    Verdict overall{expected};
    if (call == each) overall = subject->verify_each(batch.inputs, out, options);
    if (call == batch_with_verdicts) overall = subject->verify_batch(batch.inputs, out, options);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Input& input = batch.inputs[i];
      if (call == singly) out[i] = subject->verify(input, options);
      if (out[i].reason() == batch.reasons[i]) continue;
      return failure(name, out[i], batch.reasons[i]) << " of entry " << i << ": key " << to_hex(input.key)
                                                     << ", signature " << to_hex(input.signature);
    }
    if (overall.reason() != expected) return failure(name, overall, expected) << " of the whole";
  }
  if ((calls & all_or_nothing) != 0) {
    const Verdict overall = subject->verify_batch(batch.inputs, options);
    const Reason expected = overall_reason(batch, false);
    if (overall.reason() != expected) return failure("verify_batch without verdicts", overall, expected);
  }
  return testing::AssertionSuccess();
}

Verdict stream_in_two(const Subject& subject, const Input& input, std::size_t cut, const Options& options) {
  const auto stream = subject->stream(input, options);
  stream->update({input.message.data(), cut});
  stream->update({input.message.data() + cut, input.message.size() - cut});
  return stream->finish();
}

testing::AssertionResult gets_everywhere(const Subject& subject, const Input& input, const Options& options,
                                         Reason reason) {
  const Verdict streamed = stream_in_two(subject, input, input.message.size() / 2, options);
  if (streamed.reason() != reason)
    return testing::AssertionFailure() << subject << ": a stream says " << streamed.message();
  const auto alone = agrees(subject, {{input}, {reason}}, options, singly | each | all_or_nothing);
  return alone ? agrees(subject, {std::vector(4, input), std::vector(4, reason)}, options, both_batches)
               : alone;
}

std::vector<Subject> distinct(std::vector<Subject> subjects) {
  std::erase_if(subjects, [](const Subject& subject) {
    const bool variant = subject.is_prehashed() || subject.scheme.ends_with("ctx");
    return subject.plan == "qsm_b" || subject.plan == "dsm_b_double_pre" ||
           (variant && !subject.affords(200));
  });
  return subjects;
}

std::vector<Combining> combinings(const Subject& subject) {
  std::vector<Combining> all;
  for (const Rules rules : subject.equations()) {
    const std::size_t fewest = subject.fewest_combined(rules);
    if (rules == Rules::standard) {
      EXPECT_GT(fewest, 0U) << subject << " never combines";
    }
    if (fewest > 0 && (rules == Rules::standard || subject.affords(fewest))) all.push_back({rules, fewest});
  }
  return all;
}

Batch with_faults(const Subject& subject, std::size_t size, Rules rules) {
  Batch batch = honest_batch(subject, size);
  const std::vector<Row>& rows = crafted_rows(subject.scheme);
  for (std::size_t i = 1; i + 1 < size; i += 29) {
    const Row& row = rows[(i + size) % rows.size()];
    batch.set(i, input_of(row), expected_reason(row, rules));
  }
  batch.spoil(size - 1);
  return batch;
}

HeapWatch::HeapWatch(Mode mode) {
  requests_seen = bytes_seen = 0;
  refusing = mode == Mode::refusing;
  watching = true;
}

HeapWatch::~HeapWatch() { watching = false; }
std::size_t HeapWatch::requests() { return requests_seen; }
std::size_t HeapWatch::bytes() { return bytes_seen; }

INSTANTIATE_TEST_SUITE_P(On, Verify, testing::ValuesIn(machines()),
                         [](const auto& machine) { return machine.param.name; });

}  // namespace halfscalar::test

void* operator new(std::size_t size) {
  void* const memory = halfscalar::test::allocate(size, false);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return halfscalar::test::allocate(size, true);
}

void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept { std::free(memory); }
