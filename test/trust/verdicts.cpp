// Checks the edge tables and every refusal, through every call on every target. It needs no library, so
// that any compiler can build it for any machine. It stops at the first wrong verdict.
//
// Usage: verdicts [STRIDE]   A stride above 1 takes that share of the rows and no large batches.
#include <cfenv>
#include <cstdio>
#include <cstdlib>

#include "trust/bip340.hpp"
#include "trust/ecdsa.hpp"
#include "trust/trial.hpp"

namespace halfscalar::trust {
namespace {

constexpr int rounding_modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};

/// Of the reasons that verify gave for the tables, which record only whether a row is accepted.
std::uint32_t fingerprint = 0;

/// A failed batch falls back on single verdicts, so only a batch of good entries shows that combining works.
void check_combinations(const Trial& trial, const Loaded& loaded) {
  Picks raw, prepared;
  for (size_t i = 0; i < trial.singles.size(); ++i) {
    if (trial.singles[i]) (loaded.names[i].ends_with("prepared") ? prepared : raw).push_back(i);
  }
  Picks good = trial.padded(raw, 0);
  good.insert(good.end(), prepared.begin(), prepared.end());
  trial.check_all_or_nothing(good);

  // One culprit among honest entries: any mismatch, then a small-order error in R alone, then in A alone.
  Picks culprits;
  for (const auto& [start, end] :
       {std::pair{"", ""}, {"cofactored/A=prime/R=mixed", ""}, {"cofactored/A=mixed", "/R=prime"}}) {
    for (size_t i = 0; i < trial.singles.size(); ++i) {
      const std::string& kind = loaded.rows[i]->kind;
      if (trial.singles[i].reason() != Reason::mismatch || !kind.starts_with(start) || !kind.ends_with(end))
        continue;
      trial.check_all_or_nothing(trial.padded({0, i}, 0));
      culprits.push_back(i);
      break;
    }
  }

  // Batches that are searched, with one of those culprits at each end.
  if (stride != 1 || &trial.subject != &ed25519) return;
  for (const size_t first : culprits) {
    Picks picks(1024, 0);
    picks.front() = first, picks.back() = culprits.back();
    trial.check_batch(picks);
  }
}

void check_table(const Subject& subject, const Table& table) {
  Loaded loaded{subject.entries()};
  for (size_t i = 0; i < table.rows.size(); i += stride) loaded.add(table.rows[i], KeyForm::raw);
  for (size_t i = 0; i < table.rows.size(); i += stride) {
    const Row& row = table.rows[i];
    if (i / stride % 8 == 0 || &subject == &bip340 || row.kind.starts_with("negated"))
      loaded.add(row, i / stride % 32 == 0 ? KeyForm::fastest : KeyForm::compact);
  }
  const Picks all = round_robin(loaded.rows.size(), loaded.rows.size());

  for (size_t column = 0; column < table.rules.size() && !all.empty(); ++column) {
    Verdicts portable;
    for (const Target target : supported_targets()) {
      std::fesetround(rounding_modes[column % 4]);
      const Trial trial = loaded.trial(subject, table, column, target);
      if (target == Target::portable) portable = trial.singles;
      for (const size_t i : all)
        trial.require(trial.singles[i] == portable[i], "verify", i, trial.singles[i]);
      for (size_t i = 0; i < all.size(); i += 16) trial.check_stream(i);
      trial.check_batch(all);
      check_combinations(trial, loaded);
      // One wrong R makes a vector decode all its Rs, so each row also gets a vector of its own.
      for (size_t i = 0; i < all.size() && &subject == &bip340; ++i) trial.check_each(Picks(8, i));
      // Only vectors compute with doubles.
      for (size_t mode = 0; mode < (test::lanes_of(target) > 1 ? 4 : 1); ++mode) {
        std::fesetround(rounding_modes[mode]);
        trial.check_each(all);
      }
    }
    for (const Verdict verdict : portable)
      fingerprint = fingerprint * 31 + static_cast<std::uint32_t>(verdict.reason());
  }
  // Rounding toward zero would hide from the later checks a call that fails to set that mode.
  std::fesetround(FE_TONEAREST);
}

void check_edge_batches() {
  const Table table = edge_batches();
  Loaded loaded{ed25519.entries()};
  for (const Row& row : table.rows) loaded.add(row, KeyForm::raw);
  constexpr size_t honest = 2;
  for (size_t column = 0; column < table.rules.size(); ++column) {
    for (const Target target : supported_targets()) {
      const Trial trial = loaded.trial(ed25519, table, column, target);
      for (size_t i = 0; i < table.rows.size(); i += 4 * stride)
        trial.check_batch(trial.padded({i, i + 1, i + 2, i + 3}, honest));
    }
  }
}

/// `sample` must get this reason from every call, among copies of `valid`.
void check_refusal(const Subject& subject, const char* what, const Sample& valid, const Sample& sample,
                   Reason expected, const Options& options = {}) {
  const std::unique_ptr<Entries> entries = subject.entries();
  entries->add(valid);
  entries->add(sample);
  entries->add(sample, KeyForm::compact);
  const std::vector<std::string> names{"valid", what, std::string(what) + ", prepared"};
  for (const Target target : supported_targets()) {
    Trial trial{subject, *entries, names, options};
    if (options.target == Target::automatic) trial.options.target = target;
    trial.verify_singly();
    for (const size_t i : {size_t{1}, size_t{2}}) {
      trial.require(trial.singles[i].reason() == expected, "verify", i, trial.singles[i]);
      trial.check_stream(i);
      trial.check_each({i, 0, i, i});
    }
    if (stride == 1) trial.check_batch(trial.padded({0, 1, 2}, 0));
  }
}

/// A point's encoding, at the start of `bytes`, replaced by a small coordinate.
Buffer with_coordinate(const Subject& subject, Buffer bytes, std::uint8_t coordinate) {
  for (size_t i = 0; i < subject.key_size; ++i) bytes[i] = 0;
  bytes[&subject == &bip340 ? subject.key_size - 1 : 0] = coordinate;
  return bytes;
}

Buffer resized(Buffer bytes, size_t size) {
  bytes.resize(size);
  return bytes;
}

void check_refusals(const Subject& subject, const Sample& valid) {
  const auto refuse_key = [&](const char* what, const Buffer& key, Reason reason) {
    check_refusal(subject, what, valid, {key, valid.message, valid.signature}, reason);
  };
  const auto refuse_signature = [&](const char* what, const Buffer& signature, Reason reason) {
    check_refusal(subject, what, valid, {valid.key, valid.message, signature}, reason);
  };
  const auto refuse_call = [&](const char* what, const Options& options, Reason reason) {
    check_refusal(subject, what, valid, valid, reason, options);
  };
  const std::uint8_t off_curve = &subject == &bip340 ? 5 : 2;
  const Buffer long_context(256);
  Buffer large_s = resized(valid.signature, subject.key_size);
  large_s.resize(subject.signature_size, 0xff);

  refuse_key("long key", resized(valid.key, subject.key_size + 1), Reason::key_size);
  refuse_key("key off the curve", with_coordinate(subject, valid.key, off_curve), Reason::key_encoding);
  refuse_signature("long signature", resized(valid.signature, subject.signature_size + 1),
                   Reason::signature_size);
  refuse_signature("large s", large_s, Reason::s_out_of_range);
  refuse_signature("R off the curve", with_coordinate(subject, valid.signature, off_curve),
                   Reason::r_encoding);
  refuse_call("no such target", {.target = Target{9}}, Reason::unsupported_target);
  refuse_call("no such rules", {.rules = Rules{9}}, Reason::unsupported_rules);
  refuse_call("long context", {.context = long_context}, Reason::context_too_long);
  if (&subject != &ed448) refuse_call("context", {.context = valid.key}, Reason::context_not_allowed);
}

/// Under the neutral key the equation is s B = R, whatever the challenge, so these need no signer.
void check_sr25519_refusals() {
  const std::string base = "e2f2ae0a6abc4e71a884a961c500515f58e30b6aa582dd8db6a65945e08d2d76";
  const std::string neutral(64, '0');
  // Values of s, with the mark of the scheme in the last bit.
  const std::string zero = std::string(62, '0') + "80", one = "01" + zero.substr(2);
  const std::string minus_one = "ecd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000090";
  const auto sample = [](const std::string& key, const std::string& signature) {
    return Sample{from_hex(key), {}, from_hex(signature)};
  };
  const auto refuse = [&](const char* what, const Sample& wrong, Reason reason) {
    check_refusal(sr25519, what, sample(neutral, base + one), wrong, reason);
  };
  refuse("no mark", sample(neutral, base + "01" + neutral.substr(2)), Reason::signature_encoding);
  refuse("the opposite R", sample(neutral, base + minus_one), Reason::mismatch);

  // Each fails one check of RFC 9496, section 4.3.1. With b for the encoding of B, the long ones are +-1 / b,
  // 2 p - b, p - b and p - 1, which would otherwise decode to +-s B.
  const std::string reciprocal = "002615c01d7388603373e1bf1a8ed4e98b60038c4140755fbaf8984052451967";
  const struct {
    const char* what;
    std::string encoding, s;
  } faults[] = {
      {"above p", "f80c51f59543b18e577b569e3affaea0a71cf4955a7d22724959a6ba1f72d289", one},
      {"odd", "0b0d51f59543b18e577b569e3affaea0a71cf4955a7d22724959a6ba1f72d209", one},
      {"x y odd", reciprocal, minus_one},
      {"x y odd, opposite", reciprocal, one},
      {"y = 0", "ecffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff7f", zero},
      {"no square", "0e" + neutral.substr(2), one},  // The first whose false root gives an even x y.
  };
  for (const auto& fault : faults) {
    refuse(fault.what, sample(fault.encoding, base + one), Reason::key_encoding);
    refuse(fault.what, sample(neutral, fault.encoding + fault.s), Reason::r_encoding);
  }
}

void check_misuses(const Sample& valid) {
  const std::unique_ptr<Entries> entries = ed25519.entries();
  entries->add(valid);
  const auto idle = [](size_t, Task) {};
  Verdicts two(2);
  std::vector<Misuse> misuses = misuse_ed25519(valid);
  misuses.push_back(misuse_sr25519(edge_table(sr25519).rows[0].sample));
  misuses.push_back({"an empty batch", entries->verify_batch({}, {}), Reason::empty_batch});
  misuses.push_back({"a long output", entries->verify_each({0}, two, {}), Reason::output_size});
  misuses.push_back({"an executor that runs nothing",
                     entries->verify_batch(Picks(64), {.executor = {idle, 2}}), Reason::unchecked});
  for (const Misuse& misuse : misuses) {
    require(misuse.verdict.reason() == misuse.expected, misuse.what, misuse.verdict);
  }
}

void check_all() {
  check_misuses(edge_table(ed25519).rows[0].sample);
  check_sr25519_refusals();
  check_table(sr25519, edge_table(sr25519));
  for (const Subject* subject : subjects) {
    const Table table = edge_table(*subject);
    check_refusals(*subject, table.rows[0].sample);
    check_table(*subject, table);
    check_table(*subject, rare_challenges(*subject));
  }
  check_edge_batches();
  for (const EcdsaSubject* subject : {&p256, &p256_der, &secp256k1_v, &secp256k1_lax})
    check_ecdsa_table(*subject);
  check_ecdsa_refusals();
  check_ecdsa_batches();
  check_recovery();
  check_tweaks();
  std::printf("stride %u reasons %08x up to %s\n", static_cast<unsigned>(stride),
              static_cast<unsigned>(fingerprint), target_name(best_target()));
}

}  // namespace
}  // namespace halfscalar::trust

int main(int argc, char** argv) {
  if (argc > 1) halfscalar::trust::stride = std::strtoul(argv[1], nullptr, 10);
  if (halfscalar::trust::stride == 0) return 2;
  halfscalar::trust::check_all();
}
