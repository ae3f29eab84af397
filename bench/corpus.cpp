// Signs the benchmarks' inputs, with the tests' signers.
#include "corpus.hpp"

#include <algorithm>
#include <random>
#include <utility>

#include <halfscalar/bench/inputs.hpp>
#include <halfscalar/hash/hash.hpp>
#include <halfscalar/scheme/eddsa.hpp>

#include "ecdsa.hpp"
#include "support/curves.hpp"
#include "support/secp256k1_oracle.hpp"
#include "support/toy_signer.hpp"
#include "toolkit_signers.hpp"

namespace halfscalar::bench {
namespace {

constexpr std::size_t most_distinct = 65536;

test::SignedMessage sign(const Inputs& inputs, std::size_t index) {
  const test::Buffer message = detail::benchmark_message(index, inputs.message_size);
  const std::size_t key = inputs.signers == 0 ? index : index % inputs.signers;
  if (inputs.scheme == "secp256k1-tweak") return test::make_tweak(key, {message.end() - 32, message.end()});
  if (inputs.scheme == "secp256k1-zilliqa") return test::sign_zilliqa(key, message);
  if (is_ecdsa(inputs.scheme)) return sign_ecdsa(inputs.scheme, key, message);
  if (inputs.scheme == "sr25519") return sign_sr25519(key, message);
  if (inputs.scheme == "curve9767") return sign_curve9767(message);
  if (inputs.scheme != "jubjub") return test::sign(inputs.scheme, key, message);
  static auto signer = test::ToySigner::of<EdDsa<test::Jubjub, Sha512>>();
  signer.next_key();
  auto entry = signer.sign(message);
  return {std::move(entry.key), std::move(entry.message), std::move(entry.signature), {}};
}

Corpus make_corpus(const Inputs& inputs) {
  static std::map<Inputs, std::vector<test::SignedMessage>> pools;
  auto& pool = pools[{inputs.scheme, 0, inputs.message_size, inputs.signers}];
  while (pool.size() < std::min(inputs.count, most_distinct)) pool.push_back(sign(inputs, pool.size()));

  Corpus made{
      {}, std::vector<std::uint8_t>(inputs.count, 1), inputs.signers == 0 ? inputs.count : inputs.signers};
  made.entries.reserve(inputs.count);
  for (std::size_t i = 0; i < inputs.count; ++i) made.entries.push_back(pool[i % most_distinct]);
  std::mt19937_64 random;
  const std::size_t run = inputs.one_bad_in;
  for (std::size_t first = 0; run != 0 && first + run <= inputs.count; first += run) {
    const std::size_t bad = first + random() % run;
    made.entries[bad].message.back() ^= 1;
    made.valid[bad] = 0;
  }
  return made;
}

}  // namespace

const Corpus& corpus(const Inputs& inputs) {
  static std::map<Inputs, Corpus> made;
  if (!made.contains(inputs)) made.emplace(inputs, make_corpus(inputs));
  return made.at(inputs);
}

void add(const std::string& name, const Runner& runner, std::size_t size, Inputs inputs) {
  inputs.count = std::max(inputs.count, size);
  add_timing(name, size, [=] { return runner(corpus(inputs)); });
}

Runner one_by_one(bool (*accepts)(const test::SignedMessage&)) {
  return [accepts](const Corpus& c) {
    return Work{c.entries.size(), [accepts, &c](std::size_t first, std::size_t count) {
                  for (std::size_t i = first; i < first + count; ++i) {
                    if (accepts(c.entries[i]) != (c.valid[i] != 0)) return false;
                  }
                  return true;
                }};
  };
}

Runner libsodium() {
  return one_by_one(
      [](const test::SignedMessage& entry) { return test::libsodium_accepts("ed25519", entry); });
}

}  // namespace halfscalar::bench
