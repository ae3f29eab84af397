// The checks of ecdsa.hpp.
#include <algorithm>
#include <string_view>

#include "trust/ecdsa.hpp"
#include "trust/trial.hpp"

namespace halfscalar::trust {
namespace {

Sample row_named(const Table& table, std::string_view kind) {
  for (const Row& row : table.rows) {
    if (row.kind == kind) return row.sample;
  }
  require(false, "no row is " + std::string(kind));
  return {};
}

Buffer joined(Buffer front, const Buffer& back) {
  for (const std::uint8_t byte : back) front.push_back(byte);
  return front;
}

Buffer part(const Buffer& bytes, size_t first, size_t count) {
  return {bytes.data() + first, bytes.data() + first + count};
}

Buffer with_byte(Buffer bytes, size_t place, int value) {
  bytes.at(place) = static_cast<std::uint8_t>(value);
  return bytes;
}

/// Every key that a signature gives, under every v of that signature.
Table recoverable_table() {
  const std::vector<Row> rows = recovery_table().rows;
  Table table{{Rules::standard}, {}};
  for (size_t i = 0; i < rows.size(); ++i) {
    const Sample& sample = rows[i].sample;
    for (size_t other = i / 4 * 4; other < i / 4 * 4 + 4 && !sample.key.empty(); ++other) {
      const Sample& changed = rows[other].sample;
      table.rows.push_back(
          {rows[i].kind, {sample.key, sample.message, changed.signature}, {changed.key == sample.key}});
    }
  }
  return table;
}

/// `sample` gets this reason, and a message with these words, from every call.
void expect(const EcdsaSubject& subject, const Sample& sample, Reason reason, std::string_view words,
            Rules rules = Rules::standard) {
  const std::unique_ptr<Entries> entries = subject.entries();
  entries->add(sample);
  entries->add(sample, KeyForm::compact);
  for (const Target target : supported_targets()) {
    const Options options{.rules = rules, .target = target};
    for (const size_t i : {size_t{0}, size_t{1}}) {
      Verdicts out(4);
      for (const Verdict verdict : {entries->verify(i, options), entries->stream(i, options, 1),
                                    entries->verify_each(Picks(4, i), out, options),
                                    entries->verify_batch(Picks(stride == 1 ? 40 : 4, i), options)}) {
        require(verdict.reason() == reason &&
                    std::string_view{verdict.message()}.find(words) != std::string_view::npos,
                std::string(subject.name) + " on " + target_name(target) + " should say \"" +
                    std::string(words) + '"',
                verdict);
      }
    }
  }
}

void check_key_refusals(const Table& table) {
  using enum Reason;
  const Sample good = row_named(table, "key/valid"), compressed = row_named(table, "key/compressed");
  const auto with_key = [&](const Buffer& key) { return Sample{key, good.message, good.signature}; };
  expect(p256, row_named(table, "key/no_tag"), key_size, "04 in front");
  expect(p256, row_named(table, "key/long"), key_size, "wrong size");
  expect(p256, with_key({}), key_size, "wrong size");
  expect(p256, with_key(Buffer(97, 4)), key_size, "another curve");
  expect(p256, with_key(Buffer(49, 2)), key_size, "another curve");
  expect(p256, with_key(Buffer(130, 'a')), key_size, "text");
  expect(p256, with_key(joined({0x30, 89}, Buffer(89))), key_size, "DER");
  expect(p256, row_named(table, "key/neutral"), key_order, "neutral", Rules::openssl);
  expect(p256, row_named(table, "key/hybrid"), key_encoding, "hybrid");
  for (const char* kind : {"key/hybrid_wrong", "key/tag5", "key/zeros", "key/off_curve", "key/x+p"})
    expect(p256, row_named(table, kind), key_encoding, "not an accepted", Rules::openssl);
  expect(p256, with_key(with_byte(good.key, 0, 2)), key_encoding, "not an accepted");
  expect(p256, with_key(with_byte(compressed.key, 0, 4)), key_encoding, "not an accepted");
  const Buffer x_of_no_point = with_byte(with_byte(Buffer(33), 0, 2), 32, 1);
  expect(p256, with_key(x_of_no_point), key_encoding, "not an accepted");
  // A key off the curve goes before any fault of the signature.
  expect(p256, {row_named(table, "key/off_curve").key, good.message, {}}, key_encoding, "not an accepted");

  // On secp256k1, (x, 1) is a point for this x, and p + 1 fits the bytes of y.
  const Buffer x = from_hex("1fe1e5ef3fceb5c135ab7741333ce5a6e80d68167653f6b2b24bcbcfaaaff507");
  const Buffer p_plus_1 = from_hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc30");
  expect(secp256k1_v, {joined(joined({4}, x), with_byte(Buffer(32), 31, 1)), good.message, {}},
         signature_size, "wrong size");
  expect(secp256k1_v, {joined(joined({4}, x), p_plus_1), good.message, {}}, key_encoding, "not an accepted");
}

void check_signature_refusals(const Table& table) {
  using enum Reason;
  const Sample good = row_named(table, "key/valid");
  const auto with_signature = [&](const Buffer& signature) {
    return Sample{good.key, good.message, signature};
  };
  expect(p256, row_named(table, "sig/short"), signature_size, "wrong size");
  expect(p256, row_named(table, "sig/der"), signature_size, "EcdsaForm::der");
  expect(p256, with_signature(joined(good.signature, {0})), signature_size, "EcdsaForm::recoverable");
  expect(p256, with_signature(Buffer(88, 'A')), signature_size, "text");
  for (const char* kind : {"sig/r0", "sig/rn", "sig/both0"})
    expect(p256, row_named(table, kind), r_out_of_range, "r is zero");
  expect(p256, row_named(table, "sig/s0"), s_out_of_range, "s is zero");
  expect(p256, row_named(table, "sig/sn"), s_out_of_range, "not below");
  expect(p256, row_named(table, "s/half"), valid, "valid", Rules::libsecp256k1);
  expect(p256, row_named(table, "s/half+1"), s_high, "above half", Rules::libsecp256k1);
  expect(p256, row_named(table, "sum/neutral"), mismatch, "does not match");
  expect(p256, {{}, Buffer(19), {}}, digest_size, "20 bytes");
  expect(p256, {good.key, Buffer(20), good.signature}, mismatch, "does not match");
  expect(p256, good, unsupported_rules, "rule set", Rules::zip215);

  const Sample with_v = recoverable_table().rows[0].sample;
  const auto with_bytes = [&](const Buffer& signature) {
    return Sample{with_v.key, with_v.message, signature};
  };
  expect(secp256k1_v, with_bytes(part(with_v.signature, 0, 64)), signature_size, "Only in EIP-2098");
  for (const int v : {4, 27, 28, 37, 255})
    expect(secp256k1_v, with_bytes(with_byte(with_v.signature, 64, v)), recovery_id, "have v first");
  expect(secp256k1_v, with_bytes(with_byte(with_v.signature, 64, 1)), mismatch, "does not match");
  expect(secp256k1_v, with_bytes(with_byte(with_v.signature, 64, 2)), r_encoding, "too large");
  const Buffer r_of_no_point = joined(with_byte(Buffer(32), 31, 5), part(with_v.signature, 32, 33));
  expect(secp256k1_v, with_bytes(r_of_no_point), r_encoding, "not an accepted");
}

void check_der_refusals(const Table& table) {
  using enum Reason;
  const Sample good = row_named(table, "der/valid");
  const auto with_signature = [&](const Buffer& signature) {
    return Sample{good.key, good.message, signature};
  };
  expect(p256_der, row_named(table, "der/fixed"), signature_encoding, "EcdsaForm::fixed");
  expect(p256_der, with_signature(joined(good.signature, {1})), signature_encoding, "sighash");
  for (const char* kind : {"der/inner_trailing", "der/cut", "der/long_length", "der/indefinite", "der/padded",
                           "der/empty_integer", "der/negative"}) {
    expect(p256_der, row_named(table, kind), signature_encoding, "strict DER");
  }
  expect(p256_der, with_signature({}), signature_encoding, "strict DER");
  expect(p256_der, with_signature(with_byte(good.signature, 0, 0x31)), signature_encoding, "strict DER");
  // A sequence of 128 bytes takes the long form, with exactly one byte of length.
  const Buffer long_body = joined(joined({2, 123}, Buffer(123, 1)), {2, 1, 1});
  expect(p256_der, with_signature(joined({0x30, 0x81, 128}, long_body)), r_out_of_range, "not below");
  expect(p256_der, with_signature(joined({0x30, 0x82, 128}, long_body)), signature_encoding, "strict DER");
  expect(p256_der, with_signature(joined({0x30, 128}, long_body)), signature_encoding, "strict DER");
  expect(p256_der, with_signature({0x30, 0x81, 6, 2, 1, 1, 2, 1, 1}), signature_encoding, "strict DER");
  expect(p256_der, with_signature({0x30, 6, 2, 1, 0, 2, 1, 1}), r_out_of_range, "r is zero");
  expect(p256_der, row_named(table, "der/r+n"), r_out_of_range, "not below");
  expect(p256_der, row_named(table, "der/s+n"), s_out_of_range, "not below");
}

}  // namespace

Table recovery_table() { return read_table(HALFSCALAR_TEST_DATA "/edge/ecdsa_recover.tsv", "kind", {}); }

Table ecdsa_table(const EcdsaSubject& subject) {
  if (std::string_view{subject.form} == "recoverable") return recoverable_table();
  if (std::string_view{subject.form} == "lax_der")
    return read_table(HALFSCALAR_TEST_DATA "/edge/lax_der.tsv", "kind", {{"expect", Rules::openssl}});
  std::vector<Column> columns = {{"standard_model", Rules::standard}, {"openssl", Rules::openssl}};
  if (std::string_view{subject.curve} == "secp256k1")
    columns.push_back({"libsecp256k1", Rules::libsecp256k1});
  Table table = read_table(HALFSCALAR_TEST_DATA "/edge/ecdsa.tsv", "kind", columns,
                           {{"curve", subject.curve}, {"form", subject.form}});
  // libsecp256k1 takes digests of 32 bytes alone, so the table has no verdict of its for others.
  for (Row& row : table.rows) {
    if (columns.size() == 3 && row.sample.message.size() != 32) row.accepted[2] = row.accepted[1];
  }
  return table;
}

void check_ecdsa_table(const EcdsaSubject& subject) {
  const Table table = ecdsa_table(subject);
  Loaded loaded{subject.entries()};
  constexpr KeyForm forms[] = {KeyForm::raw, KeyForm::compact, KeyForm::fastest};
  for (const KeyForm form : forms) loaded.add(table.rows[0], form);
  for (size_t i = 1; i < table.rows.size(); i += stride) {
    loaded.add(table.rows[i], KeyForm::raw);
    loaded.add(table.rows[i], i % 3 == 0 ? KeyForm::fastest : KeyForm::compact);
  }
  for (size_t column = 0; column < table.rules.size(); ++column) {
    Verdicts portable;
    for (const Target target : supported_targets()) {
      const Trial trial = loaded.trial(subject, table, column, target);
      if (target == Target::portable) portable = trial.singles;
      Picks picks = round_robin(loaded.rows.size(), loaded.rows.size());
      for (const size_t i : picks)
        trial.require(trial.singles[i] == portable[i], "verify", i, trial.singles[i]);
      for (size_t i = 0; i < picks.size(); i += 16) trial.check_stream(i);
      trial.check_batch(picks);
      // One more valid entry of each kind in front moves every row on by a lane. The rules differ only in
      // reading.
      for (size_t shift = 0; shift < (column == 0 ? test::lanes_of(target) : 1); ++shift) {
        trial.check_each(picks);
        picks.insert(picks.begin(), {0, 1, 2});
      }
    }
  }
}

void check_ecdsa_refusals() {
  const Table table = ecdsa_table(p256);
  check_key_refusals(table);
  check_signature_refusals(table);
  check_der_refusals(ecdsa_table(p256_der));
  // No row of the table notices a read of one byte too many.
  Sample cut = ecdsa_table(secp256k1_lax).rows[0].sample;
  cut.signature.pop_back();
  expect(secp256k1_lax, cut, Reason::signature_encoding, "loose DER");
}

void check_ecdsa_batches() {
  const Table table = recoverable_table();
  const Row& good = table.rows[0];
  Loaded loaded{secp256k1_v.entries()};
  for (size_t i = 0; i < table.rows.size(); i += stride) {
    if (table.rows[i].accepted[0]) loaded.add(table.rows[i], KeyForm::raw);
  }
  const size_t valid = loaded.rows.size();
  const auto spoilt = [&](const char* kind, Buffer Sample::* member, size_t place, int change) {
    Row row{kind, good.sample, {false}};
    row.sample.*member = with_byte(row.sample.*member, place, (row.sample.*member)[place] + change);
    return row;
  };
  // The first two differ in z alone, by opposite amounts, so equal coefficients would cancel their errors.
  // The key of the third shares x and the parity of y with a true one.
  const Row culprits[] = {spoilt("z + 1", &Sample::message, 31, 1), spoilt("z - 1", &Sample::message, 31, -1),
                          spoilt("y + 2", &Sample::key, 64, 2), spoilt("other v", &Sample::signature, 64, 1)};
  for (const Row& row : culprits) loaded.add(row, KeyForm::raw);
  for (const Target target : supported_targets()) {
    const Trial trial = loaded.trial(secp256k1_v, table, 0, target);
    const Picks all_valid = trial.padded(round_robin(valid, valid), 0);
    trial.check_all_or_nothing(all_valid);
    for (const Picks& bad : {Picks{valid, valid + 1}, Picks{valid + 2}, Picks{valid + 3}}) {
      Picks picks = all_valid;
      picks.insert(picks.end(), bad.begin(), bad.end());
      trial.check_all_or_nothing(picks);
      trial.check_batch(picks);
    }
  }
}

void check_recovery() {
  const Table table = recovery_table();
  std::vector<RecoveryItem> items;
  std::vector<RecoveredKey> expected;
  for (size_t i = 0; i < table.rows.size(); i += stride) {
    const Sample& sample = table.rows[i].sample;
    items.push_back({sample.message, sample.signature});
    std::copy_n(sample.key.data(), sample.key.size(), expected.emplace_back().data());
  }
  RecoveredKey junk{};
  junk.fill(0xa5);
  for (const Target target : supported_targets()) {
    const std::string on_target = std::string(" on ") + target_name(target);
    const Options options{.rules = Rules::libsecp256k1, .target = target};  // Even they take a high s here.
    Verdicts singles;
    for (size_t i = 0; i < items.size(); ++i) {
      RecoveredKey key = junk;
      singles.push_back(recover(items[i], key, options));
      require(key == expected[i] && static_cast<bool>(singles[i]) == (key[0] == 4),
              "recover, row " + std::to_string(i * stride) + on_target, singles[i]);
    }
    for (size_t first = 0; first < std::min(test::lanes_of(target), items.size()); ++first) {
      const std::vector<RecoveryItem> rest(items.data() + first, items.data() + items.size());
      std::vector<RecoveredKey> keys(rest.size(), junk);
      Verdicts out(rest.size());
      const Verdict overall = recover_each(rest, keys, out, options);
      Verdict first_failure{Reason::valid};
      for (size_t i = 0; i < rest.size(); ++i) {
        require(keys[i] == expected[first + i] && out[i] == singles[first + i], "recover_each" + on_target,
                out[i]);
        if (first_failure) first_failure = out[i];
      }
      require(overall == first_failure, "the result of recover_each" + on_target, overall);
    }
  }

  std::vector<RecoveredKey> keys(2, junk);
  Verdicts out(1);
  require(
      recover_each({items[0]}, keys, out, {}).reason() == Reason::output_size && keys[0] == RecoveredKey{},
      "too many keys");
  // With R = B and s = z, the key (s R - z B) / r is the neutral point.
  const Buffer one = with_byte(Buffer(32), 31, 1);
  const Buffer base_x = from_hex("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798");
  const Buffer of_no_key = joined(joined(base_x, one), {0});
  keys.resize(8), out.resize(8);
  require(recover({one, of_no_key}, junk, {}).reason() == Reason::key_order && junk == RecoveredKey{} &&
              recover_each(std::vector<RecoveryItem>(8, {one, of_no_key}), keys, out, {}).reason() ==
                  Reason::key_order,
          "the neutral key");
  const Buffer short_digest(19);
  require(recover({short_digest, items[0].signature}, junk, {}).reason() == Reason::digest_size,
          "a short digest");
  require(recover(items[0], junk, {.rules = Rules::zip215}).reason() == Reason::unsupported_rules,
          "other rules");
}

}  // namespace halfscalar::trust
